/* The sample is never recorded again: every later version must read these same bytes. */
#include "fixtures.h"

static void
test_contents (void)
{
  g_autoptr (ZoeCapture) capture = test_load (sample_path ());
  g_autofree char *text = test_describe (capture);

  g_assert_cmpstr (text, ==,
                   "thread Main\n"
                   "  0.0 Update 1001000000..1007000000\n"
                   "  0.1 Cull 1002000000..1003000000\n"
                   "  0.0 Update 1011000000..1017000000\n"
                   "  0.1 Cull 1012000000..1015000000\n"
                   "  marker Level loaded at 1008000000\n"

                   "thread Worker\n"
                   "  0.0 Job 1001000000..1004000000\n"
                   "  0.0 Sleep! 1021000000..1021000000\n"
                   "  1.0 Upload 1003000000..1005000000\n"
                   "queue GPU\n"
                   "  0.0 Render 1004000000..1008000000\n"
                   "  0.1 Shadows 1004000000..1005000000\n"
                   "  0.1 Shading 1006000000..1008000000\n"
                   "  0.0 Render 1014000000..1018000000\n"
                   "  0.1 Shadows 1014000000..1015000000\n"
                   "  0.1 Shading 1016000000..1018000000\n"
                   "shared sample\n"
                   "  counter Bodies = 100 at 1001000000\n"
                   "  counter Bodies += 100.5 at 1011000000\n"
                   "frame 0 1000000000..1010000000\n"
                   "frame 1 1010000000..1020000000\n");
  g_assert_true (capture->complete);
  g_assert_cmpstr (capture->processes[0].name, ==, "sample");
  g_assert_cmpint (capture->span.start, ==, 1000 * MS);
  g_assert_cmpint (capture->span.end, ==, 1021 * MS);
  g_assert_cmpuint (capture->totals.zones, ==, 13);
  g_assert_cmpuint (capture->totals.gpu_zones, ==, 6);
  g_assert_cmpint (capture->gpu_alignment, ==, 2000);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 0), ==, 4 * MS);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 1), ==, 4 * MS);
}

/* A real recording with every kind of event. The text beside it lists what it held when it was made. */
static void
test_every_kind (void)
{
  g_autoptr (ZoeCapture) capture =
      test_load (g_test_get_filename (G_TEST_DIST, "samples", "format-1.0-every-kind.zoe", NULL));
  g_autoptr (GBytes) expected =
      test_read_file (g_test_get_filename (G_TEST_DIST, "samples", "format-1.0-every-kind.txt", NULL));
  g_autofree char *text = test_describe (capture);

  g_assert_cmpstr (text, ==, g_bytes_get_data (expected, NULL));
  g_assert_true (capture->complete);
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_INFO, "scene"), ==, "Cave");
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_UNIT, "Memory"), ==, "bytes");
  g_assert_cmpstr (capture->frame_sets->name, ==, "Physics");
  g_assert_cmpstr (capture->sites[test_find_track (capture, "Worker")->group].name, ==, "Pool");
  g_assert_cmpint (zoe_capture_get_busy_time (capture, 0), <, capture->frames->end - capture->frames->start);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 0), ==, 3000);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/sample/contents", test_contents);
  g_test_add_func ("/sample/every-kind", test_every_kind);
  return g_test_run ();
}
