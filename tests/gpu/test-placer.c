/* Where zones land on the CPU's axis when the device's clock misbehaves. */
#include "fake-gpu.h"

#define FRAMES_PER_SECOND ((gsize) (SECOND / FAKE_FRAME + 1))

TEST_SCENARIO (wrap)
{
  fake.bits = 30; /* wraps in 1.07 s */
  fake_open ();
  fake_usual_frames (200);

  /* A pause, and then a zone, each longer than the counter's period. */
  fake_pass_time (5 * SECOND);
  fake_begin ("Long");
  fake_pass_time (3 * SECOND);
  fake_end ();
  fake_end_frame ();
  fake_usual_frames (10);
  fake_close ();
}

static void
test_wrap (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("wrap", NULL);

  fake_check_frames (capture, 0, 200, FAKE_LATENCY, 0);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 200), ==, 3 * SECOND);
  fake_check_frames (capture, 201, 211, FAKE_LATENCY, 0);
  g_assert_cmpint (capture->gpu_alignment, >=, 0);
}

/* It wraps in 17 ms, so a rough time for the end would give the wrong turn. */
TEST_SCENARIO (narrow)
{
  fake.bits = 24;
  fake_open ();
  fake_end_frame ();
  fake_zone ("First", MS);
  fake_end_frame ();
  fake_begin ("Long");
  fake_pass_time (9 * MS);
  fake_end ();
  fake_end_frame ();
  fake_close ();
}

static void
test_narrow (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("narrow", NULL);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 2), ==, 9 * MS);
}

TEST_SCENARIO (slow_ticks)
{
  fake.bits = 36;
  fake.ns_per_tick = 52.083333;
  fake.origin = ((guint64) 1 << 36) - 1000000;
  fake_open ();
  fake_usual_frames (200);
  fake_close ();
}

static void
test_slow_ticks (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("slow_ticks", NULL);
  fake_check_frames (capture, 0, 200, FAKE_LATENCY, 200);
}

TEST_SCENARIO (drift)
{
  fake.drift = 200e-6; /* 12 ms a minute */
  fake_open ();
  fake_usual_frames (60 * FRAMES_PER_SECOND);
  fake_close ();
}

static void
test_drift (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("drift", NULL);

  /* It takes two calibrations to learn the rate. */
  fake_check_frames (capture, 0, FRAMES_PER_SECOND + 1, FAKE_LATENCY, 210 * US);
  fake_check_frames (capture, FRAMES_PER_SECOND + 1, 60 * FRAMES_PER_SECOND, FAKE_LATENCY, 10);
}

TEST_SCENARIO (counter_reset)
{
  fake_open ();
  fake_usual_frames (5);
  fake_reset_counter ();
  fake_usual_frames (5);

  fake_pass_time (FAKE_ISSUE);
  fake_begin ("Straddles the reset");
  fake_reset_counter ();
  fake_end ();
  fake_end_frame ();
  fake_usual_frames (5);
  fake_close ();
}

static void
test_counter_reset (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("counter_reset", NULL);

  fake_check_frames (capture, 0, 10, FAKE_LATENCY, 0);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 10), ==, ZOE_GPU_INCOMPLETE);
  fake_check_frames (capture, 11, 16, FAKE_LATENCY, 0);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 1);
  g_assert_cmpint (capture->gpu_alignment, >=, 0);
}

static void
record_with_clock_error (gint64 error)
{
  fake.clock_error = error;
  fake_open ();
  fake_usual_frames (5);
  fake.extra_wait = 4 * MS;
  fake_usual_frames (200);
  fake_close ();
}

TEST_SCENARIO (clock_ahead)
{
  record_with_clock_error (11850 * MS);
}

TEST_SCENARIO (clock_behind)
{
  record_with_clock_error (-11850 * MS);
}

/* The shortest wait cannot be known, so it counts as none. That estimate outlasts later calibrations. */
static void
test_other_origin (gconstpointer scenario)
{
  g_autoptr (ZoeCapture) capture = test_record (scenario, NULL);

  fake_check_frames (capture, 0, 5, 0, 0);
  fake_check_frames (capture, 5, 205, 4 * MS, 0);
  g_assert_cmpint (capture->gpu_alignment, <, 0);
}

TEST_SCENARIO (small_error)
{
  fake.clock_error = FAKE_LATENCY + 300 * US;
  fake_open ();
  fake_usual_frames (5);
  fake_close ();
}

static void
test_small_error (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("small_error", NULL);

  fake_check_frames (capture, 0, 5, 0, 0);
  g_assert_cmpint (capture->gpu_alignment, >=, 300 * US);
}

static void
record_bad_end (gboolean reads_zero, gint64 jump)
{
  fake_open ();
  fake_usual_frames (2);
  fake_pass_time (FAKE_ISSUE);
  fake_begin ("Spoilt by its child");
  fake_begin ("Bad");
  fake.reads_zero = reads_zero;
  fake.origin += jump;
  fake_end ();
  fake.reads_zero = FALSE;
  fake_end ();
  fake.origin -= jump;
  fake_end_frame ();
  fake_usual_frames (2);
  fake_close ();
}

TEST_SCENARIO (zero_stamp)
{
  record_bad_end (TRUE, 0);
}

TEST_SCENARIO (reversed_stamps)
{
  record_bad_end (FALSE, -1);
}

TEST_SCENARIO (impossible_length)
{
  record_bad_end (FALSE, 1 * SECOND);
}

TEST_SCENARIO (wild_stamp)
{
  record_bad_end (FALSE, G_MAXINT64);
}

static void
test_bad_stamp (gconstpointer scenario)
{
  g_autoptr (ZoeCapture) capture = test_record (scenario, NULL);

  fake_check_frames (capture, 0, 2, FAKE_LATENCY, 0);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 2), ==, ZOE_GPU_INCOMPLETE);
  fake_check_frames (capture, 3, 5, FAKE_LATENCY, 0);
  g_assert_cmpuint (capture->totals.gpu_zones, ==, 8);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 2);
}

TEST_SCENARIO (no_clock)
{
  fake.has_no_clock = TRUE;
  fake.bits = 30;
  record_with_clock_error (0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/gpu/placer/wrap", test_wrap);
  g_test_add_func ("/gpu/placer/narrow", test_narrow);
  g_test_add_func ("/gpu/placer/slow-ticks", test_slow_ticks);
  g_test_add_func ("/gpu/placer/drift", test_drift);
  g_test_add_func ("/gpu/placer/counter-reset", test_counter_reset);
  g_test_add_data_func ("/gpu/placer/clock-ahead", "clock_ahead", test_other_origin);
  g_test_add_data_func ("/gpu/placer/clock-behind", "clock_behind", test_other_origin);
  g_test_add_data_func ("/gpu/placer/no-clock", "no_clock", test_other_origin);
  g_test_add_func ("/gpu/placer/small-error", test_small_error);
  g_test_add_data_func ("/gpu/placer/zero-stamp", "zero_stamp", test_bad_stamp);
  g_test_add_data_func ("/gpu/placer/reversed-stamps", "reversed_stamps", test_bad_stamp);
  g_test_add_data_func ("/gpu/placer/impossible-length", "impossible_length", test_bad_stamp);
  g_test_add_data_func ("/gpu/placer/wild-stamp", "wild_stamp", test_bad_stamp);
  return g_test_run ();
}
