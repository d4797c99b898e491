/* What the tests that run scenarios share. */
#pragma once

#include "support.h"

static inline void
put_zones (const char *name, int count)
{
  for (int i = 0; i < count; i++) {
    zoe_begin (name);
    zoe_end (name);
  }
}

/* For a scenario that makes its own assertions. */
static inline void
test_scenario (gconstpointer name)
{
  g_autoptr (TestChild) child = test_scenario_start (name, NULL);
  test_child_succeed (child);
}

static inline void
assert_first_track (const ZoeCapture *capture, const char *expected)
{
  g_autofree char *outline = test_outline (capture, capture->tracks[0]);
  g_assert_cmpstr (outline, ==, expected);
}
