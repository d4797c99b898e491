/* What the tests of flight files share. */
#pragma once

#include "scenarios.h"
#include "straddlers.h"

#include <signal.h>

#define CRASH_NOTICE "The program did not end cleanly"

static inline TestChild *
start_flight (const char *scenario, const char *path, const char *also)
{
  g_autofree char *variable = g_strconcat ("ZOETROPE_FLIGHT=", path, NULL);
  return test_scenario_start (scenario, TEST_LIST (variable, also));
}

static inline void
kill_child (TestChild *child)
{
  g_assert_no_errno (kill (child->pid, SIGKILL));
  g_assert_cmpint (test_child_wait (child), ==, 128 + SIGKILL);
}

static inline gboolean
has_notice (const ZoeCapture *capture, const char *part)
{
  for (char **notice = capture->notices; *notice != NULL; notice++)
    if (strstr (*notice, part) != NULL)
      return TRUE;
  return FALSE;
}

/* Of the first thread. */
static inline void
assert_outline (const char *path, const char *expected)
{
  g_autoptr (ZoeCapture) capture = test_load (path);

  assert_first_track (capture, expected);
}
