/* Which zones the tracker delivers, which it loses, and what that makes of each frame. */
#include "fake-gpu.h"

#define POOL (ZOE_GPU_STAMPS / 2)
#define PATIENCE_FRAMES ((guint) (ZOE_GPU_PATIENCE_NS / FAKE_FRAME))

static void
record_tree (gint64 leaf_length)
{
  fake_open ();
  fake_begin ("A");
  fake_zone ("B", leaf_length);
  fake_begin ("C");
  fake_zone ("D", leaf_length);
  fake_end ();
  fake_end ();
  fake_zone ("E", leaf_length);
  fake_end_frame ();
  fake_close ();
}

TEST_SCENARIO (nesting)
{
  record_tree (1 * MS);
}

static void
test_nesting (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("nesting", NULL);

  test_assert_outline (capture, "Fake", "A(B C(D)) E");
  g_assert_cmpint (test_find_track (capture, "Fake")->kind, ==, ZOE_TRACK_GPU);
  g_assert_cmpuint (capture->totals.gpu_zones, ==, 5);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 0);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 0), ==, 3 * MS);
  g_assert_cmpint (capture->gpu_alignment, >=, 0);
}

TEST_SCENARIO (equal_stamps)
{
  record_tree (0);
}

static void
test_equal_stamps (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("equal_stamps", NULL);

  test_assert_outline (capture, "Fake", "A(B C(D)) E");
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 0), ==, 0);
}

TEST_SCENARIO (late_results)
{
  fake.extra_wait = 3 * FAKE_FRAME;
  fake_open ();
  fake_usual_frames (10);
  /* A frame in the future settles a whole pass after its mark. */
  zoe_flush ();
  zoe_marker ("Something for that pass to send");
  zoe_flush ();
  test_scenario_tell (0);
  test_scenario_pause ();
  for (int i = 0; i < 3; i++)
    fake_end_frame ();
  fake_close ();
}

static void
test_late_results (void)
{
  g_autofree char *path = test_path ("late.zoe");
  g_autoptr (TestChild) child = test_scenario_start_recording ("late_results", path, NULL);

  test_child_read_number (child);
  g_autoptr (ZoeCapture) early = test_load (path);
  g_assert_cmpuint (early->n_settled_frames, ==, 10);
  fake_check_frames (early, 0, 7, FAKE_LATENCY + 3 * FAKE_FRAME, 0);
  for (gsize frame = 7; frame < 10; frame++)
    g_assert_cmpint (zoe_capture_get_gpu_time (early, frame), ==, ZOE_GPU_PENDING);

  test_child_succeed (child);
  g_autoptr (ZoeCapture) whole = test_load (path);
  fake_check_frames (whole, 0, 10, FAKE_LATENCY + 3 * FAKE_FRAME, 0);
  g_assert_cmpuint (whole->totals.dropped_zones, ==, 0);
}

TEST_SCENARIO (results_never)
{
  fake.is_unordered = TRUE;
  fake_open ();
  fake_usual_frames (2);
  fake.is_silent = TRUE;
  fake_usual_frames (1);
  fake.is_silent = FALSE;
  fake_usual_frames (PATIENCE_FRAMES + 5);
  fake.is_silent = TRUE;
  fake_usual_frames (1);
  fake_close ();
}

static void
test_results_never (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("results_never", NULL);
  const gsize last = PATIENCE_FRAMES + 8;

  fake_check_frames (capture, 0, 2, FAKE_LATENCY, 0);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 2), ==, ZOE_GPU_INCOMPLETE);
  fake_check_frames (capture, 3, last, FAKE_LATENCY, 0);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, last), ==, ZOE_GPU_INCOMPLETE);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 4);
}

TEST_SCENARIO (full_pool)
{
  fake_open ();
  fake_usual_frames (1);
  fake_pass_time (FAKE_ISSUE);
  for (int i = 0; i < POOL - 1; i++)
    fake_zone ("Filler", 100);
  fake_begin ("Last to fit");
  fake_begin ("Dropped");
  fake_zone ("Dropped", 100);
  fake_end ();
  fake_end ();
  fake_zone ("Dropped", 100);
  fake_end_frame ();
  fake_usual_frames (POOL);
  fake_close ();
}

static void
test_full_pool (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("full_pool", NULL);

  g_assert_cmpuint (test_count_zones (capture, "Filler"), ==, POOL - 1);
  g_assert_cmpuint (test_count_zones (capture, "Last to fit"), ==, 1);
  g_assert_cmpuint (test_count_zones (capture, "Dropped"), ==, 0);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 3);
  fake_check_frames (capture, 0, 1, FAKE_LATENCY, 0);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 1), ==, ZOE_GPU_INCOMPLETE);
  fake_check_frames (capture, 2, 2 + POOL, FAKE_LATENCY, 0);
}

TEST_SCENARIO (too_deep)
{
  fake_open ();
  for (int i = 0; i < 300; i++)
    fake_begin ("Level");
  for (int i = 0; i < 300; i++)
    fake_end ();
  fake_end_frame ();
  fake_usual_frames (1);
  fake_close ();
}

static void
test_too_deep (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("too_deep", NULL);

  g_assert_cmpuint (test_count_zones (capture, "Level"), ==, 256);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 300 - 256);
  fake_check_frames (capture, 1, 2, FAKE_LATENCY, 0);
}

TEST_SCENARIO (open_across_collects)
{
  fake_open ();
  fake_begin ("Upload");
  fake_end_frame ();
  fake_zone ("Piece", 1 * MS);
  fake_end_frame ();
  fake_end ();
  fake_end_frame ();
  fake_close ();
}

