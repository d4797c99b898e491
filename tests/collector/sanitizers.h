/* Sanitizers add threads, descriptors, memory and rules of their own, which some tests would trip over. */
#pragma once

#include <glib.h>

extern void __asan_init (void) __attribute__ ((weak));
extern void __tsan_init (void) __attribute__ ((weak));

static inline gboolean
is_sanitized (void)
{
  return __asan_init != NULL || __tsan_init != NULL;
}

static inline gboolean
skip_if_sanitized (void)
{
  if (is_sanitized ())
    g_test_skip ("a sanitizer changes what this checks");
  return is_sanitized ();
}
