/* g_file_replace() would overwrite in place whenever the path is new, a link, or in a read-only folder. */
#include "io/output.h"

#include "io/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

struct _ZoeOutput {
  char *path;
  char *target; /* the path with links followed */
  char *draft;  /* NULL for a pipe or a device, which is written directly */
  FILE *file;
};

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

  g_autofree char *folder = g_path_get_dirname (output->target);
  g_autofree char *draft = g_build_filename (folder, "zoetrope-XXXXXX.part", NULL);
  int descriptor = g_mkstemp_full (draft, O_WRONLY | O_CLOEXEC, exists ? 0600 : 0666);
  if (descriptor >= 0) {
    output->draft = g_steal_pointer (&draft);
    if (exists)
      fchmod (descriptor, old.st_mode & 0777);
  }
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
      (output->draft != NULL &&
       (g_fsync (fileno (output->file)) != 0 || g_rename (output->draft, output->target) != 0)))
    return zoe_fail_with_errno (error, "write", output->path);
  g_clear_pointer (&output->draft, g_free);
  return TRUE;
}

char *
zoe_output_keep_draft (ZoeOutput *output)
{
  return g_steal_pointer (&output->draft);
}

void
zoe_output_free (ZoeOutput *output)
{
  if (output->file != NULL)
    (void) fclose (output->file);
  if (output->draft != NULL)
    g_unlink (output->draft);
  g_free (output->draft);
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
