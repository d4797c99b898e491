/* qemu-user runs in the process that it emulates, so some tests would count it as the program's. */
#pragma once

#include <glib.h>

static inline gboolean
is_emulated (void)
{
  return g_getenv ("QEMU_LD_PREFIX") != NULL;
}

/* qemu's own. */
#define EMULATOR_THREADS ((guint) is_emulated ())
