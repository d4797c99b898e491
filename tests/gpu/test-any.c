/* libzoetrope-gpu, fed by the program in simulated time. */
#include "fake-time.h"

#include <math.h>
#include <zoetrope-gpu.h>

#define BITS 32
#define TICK 10

static guint64
ticks_at (gint64 time)
{
  return (guint64) (time / TICK) & G_MAXUINT32;
}

/* Frame 0 records two zones that overlap. Their results come frames later, and backwards. */
static void
record_overlap (ZoeGpu *gpu)
{
  const gint64 start = fake_now, times[] = { 1 * MS, 2 * MS, 3 * MS, 6 * MS, 4 * MS, 9 * MS };
  int stamps[G_N_ELEMENTS (times)];

  stamps[0] = zoe_gpu_begin (gpu, "First");
  stamps[1] = zoe_gpu_begin_named (gpu, zoe_name ("Inner"));
  stamps[2] = zoe_gpu_end (gpu);
  stamps[3] = zoe_gpu_end (gpu);
  stamps[4] = zoe_gpu_begin (gpu, "Second");
  stamps[5] = zoe_gpu_end (gpu);
  for (int i = G_N_ELEMENTS (times) - 1; i >= 0; i--) {
    fake_next_frame ();
    zoe_gpu_set_stamp (gpu, stamps[i], ticks_at (start + times[i]));
    zoe_gpu_collect (gpu);
  }
}

TEST_SCENARIO (overlap)
{
  ZoeGpu *gpu = zoe_gpu_new ("Mine", BITS, TICK);

  fake_start_time ();
  if (g_getenv ("ESTIMATE") == NULL)
    zoe_gpu_calibrate (gpu, ticks_at (fake_now), fake_now, 700);
  record_overlap (gpu);
  zoe_gpu_free (gpu);
}

static void
test_overlap (gconstpointer setting)
{
  g_autoptr (ZoeCapture) capture = test_record ("overlap", TEST_LIST (setting));
  g_autoptr (GArray) zones = test_list_zones (capture, test_find_track (capture, "Mine"));
  const gint64 first = capture->frames[0].start + (setting == NULL ? 1 * MS : 0);

  g_assert_cmpuint (zones->len, ==, 3);
  g_assert_cmpint (test_zone (zones, 0)->start, ==, first);
  g_assert_cmpint (test_zone (zones, 1)->start, ==, first + 1 * MS);
  g_assert_cmpint (test_zone (zones, 2)->start, ==, first + 3 * MS);
  g_assert_cmpuint (test_zone (zones, 2)->lane, ==, 1);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 0), ==, 8 * MS);
  g_assert_cmpint (capture->gpu_alignment, ==, setting == NULL ? 700 : -1);
}

TEST_SCENARIO (bad_input)
{
  ZoeGpu *gpu = zoe_gpu_new (NULL, BITS, TICK);

  g_assert_null (zoe_gpu_new ("No bits", 0, 1));
  g_assert_null (zoe_gpu_new ("Too many", 65, 1));
  g_assert_null (zoe_gpu_new ("No length", 64, 0));
  g_assert_null (zoe_gpu_new ("Not a number", 64, NAN));
  g_assert_cmpint (zoe_gpu_begin (NULL, "No track"), ==, -1);

  fake_start_time ();
  zoe_gpu_calibrate (gpu, 1, G_MININT64, 1);
  zoe_gpu_calibrate (gpu, 1, fake_now, G_MAXINT64);
  zoe_gpu_set_stamp (gpu, -1, 1);
  zoe_gpu_set_stamp (gpu, ZOE_GPU_STAMP_COUNT, 1);
  zoe_gpu_set_frame (gpu, 1000);
  zoe_gpu_set_stamp (gpu, zoe_gpu_begin (gpu, "Failed"), 0);
  zoe_gpu_set_stamp (gpu, zoe_gpu_end (gpu), 0);
  zoe_gpu_collect (gpu);
  zoe_gpu_set_stamp (gpu, zoe_gpu_begin (gpu, "Disturbed"), 1);
  zoe_gpu_set_stamp (gpu, zoe_gpu_end (gpu), 1);
  zoe_gpu_report_disjoint (gpu);
  zoe_gpu_collect (gpu);
  record_overlap (gpu);
  zoe_gpu_free (gpu);
}

static void
test_bad_input (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("bad_input", NULL);
  g_autoptr (GArray) zones = test_list_zones (capture, test_find_track (capture, "GPU"));

  g_assert_cmpuint (zones->len, ==, 3);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 2);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/gpu/any/overlap", NULL, test_overlap);
  g_test_add_data_func ("/gpu/any/estimate", "ESTIMATE=1", test_overlap);
  g_test_add_func ("/gpu/any/bad-input", test_bad_input);
  return g_test_run ();
}
