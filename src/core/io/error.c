#include "io/error.h"

#include <errno.h>
#include <gio/gio.h>

GQuark
zoe_error_quark (void)
{
  return g_quark_from_static_string ("zoe-error");
}

gboolean
zoe_fail_with_errno (GError **error, const char *action, const char *path)
{
  int cause = errno;
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (cause), "Cannot %s “%s”: %s", action, name,
               g_strerror (cause));
  return FALSE;
}
