#include "cli/record-preload.h"

#include "io/session.h"

#include <dlfcn.h>

#define LIBRARY "libzoetrope-malloc.so"

/* By the library that this program has loaded, so that it is of the same version wherever that lies. */
static char *
find_library (GError **error)
{
  static const char *const places[] = { ".", "collector" }; /* once installed, and in a build folder */
  Dl_info core = { .dli_fname = "" };

  dladdr ((void *) zoe_session_new, &core);
  g_autofree char *folder = g_path_get_dirname (core.dli_fname);
  for (gsize i = 0; i < G_N_ELEMENTS (places); i++) {
    g_autofree char *path = g_build_filename (folder, places[i], LIBRARY, NULL);
    char *real = realpath (path, NULL);

    if (real != NULL)
      return real;
  }
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
               "Cannot record allocations: there is no " LIBRARY " in “%s”", folder);
  return NULL;
}

gboolean
preload_allocator (GSubprocessLauncher *launcher, GError **error)
{
  g_autofree char *path = find_library (error);
  if (path == NULL)
    return FALSE;

  if (strpbrk (path, " :") != NULL) {
    g_set_error (
        error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
        "Cannot record allocations: the system cannot preload “%s”, whose path has a space or a colon", path);
    return FALSE;
  }

  g_autofree char *list = g_strjoin (":", path, g_getenv ("LD_PRELOAD"), NULL);
  g_subprocess_launcher_setenv (launcher, "LD_PRELOAD", list, TRUE);
  return TRUE;
}
