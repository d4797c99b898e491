/* What a capture says about itself, and the switches that a viewer sets. */
#include "cli.h"

#define MANY 1000

static const char *
find_info (const ZoeCapture *capture, const char *key)
{
  return zoe_capture_find_fact (capture, 0, ZOE_FACT_INFO, key);
}

TEST_SCENARIO (describes_itself)
{
  zoe_set_info ("build", "early");
  zoe_set_info ("scene", "Menu");
  zoe_set_info ("cheats", "on");
  g_assert_true (zoe_output (g_getenv ("CAPTURE")));
  zoe_flush ();
  zoe_set_info ("scene", "Boss");
  zoe_set_info ("cheats", NULL);
}

static void
test_info (void)
{
  g_autofree char *path = test_path ("run.zoe"), *setting = g_strconcat ("CAPTURE=", path, NULL);
  g_autoptr (TestChild) child =
      test_scenario_start ("describes_itself", TEST_LIST (setting, "ZOETROPE_LABEL=Nightly"));

  test_child_succeed (child);
  g_autoptr (ZoeCapture) capture = test_load (path);
  g_assert_cmpstr (find_info (capture, ZOE_INFO_LABEL), ==, "Nightly");
  g_assert_cmpstr (find_info (capture, "build"), ==, "early");
  g_assert_cmpstr (find_info (capture, "scene"), ==, "Boss");
  g_assert_null (find_info (capture, "cheats"));
}

TEST_SCENARIO (nothing)
{
}

static void
test_machine (gconstpointer clock)
{
  g_autofree char *setting = g_strconcat ("ZOETROPE_CLOCK=", clock, NULL);
  g_autoptr (ZoeCapture) capture = test_record ("nothing", TEST_LIST (setting, "ZOETROPE_ENABLED=none"));
  const char *const *numbers =
      TEST_LIST (ZOE_INFO_CLOCK_STEP, ZOE_INFO_ZONE_COST, ZOE_INFO_PRECISE_ZONE_COST);

  g_assert_nonnull (find_info (capture, ZOE_INFO_CPU));
  g_assert_cmpstr (find_info (capture, ZOE_INFO_CLOCK), ==, clock);
  for (; *numbers != NULL; numbers++) {
    g_assert_nonnull (find_info (capture, *numbers));
    g_test_message ("%s: %s", *numbers, find_info (capture, *numbers));
    g_assert_cmpfloat (g_ascii_strtod (find_info (capture, *numbers), NULL), >, 0);
  }
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_SWITCH, "all"), ==, "off");
  g_assert_cmpuint (capture->n_tracks, ==, 0);
}

TEST_SCENARIO (says_too_much)
{
  g_autofree char *value = g_strnfill (MANY, 'x');

  zoe_set_info ("scene", "Menu");
  for (int i = 0; i < MANY; i++) {
    g_autofree char *key = g_strdup_printf ("%d", i);
    zoe_set_info (key, value);
  }
  zoe_set_info ("scene", "Boss");
}

static void
test_limit (void)
{
  g_autofree char *path = test_path ("run.zoe");
  g_autoptr (TestChild) child = test_scenario_start_recording ("says_too_much", path, NULL);

  test_child_succeed (child);
  test_assert_contains (child->err, "limited to 256 KiB");
  g_autoptr (ZoeCapture) capture = test_load (path);
  g_assert_cmpstr (find_info (capture, "scene"), ==, "Boss");
  g_assert_nonnull (find_info (capture, "200"));
  g_assert_null (find_info (capture, "300"));
}

TEST_SCENARIO (three_categories)
{
  zoe_begin_in ("Audio", "Mix");
  zoe_end (NULL);
  zoe_begin_in ("Path finding", "Route");
  zoe_end (NULL);
  zoe_begin_in ("Physics", "Step");
  zoe_end (NULL);
}

static void
check_categories (const char *setting, const char *expected)
{
  g_autoptr (ZoeCapture) capture = test_record ("three_categories", TEST_LIST (setting));
  g_autofree char *outline = test_outline (capture, capture->tracks[0]);

  g_assert_cmpstr (outline, ==, expected);
}

static void
test_categories (void)
{
  check_categories ("ZOETROPE_CATEGORIES= Path finding ,Physics,", "Route Step");
  check_categories ("ZOETROPE_CATEGORIES=-Physics", "Mix Route");
  check_categories ("ZOETROPE_CATEGORIES=*,-Audio", "Route Step");
}

TEST_SCENARIO (awaits_switches)
{
  test_scenario_tell (0);
  while (!zoe_get_enabled ())
    g_usleep (1000);
  while (zoe_get_gpu_enabled () || zoe_get_category_enabled ("Audio"))
    g_usleep (1000);
  scenario_three_categories ();
}

static void
test_viewer_switches (void)
{
  g_autofree char *path = test_path ("run.zoe");
  g_autoptr (TestChild) child =
      test_scenario_start ("awaits_switches", TEST_LIST ("ZOETROPE_LISTEN=0", "ZOETROPE_ENABLED=none"));
  g_autofree char *address = test_child_await_address (child);

  test_child_read_number (child);
  test_child_free (run_successfully (CLI ("record", "-o", path, "--connect", address, "--switch", "all=on",
                                          "--switch", "gpu=off", "--category", "Audio=off")));
  test_child_succeed (child);

  g_autoptr (ZoeCapture) capture = test_load (path);
  g_autofree char *outline = test_outline (capture, capture->tracks[0]);
  g_assert_cmpstr (outline, ==, "Route Step");
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_SWITCH, "all"), ==, "on");
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_SWITCH, "gpu"), ==, "off");
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_CATEGORY, "Audio"), ==, "off");
  assert_fails (CLI ("record", "-o", path, "--connect", address, "--switch", "tpu=on"), "all, cpu or gpu");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/facts/info", test_info);
  g_test_add_data_func ("/facts/machine/counter", "counter", test_machine);
  g_test_add_data_func ("/facts/machine/system", "system", test_machine);
  g_test_add_func ("/facts/limit", test_limit);
  g_test_add_func ("/facts/categories", test_categories);
  g_test_add_func ("/facts/viewer-switches", test_viewer_switches);
  return g_test_run ();
}
