/* Waiting for programs to start and end. These calls block. Lists are of ZoeProgram. */
#pragma once

#include "io/discovery.h"

#include <gio/gio.h>

/* The running programs, once they are no longer those in `known`, or at once if that is NULL. It uses no CPU
 * until then, and returns NULL only when cancelled. */
GPtrArray *zoe_programs_await_change (const GPtrArray *known, GCancellable *cancellable, GError **error);

gboolean zoe_programs_contain (const GPtrArray *programs, const ZoeProgram *program);

/* Returns FALSE if it was cancelled first. */
gboolean zoe_sleep (int ms, GCancellable *cancellable, GError **error);
