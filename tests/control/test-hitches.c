/* The frames around slow ones are saved, each stretch in a file that stands alone. */
#include "cli.h"

#define MILLISECOND ((gint64) 1000000)
#define FRAMES 3000

static const guint64 slow_frames[] = { 500, 520, 1500, FRAMES - 5 };

/* Its times are given, and all in the past, so that a busy machine adds no hitch. */
TEST_SCENARIO (hitches)
{
  gint64 time = zoe_now () - MILLISECOND * 20 * FRAMES;

  if (g_getenv ("FILE") != NULL)
    g_assert_true (zoe_save_hitches (g_getenv ("FILE"), 30, 10));
  zoe_frame_at (time);
  for (guint64 frame = 0, next = 0; frame < FRAMES; frame++) {
    gboolean is_slow = next < G_N_ELEMENTS (slow_frames) && frame == slow_frames[next];
    gint64 physics = (is_slow ? 50 - (gint64) next++ : 4) * MILLISECOND;

    zoe_zone_at ("Physics", time, time + physics);
    zoe_zone_at ("Render", time + physics, time + physics + 6 * MILLISECOND);
    zoe_frame_at (time += physics + 7 * MILLISECOND);
    if (frame % 10 == 0)
      zoe_flush ();
  }
}

static char *
path_of (int number)
{
  g_autofree char *name = g_strdup_printf ("night.hitch%d.zoe", number);
  return test_path (name);
}

static void
check_file (int number, guint64 first_slow, guint64 last_slow)
{
  g_autofree char *path = path_of (number), *frame = g_strdup_printf ("[%" G_GUINT64_FORMAT "]", first_slow);
  g_autoptr (ZoeCapture) capture = test_load (path);
  g_autoptr (JsonNode) explanation =
      run_for_json (TEST_LIST (g_getenv ("ZOETROPE_CLI"), "explain", "--json", path));

  g_assert_true (capture->complete);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 0);
  g_assert_cmpuint (capture->frames[0].number, <=, first_slow - 60);
  g_assert_cmpuint (capture->frames[capture->n_frames - 1].number, >=, MIN (last_slow + 60, FRAMES - 1));
  g_assert_cmpuint (capture->n_frames, <, 200);
  assert_query (explanation, "$.frame", frame);
  assert_query (explanation, "$.causes[0].name", "[\"Physics\"]");
}

static void
assert_is_missing (int number)
{
  g_autofree char *path = path_of (number);
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

static TestChild *
run_with (const char *variable, const char *time, const char *files)
{
  g_autofree char *path = test_path ("night.zoe"), *setting = g_strconcat (variable, "=", path, NULL);
  TestChild *child = test_scenario_start ("hitches", TEST_LIST (setting, time, files));

  test_child_succeed (child);
  return child;
}

static void
test_call (void)
{
  g_autoptr (TestChild) child = run_with ("FILE", NULL, NULL);

  test_assert_contains (child->err, "frame 1500 was slow");
  check_file (1, 500, 520);
  check_file (2, 1500, 1500);
  check_file (3, FRAMES - 5, FRAMES - 5);
  assert_is_missing (4);
}

static void
test_cap_and_restart (void)
{
  test_child_free (run_with ("ZOETROPE_HITCHES", "ZOETROPE_HITCH_MS=33.3", "ZOETROPE_HITCH_FILES=2"));
  assert_is_missing (3);
  test_child_free (run_with ("ZOETROPE_HITCHES", "ZOETROPE_HITCH_MS=56.5", NULL));
  check_file (2, 1500, 1500);
  check_file (3, 500, 500);
  assert_is_missing (4);
}

static void
test_bad_settings (void)
{
  g_autoptr (TestChild) child =
      run_with ("ZOETROPE_HITCHES", "ZOETROPE_HITCH_MS=33,3", "ZOETROPE_HITCH_FILES=all");
  g_autofree char *path = test_path ("missing/night.zoe"),
                  *setting = g_strconcat ("ZOETROPE_HITCHES=", path, NULL);
  g_autoptr (TestChild) lost = test_scenario_start ("hitches", TEST_LIST (setting));

  test_assert_contains (child->err, "ZOETROPE_HITCH_MS is ignored");
  test_assert_contains (child->err, "ZOETROPE_HITCH_FILES is ignored");
  assert_is_missing (1);
  test_child_succeed (lost);
  test_assert_contains (lost->err, "No such file or directory");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/hitches/call", test_call);
  g_test_add_func ("/hitches/cap-and-restart", test_cap_and_restart);
  g_test_add_func ("/hitches/bad-settings", test_bad_settings);
  return g_test_run ();
}
