/* Clearing, the history kept in frames, and a file that rotates. */
#include "support.h"

#include <glib/gstdio.h>

#define FRAMES 200
#define ZONES_IN_FRAME 300

static void
run_frames (int count, int zones, int frames_in_pass)
{
  for (int i = 1; i <= count; i++) {
    for (int j = 0; j < zones; j++) {
      ZOE_ZONE ("Work");
    }
    zoe_frame ();
    if (i % frames_in_pass == 0)
      zoe_flush ();
  }
}

static void
await_viewer (void)
{
  test_scenario_tell (0);
  g_assert_true (zoe_wait_for_viewer (-1));
}

static ZoeCapture *
view_late (const char *scenario, const char *setting)
{
  g_autoptr (TestChild) child = test_scenario_start (scenario, TEST_LIST ("ZOETROPE_LISTEN=0", setting));
  g_autofree char *address = test_child_await_address (child);
  g_autoptr (ZoeSession) session = zoe_session_new ();
  g_autoptr (GError) error = NULL;

  test_child_read_number (child);
  if (zoe_session_connect (session, address, NULL, &error))
    zoe_session_receive (session, NULL, &error);
  g_assert_no_error (error);
  test_child_succeed (child);
  return test_session_capture (session);
}

TEST_SCENARIO (clears)
{
  ZOE_ZONE ("Outer");
  ZOE_TIME ("Before", zoe_frame ());
  zoe_clear ();
  ZOE_TIME ("After", await_viewer ());
}

static void
test_clear (void)
{
  g_autofree char *path = test_path ("run.zoe"), *setting = g_strconcat ("ZOETROPE_OUTPUT=", path, NULL);
  g_autoptr (ZoeCapture) viewed = view_late ("clears", setting);
  g_autoptr (ZoeCapture) saved = test_load (path);
  g_autofree char *in_viewer = test_outline (viewed, viewed->tracks[0]),
                  *in_file = test_outline (saved, saved->tracks[0]);

  g_assert_cmpstr (in_viewer, ==, "Outer(After)");
  g_assert_cmpstr (in_file, ==, "Outer(Before After)");
  g_assert_null (viewed->notices[0]);
}

TEST_SCENARIO (keeps_five_frames)
{
  g_assert_cmpuint (zoe_get_history_frames (), ==, 5);
  zoe_frame ();
  run_frames (30, 1, 1);
  await_viewer ();
}

static void
test_history_in_frames (void)
{
  g_autoptr (ZoeCapture) capture = view_late ("keeps_five_frames", "ZOETROPE_HISTORY=5");

  g_assert_cmpuint (capture->n_frames, ==, 5);
  g_assert_cmpuint (capture->frames[0].number, ==, 25);
  g_assert_false (zoe_capture_touches_gap (capture, capture->frames[0].start, capture->frames[4].end));
  g_assert_cmpuint (test_count_zones (capture, "Work"), >=, 5);
  g_assert_cmpuint (test_count_zones (capture, "Work"), <=, 6);
  g_assert_null (capture->notices[0]);
}

TEST_SCENARIO (rotates)
{
  ZOE_ZONE ("Outer");

  g_assert_cmpint (g_chdir ("/"), ==, 0);
  zoe_set_label ("Rotating");
  zoe_frame ();
  run_frames (FRAMES, ZONES_IN_FRAME, 7);
}

static char *
path_of_part (int part)
{
  g_autofree char *name = part == 1 ? g_strdup ("run.zoe") : g_strdup_printf ("run.part%d.zoe", part);
  return test_path (name);
}

