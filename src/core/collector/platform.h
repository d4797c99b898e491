/* What the collector needs from the system beyond POSIX. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* NULL when the variable is unset or empty, or the program runs with raised privileges. */
const char *zoe_platform_getenv (const char *name);
const char *zoe_platform_program_name (void);
bool zoe_platform_random (void *bytes, size_t size);
uint32_t zoe_platform_thread_id (void);
void zoe_platform_name_thread (const char *name);

/* Whether the cycle counter is readable, steady, and the same on every core. */
bool zoe_platform_counter_is_trusted (void);

/* Whether every thread of the process but the caller has ended. */
bool zoe_platform_is_last_thread (void);

void zoe_say (const char *format, ...) __attribute__ ((format (printf, 1, 2)));