static void
test_open_across_collects (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("open_across_collects", NULL);

  test_assert_outline (capture, "Fake", "Upload(Piece)");
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 0), ==, 2 * FAKE_FRAME);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 2), ==, 0);
}

TEST_SCENARIO (open_too_long)
{
  fake_open ();
  fake_begin ("Main loop");
  fake_begin ("Level");
  fake_end_frame ();
  fake_usual_frames (POOL);
  fake_end ();
  fake_end ();
  fake_usual_frames (1);
  fake_close ();
}

static void
test_open_too_long (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("open_too_long", NULL);

  g_assert_cmpuint (capture->totals.dropped_zones, ==, 2);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 0), ==, ZOE_GPU_INCOMPLETE);
  fake_check_frames (capture, 1, POOL + 2, FAKE_LATENCY, 0);
}

TEST_SCENARIO (switched_on)
{
  fake_open ();
  fake_begin ("Before");
  fake_begin ("Before");
  g_assert_true (zoe_output (g_getenv ("CAPTURE")));
  fake_zone ("First", 1 * MS);
  fake_end ();
  fake_begin ("Second");
  fake_zone ("Child", 1 * MS);
  fake_end ();
  fake_end ();
  fake_end_frame ();
  fake_close ();
}

static void
test_switched_on (void)
{
  g_autofree char *path = test_path ("on.zoe"), *setting = g_strconcat ("CAPTURE=", path, NULL);
  g_autoptr (TestChild) child = test_scenario_start ("switched_on", TEST_LIST (setting));

  test_child_succeed (child);
  g_autoptr (ZoeCapture) capture = test_load (path);
  test_assert_outline (capture, "Fake", "First Second(Child)");
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 0);
  g_assert_null (capture->notices[0]);
}

TEST_SCENARIO (stray_end)
{
  fake_open ();
  fake_usual_frames (1);
  fake_end ();
  fake_usual_frames (1);
  fake_close ();
}

static void
test_stray_end (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("stray_end", NULL);

  fake_check_frames (capture, 0, 2, FAKE_LATENCY, 0);
  g_assert_cmpuint (g_strv_length (capture->notices), ==, 1);
}

/* Frames 2 and 3 are in flight when the counter is disturbed. */
TEST_SCENARIO (disjoint)
{
  fake.is_disjoint = TRUE; /* before the first zone, so of no concern */
  fake.extra_wait = FAKE_FRAME;
  fake_open ();
  fake_usual_frames (3);
  fake.origin += 500 * US; /* too little for cause and effect to notice */
  fake.is_disjoint = TRUE;
  fake_usual_frames (4);
  fake_end_frame ();
  fake_close ();
}

static void
test_disjoint (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("disjoint", NULL);

  fake_check_frames (capture, 0, 2, FAKE_LATENCY + FAKE_FRAME, 0);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 2), ==, ZOE_GPU_INCOMPLETE);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 3), ==, ZOE_GPU_INCOMPLETE);
  fake_check_frames (capture, 4, 7, FAKE_LATENCY + FAKE_FRAME, 0);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 4);
}

static gpointer
render_previous_frame (gpointer data)
{
  gint64 frame = zoe_get_frame_index () - 1;

  zoe_set_thread_name ("Render");
  fake_set_frame (frame);
  fake_pass_time (FAKE_ISSUE);
  fake_zone ("Pass", fake_pass_length ((gsize) frame));
  return NULL;
}

TEST_SCENARIO (frame_behind)
{
  fake_open ();
  for (int i = 0; i < 10; i++) {
    fake_end_frame ();
    zoe_flush (); /* so that a reader would time the frame too soon if it were allowed to */
    g_thread_join (g_thread_new ("render", render_previous_frame, NULL));
  }
  fake_end_frame ();
  fake_close ();
}

static void
test_frame_behind (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("frame_behind", NULL);
  g_autoptr (GArray) zones = test_list_zones (capture, test_find_track (capture, "Fake"));

  g_assert_cmpuint (zones->len, ==, 10);
  for (guint frame = 0; frame < zones->len; frame++) {
    const TestZone *zone = test_zone (zones, frame);

    g_assert_cmpint (zoe_capture_get_gpu_time (capture, frame), ==, fake_pass_length (frame));
    g_assert_cmpint (zone->start, ==, capture->frames[frame + 1].start + FAKE_ISSUE + FAKE_LATENCY);
    test_assert_contains (zone->details, "source=Render");
    test_assert_contains (zone->details, "queued=2000000");
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/gpu/tracker/nesting", test_nesting);
  g_test_add_func ("/gpu/tracker/equal-stamps", test_equal_stamps);
  g_test_add_func ("/gpu/tracker/late-results", test_late_results);
  g_test_add_func ("/gpu/tracker/results-never", test_results_never);
  g_test_add_func ("/gpu/tracker/full-pool", test_full_pool);
  g_test_add_func ("/gpu/tracker/too-deep", test_too_deep);
  g_test_add_func ("/gpu/tracker/open-across-collects", test_open_across_collects);
  g_test_add_func ("/gpu/tracker/open-too-long", test_open_too_long);
  g_test_add_func ("/gpu/tracker/switched-on", test_switched_on);
  g_test_add_func ("/gpu/tracker/stray-end", test_stray_end);
  g_test_add_func ("/gpu/tracker/disjoint", test_disjoint);
  g_test_add_func ("/gpu/tracker/frame-behind", test_frame_behind);
  return g_test_run ();
}
