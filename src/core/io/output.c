/* g_file_replace() would overwrite in place whenever the path is new, a link, or in a read-only folder. */
#include "io/output.h"

#include "io/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

#define DESCRIPTORS "/proc/self/fd"

struct _ZoeOutput {
  char *path;
  char *target; /* the path with links followed. NULL for a pipe or a device, which is written directly */
  char *folder; /* the target's */
  char *draft;  /* NULL while it has no name */
  gboolean keeps_draft;
  FILE *file;
};

static char *
choose_draft_name (const ZoeOutput *output)
{
  g_autofree char *random = g_uuid_string_random ();
  return g_strdup_printf ("%s/zoetrope-%.8s.part", output->folder, random);
}

/* A file with no name goes with its process, however that ends. FAT and NFS have no such files. */
static int
open_in_folder (ZoeOutput *output, int mode)
{
  int descriptor = g_file_test (DESCRIPTORS, G_FILE_TEST_IS_DIR)
                       ? g_open (output->folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode)
                       : -1;
  if (descriptor >= 0)
    return descriptor;

  g_autofree char *draft = choose_draft_name (output);
  if ((descriptor = g_open (draft, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode)) >= 0)
    output->draft = g_steal_pointer (&draft);
  return descriptor;
}

/* A link cannot replace a file, so the draft needs a name of its own first. */
static gboolean
name_draft (ZoeOutput *output)
{
  if (output->draft != NULL)
    return TRUE;

  g_autofree char *nameless = g_strdup_printf (DESCRIPTORS "/%d", fileno (output->file)),
                  *draft = choose_draft_name (output);
  if (linkat (AT_FDCWD, nameless, AT_FDCWD, draft, AT_SYMLINK_FOLLOW) == 0)
    output->draft = g_steal_pointer (&draft);
  return output->draft != NULL;
}

static int
open_draft (ZoeOutput *output)
{
  GStatBuf old;
  gboolean exists = g_stat (output->path, &old) == 0;

  if (exists && !S_ISREG (old.st_mode))
    return g_open (output->path, O_WRONLY | O_CLOEXEC, 0);
  if (exists && g_access (output->path, W_OK) != 0)
    return -1;

  output->target = exists ? realpath (output->path, NULL) : g_strdup (output->path);
  if (output->target == NULL)
    return -1;

  output->folder = g_path_get_dirname (output->target);
  int descriptor = open_in_folder (output, exists ? 0600 : 0666);
  if (descriptor >= 0 && exists)
    fchmod (descriptor, old.st_mode & 0777);
  return descriptor;
}

ZoeOutput *
zoe_output_create (const char *path, GError **error)
{
  g_autoptr (ZoeOutput) output = g_new0 (ZoeOutput, 1);

  output->path = g_strdup (path);
  int descriptor = open_draft (output);
  if (descriptor < 0 || (output->file = fdopen (descriptor, "w")) == NULL) {
    zoe_fail_with_errno (error, "write", path);
    return NULL;
  }
  return g_steal_pointer (&output);
}

gboolean
zoe_output_write (ZoeOutput *output, gconstpointer bytes, gsize size, GError **error)
{
  return size == 0 || fwrite (bytes, 1, size, output->file) == size ||
         zoe_fail_with_errno (error, "write", output->path);
}

gboolean
zoe_output_commit (ZoeOutput *output, GError **error)
{
  if (fflush (output->file) != 0 ||
      (output->target != NULL && (g_fsync (fileno (output->file)) != 0 || !name_draft (output) ||
                                  g_rename (output->draft, output->target) != 0)))
    return zoe_fail_with_errno (error, "write", output->path);
  g_clear_pointer (&output->draft, g_free);
  return TRUE;
}

char *
zoe_output_keep_draft (ZoeOutput *output)
{
  output->keeps_draft = output->target != NULL && name_draft (output);
  return g_strdup (output->draft);
}

void
zoe_output_free (ZoeOutput *output)
{
  if (output->file != NULL)
    (void) fclose (output->file);
  if (output->draft != NULL && !output->keeps_draft)
    g_unlink (output->draft);
  g_free (output->draft);
  g_free (output->folder);
  g_free (output->target);
  g_free (output->path);
  g_free (output);
}

gboolean
zoe_output_save_text (const char *path, const char *text, GError **error)
{
  g_autoptr (ZoeOutput) output = zoe_output_create (path, error);
  return output != NULL && zoe_output_write (output, text, strlen (text), error) &&
         zoe_output_commit (output, error);
}