/* Returns how many of its zones are finished. */
static guint64
check_part (const char *path, guint64 *next_frame)
{
  g_autoptr (ZoeCapture) capture = test_load (path);

  g_assert_true (capture->complete);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 0);
  g_assert_cmpuint (capture->totals.unfinished_zones, <=, 2);
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_INFO, ZOE_INFO_LABEL), ==, "Rotating");
  g_assert_nonnull (zoe_capture_find_fact (capture, 0, ZOE_FACT_INFO, ZOE_INFO_ZONE_COST));
  g_assert_cmpuint (test_count_zones (capture, "Work") + test_count_zones (capture, "Outer"), ==,
                    capture->totals.zones);
  g_assert_cmpuint (capture->n_settled_frames, ==, capture->n_frames);
  for (gsize i = 0; i < capture->n_frames; i++)
    g_assert_cmpuint (capture->frames[i].number, ==, (*next_frame)++);
  return capture->totals.zones - capture->totals.unfinished_zones;
}

static void
test_rotation (void)
{
  g_autofree char *first = path_of_part (1);
  g_autoptr (TestChild) child =
      test_scenario_start_recording ("rotates", first, TEST_LIST ("ZOETROPE_ROTATE=32k"));
  guint64 zones = 0, frames = 0;
  int parts = 0;

  test_child_succeed (child);
  for (;; parts++) {
    g_autofree char *path = path_of_part (parts + 1);
    if (!g_file_test (path, G_FILE_TEST_EXISTS))
      break;
    zones += check_part (path, &frames);
  }
  g_assert_cmpint (parts, >=, 5);
  g_assert_cmpuint (zones, ==, FRAMES * ZONES_IN_FRAME + 1);
  g_assert_cmpuint (frames, ==, FRAMES);
}

/* A time out of range drops its zone. */
TEST_SCENARIO (drops)
{
  for (int i = 0; i < 3; i++) {
    zoe_zone_at ("Dropped", G_MAXINT64 - 1, G_MAXINT64);
    for (int j = 0; j < 5000; j++)
      zoe_zone_at ("Kept", zoe_now (), zoe_now ());
    zoe_flush ();
  }
}

static void
test_parts_count_own_drops (void)
{
  g_autofree char *first = path_of_part (1);
  g_autoptr (TestChild) child =
      test_scenario_start_recording ("drops", first, TEST_LIST ("ZOETROPE_ROTATE=1k"));
  guint64 dropped = 0;
  int parts = 0;

  test_child_succeed (child);
  for (;; parts++) {
    g_autofree char *path = path_of_part (parts + 1);
    if (!g_file_test (path, G_FILE_TEST_EXISTS))
      break;

    g_autoptr (ZoeCapture) capture = test_load (path);
    dropped += capture->totals.dropped_zones;
  }
  g_assert_cmpint (parts, >=, 3);
  g_assert_cmpuint (dropped, ==, 3);
}

static void
test_part_cannot_open (void)
{
  g_autofree char *first = path_of_part (1), *second = path_of_part (2);

  g_assert_cmpint (g_mkdir (second, 0700), ==, 0);
  g_autoptr (TestChild) child =
      test_scenario_start_recording ("rotates", first, TEST_LIST ("ZOETROPE_ROTATE=32768"));
  guint64 frames = 0;

  test_child_succeed (child);
  test_assert_contains (child->err, "run.part2.zoe: Is a directory");
  g_assert_cmpuint (check_part (first, &frames), ==, FRAMES * ZONES_IN_FRAME + 1);
}

static void
test_bad_settings (void)
{
  g_autoptr (TestChild) child =
      test_scenario_start ("rotates", TEST_LIST ("ZOETROPE_ROTATE=1.5G", "ZOETROPE_HISTORY=-1"));

  test_child_succeed (child);
  test_assert_contains (child->err, "ZOETROPE_ROTATE is ignored");
  test_assert_contains (child->err, "ZOETROPE_HISTORY is ignored");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/retention/clear", test_clear);
  g_test_add_func ("/retention/history-in-frames", test_history_in_frames);
  g_test_add_func ("/retention/rotation", test_rotation);
  g_test_add_func ("/retention/parts-count-own-drops", test_parts_count_own_drops);
  g_test_add_func ("/retention/part-cannot-open", test_part_cannot_open);
  g_test_add_func ("/retention/bad-settings", test_bad_settings);
  return g_test_run ();
}
