#include "scenario.h"

TestChild *
scenario_start (const char *scenario, const char *path)
{
  g_auto (GStrv) parts = g_strsplit (scenario, ".", 2);
  g_autofree char *code = g_strdup_printf ("import %s; %s()", parts[0], scenario);
  g_autofree char *output = g_strconcat ("ZOETROPE_OUTPUT=", path, NULL);

  return test_child_start (TEST_LIST (PYTHON, "-X", "dev", "-W", "error", "-c", code), TEST_LIST (output));
}

ZoeCapture *
scenario_record (const char *scenario)
{
  g_autofree char *path = test_path ("run.zoe");
  g_autoptr (TestChild) child = scenario_start (scenario, path);

  test_child_succeed (child);
  g_assert_cmpstr (child->err, ==, "");

  ZoeCapture *capture = test_load (path);
  g_assert_true (capture->complete);
  g_assert_cmpstr (capture->notices[0], ==, NULL);
  g_assert_cmpuint (capture->totals.unfinished_zones, ==, 0);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 0);
  return capture;
}

static void
test_outline_case (gconstpointer data)
{
  const OutlineCase *expected = data;
  g_autoptr (ZoeCapture) capture = scenario_record (expected->name);

  test_assert_outline (capture, expected->track, expected->outline);
}

void
add_outline_cases (const OutlineCase *cases, gsize count)
{
  for (gsize i = 0; i < count; i++) {
    g_autofree char *path = g_strconcat ("/python/", cases[i].name, NULL);
    g_test_add_data_func (g_strdelimit (g_strdelimit (path, ".", '/'), "_", '-'), &cases[i],
                          test_outline_case);
  }
}
