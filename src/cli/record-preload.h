#pragma once

#include <gio/gio.h>

/* Has the program load libzoetrope-malloc.so, ahead of whatever else it preloads. */
gboolean preload_allocator (GSubprocessLauncher *launcher, GError **error);
