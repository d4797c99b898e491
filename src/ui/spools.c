#include "ui/spools.h"

#include "io/error.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

static char *
find_folder (void)
{
  return g_build_filename (g_get_user_cache_dir (), "zoetrope", "unsaved", NULL);
}

ZoeSpool *
zoe_spool_new (GError **error)
{
  g_autofree char *folder = find_folder (), *path = g_build_filename (folder, "XXXXXX.zoe", NULL);
  int lock = g_mkdir_with_parents (folder, 0700) == 0 ? g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600) : -1;
  if (lock < 0) {
    zoe_fail_with_errno (error, "spool the capture in", folder);
    return NULL;
  }

  ZoeSpool *spool = g_new (ZoeSpool, 1);
  *spool = (ZoeSpool){ g_steal_pointer (&path), lock };
  flock (lock, LOCK_EX);
  return spool;
}

void
zoe_spool_free (ZoeSpool *spool)
{
  g_unlink (spool->path);
  g_close (spool->lock, NULL);
  g_free (spool->path);
  g_free (spool);
}

static gboolean
is_abandoned (const char *path)
{
  int file = g_open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK, 0);
  if (file < 0)
    return FALSE;

  struct stat status;
  gboolean is_free = flock (file, LOCK_SH | LOCK_NB) == 0 && fstat (file, &status) == 0 && status.st_size > 0;
  g_close (file, NULL);
  return is_free;
}

GStrv
zoe_spool_list_abandoned (void)
{
  g_autofree char *folder = find_folder ();
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  for (const char *name; entries && (name = g_dir_read_name (entries));) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    if (is_abandoned (path))
      g_strv_builder_add (paths, path);
  }
  return g_strv_builder_end (paths);
}

gboolean
zoe_spool_is_at (const char *path)
{
  g_autofree char *folder = find_folder (), *parent = g_path_get_dirname (path);
  return g_str_equal (folder, parent);
}
