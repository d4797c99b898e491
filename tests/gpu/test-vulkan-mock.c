/* libzoetrope-vulkan on a device that does what lavapipe will not. */
#include "mock-vulkan.h"

#define WAIT (2 * MS)
#define POOL_BLOCKS ((guint) 1024)
#define BLOCK_ZONES 16
#define BUSY_FRAMES 100
#define BUSY_ZONES 1000

static ZoeVulkan *vulkan;

/* Every frame's differs, so a stale result or the wrong frame shows. */
static gint64
length_of (gint64 frame)
{
  return 3 * MS + frame % 100 * 10 * US;
}

static VkCommandBuffer
record_zone (VkCommandBuffer commands, const char *name, gint64 length)
{
  zoe_vulkan_begin (vulkan, commands, name);
  mock_work (commands, length);
  zoe_vulkan_end (vulkan, commands);
  return commands;
}

static void
usual_frames (guint count, gint64 wait)
{
  for (guint i = 0; i < count; i++) {
    gint64 frame = zoe_get_frame_index ();
    VkCommandBuffer commands = mock_begin (1 + frame % 8);

    zoe_vulkan_collect (vulkan, commands);
    mock_submit (record_zone (commands, "Pass", length_of (frame)), wait);
    fake_next_frame ();
  }
}

static void
check_frames (const ZoeCapture *capture, gsize first, gsize end)
{
  for (gsize frame = first; frame < end; frame++)
    assert_near (zoe_capture_get_gpu_time (capture, frame), length_of ((gint64) frame), MOCK_TICK);
}

static void
check_waits (const ZoeCapture *capture, guint count, gint64 wait)
{
  g_autoptr (GArray) zones = test_list_zones (capture, test_find_track (capture, "Queue"));

  g_assert_cmpuint (zones->len, ==, count);
  for (guint i = 0; i < zones->len; i++)
    assert_near (test_zone (zones, i)->value, wait, MOCK_TICK);
  check_frames (capture, 0, count);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 0);
}

/* Long enough to use the pool twice over, with resets that run frames after they are recorded. */
static void
record_long_run (void)
{
  vulkan = mock_vulkan_open ();
  usual_frames (2 * POOL_BLOCKS, 3 * FAKE_FRAME);
  fake_pass_time (SECOND);
  mock_vulkan_close (vulkan);
}

TEST_SCENARIO (wrap)
{
  mock.bits = 36;
  record_long_run ();
}

TEST_SCENARIO (recorded_resets)
{
  mock.has_no_host_reset = mock.has_no_monotonic_domain = TRUE;
  record_long_run ();
}

TEST_SCENARIO (no_calibration)
{
  mock.has_no_calibration = TRUE;
  mock.bits = 36;
  record_long_run ();
}

static void
test_long_run (gconstpointer scenario)
{
  g_autoptr (ZoeCapture) capture = test_record (scenario, NULL);
  gboolean is_estimate = g_str_equal (scenario, "no_calibration");

  check_waits (capture, 2 * POOL_BLOCKS, is_estimate ? 0 : 3 * FAKE_FRAME);
  g_assert_cmpint (capture->gpu_alignment, ==,
                   is_estimate                      ? -1
                   : g_str_equal (scenario, "wrap") ? 5 * US
                                                    : 1);
}

TEST_SCENARIO (overlap)
{
  vulkan = mock_vulkan_open ();
  mock_submit (record_zone (mock_begin (1), "Recorded first", 40 * MS), 3 * MS);
  mock_submit (record_zone (mock_begin (2), "Runs first", 4 * MS), 1 * MS);
  for (int i = 0; i < 3; i++) {
    fake_next_frame ();
    zoe_vulkan_collect (vulkan, NULL);
  }
  mock_vulkan_close (vulkan);
}

static void
test_overlap (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("overlap", NULL);
  g_autoptr (GArray) zones = test_list_zones (capture, test_find_track (capture, "Queue"));

  g_assert_cmpuint (zones->len, ==, 2);
  for (guint i = 0; i < zones->len; i++) {
    const TestZone *zone = test_zone (zones, i);
    gboolean is_long = g_str_equal (zone->name, "Recorded first");

    g_assert_cmpint (zone->start - capture->frames[0].start, ==, is_long ? 3 * MS : 1 * MS);
    g_assert_cmpint (zone->end - zone->start, ==, is_long ? 40 * MS : 4 * MS);
  }
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 0), ==, 42 * MS);
}

/* Each frame records a buffer, with a reset in it, and then records over it without a word. */
TEST_SCENARIO (recorded_over)
{
  mock.has_no_host_reset = TRUE;
  vulkan = mock_vulkan_open ();
  for (guint i = 0; i < 2 * POOL_BLOCKS; i++) {
    VkCommandBuffer commands = mock_begin (1 + i % 8);

    zoe_vulkan_collect (vulkan, i % 2 == 0 ? commands : NULL);
    record_zone (commands, "Never", MS);
    fake_pass_time (MS);
    usual_frames (1, WAIT);
  }
  zoe_vulkan_collect (vulkan, NULL);
  mock_vulkan_close (vulkan);
}

static void
test_recorded_over (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("recorded_over", NULL);
  check_waits (capture, 2 * POOL_BLOCKS, WAIT);
}

/* The mock fails if the late buffer writes a query that has been handed on. */
TEST_SCENARIO (submitted_late)
{
  vulkan = mock_vulkan_open ();
  VkCommandBuffer late = record_zone (mock_begin (100), "Late", MS), unclosed = mock_begin (101);

  zoe_vulkan_begin (vulkan, unclosed, "Never closed");
  usual_frames (POOL_BLOCKS, WAIT);
  mock_submit (late, WAIT);
  mock_submit (unclosed, WAIT);
  usual_frames (10, WAIT);
  mock_vulkan_close (vulkan);
}

static void
test_submitted_late (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("submitted_late", NULL);

  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 0), ==, ZOE_GPU_INCOMPLETE);
  check_frames (capture, 1, POOL_BLOCKS + 10);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 2);
}

/* Each run starts a frame late, so a collection sees the run before it as available. */
TEST_SCENARIO (reusable)
{
  zoe_set_gpu_enabled (false);
  vulkan = mock_vulkan_open ();
  VkCommandBuffer commands = mock_begin (1);

  zoe_vulkan_make_reusable (vulkan, commands, 1);
  for (int i = 0; i < BLOCK_ZONES + 1; i++) {
    ZOE_VULKAN_ZONE (vulkan, commands, "Baked");
    mock_work (commands, 100 * US);
  }
  zoe_set_gpu_enabled (true);
  for (int run = 0; run < 5; run++) {
    zoe_vulkan_will_submit (vulkan, commands);
    mock_submit (commands, FAKE_FRAME + WAIT);
    fake_next_frame ();
    zoe_vulkan_collect (vulkan, NULL);
    fake_next_frame ();
  }
  zoe_vulkan_discard (vulkan, commands);
  mock_vulkan_close (vulkan);
}

static void
test_reusable (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("reusable", NULL);
  g_autoptr (GArray) zones = test_list_zones (capture, test_find_track (capture, "Queue"));

  g_assert_cmpuint (zones->len, ==, (gsize) 5 * BLOCK_ZONES);
  for (gsize i = 0; i < zones->len; i++) {
    g_assert_cmpint (test_zone (zones, i)->value, ==,
                     FAKE_FRAME + WAIT + (gint64) (i % BLOCK_ZONES) * 100 * US);
    g_assert_cmpint (test_zone (zones, i)->start - test_zone (zones, i)->value, ==,
                     capture->frames[i / BLOCK_ZONES * 2].start);
  }
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 5);
}

TEST_SCENARIO (full_pool)
{
  vulkan = mock_vulkan_open ();
  VkCommandBuffer commands = mock_begin (100);

  for (guint i = 0; i < POOL_BLOCKS * BLOCK_ZONES; i++)
    record_zone (commands, "Filler", 400);
  zoe_vulkan_begin (vulkan, commands, "Dropped");
  record_zone (commands, "Dropped", 400);
  zoe_vulkan_end (vulkan, commands);
  mock_submit (commands, WAIT);
  for (int i = 0; i < 3; i++) {
    fake_next_frame ();
    zoe_vulkan_collect (vulkan, NULL);
  }
  usual_frames (5, WAIT);
  mock_vulkan_close (vulkan);
}

static void
test_full_pool (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("full_pool", NULL);

  g_assert_cmpuint (test_count_zones (capture, "Filler"), ==, (gsize) POOL_BLOCKS * BLOCK_ZONES);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 2);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 0), ==, ZOE_GPU_INCOMPLETE);
  check_frames (capture, 3, 8);
}

/* The device runs three frames behind. A frame takes a few calls, and its queries are read about once. */
TEST_SCENARIO (busy_frames)
{
  mock.has_no_host_reset = *g_getenv ("HOST_RESET") == '0';
  vulkan = mock_vulkan_open ();
  for (guint frame = 0; frame < BUSY_FRAMES; frame++) {
    VkCommandBuffer commands = mock_begin (1 + frame % 8);

    zoe_vulkan_collect (vulkan, commands);
    for (guint i = 0; i < BUSY_ZONES; i++)
      record_zone (commands, "Draw", 4 * US);
    mock_submit (commands, 3 * FAKE_FRAME);
    fake_next_frame ();
  }
  g_assert_cmpuint (mock.reads, <, (guint64) 10 * BUSY_FRAMES);
  g_assert_cmpuint (mock.resets, <, (guint64) 3 * BUSY_FRAMES);
  g_assert_cmpuint (mock.queries_read, <, 5 * BUSY_FRAMES * BUSY_ZONES / 2);
  fake_pass_time (SECOND);
  mock_vulkan_close (vulkan);
}

static void
test_busy_frames (gconstpointer setting)
{
  g_autoptr (ZoeCapture) capture = test_record ("busy_frames", TEST_LIST (setting));

  g_assert_cmpuint (capture->totals.gpu_zones, ==, (gsize) BUSY_FRAMES * BUSY_ZONES);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 0);
}

/* The buffer is recorded three times between two collections, and only the second recording runs. */
TEST_SCENARIO (ran_in_between)
{
  vulkan = mock_vulkan_open ();
  record_zone (mock_begin (1), "Never", MS);
  fake_pass_time (US);
  mock_submit (record_zone (mock_begin (1), "Ran", MS), 0);
  fake_pass_time (WAIT);
  record_zone (mock_begin (1), "Never", MS);
  fake_next_frame ();
  usual_frames (12, WAIT);
  mock_vulkan_close (vulkan);
}

static void
test_ran_in_between (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("ran_in_between", NULL);

  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 0), ==, MS);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 0);
}

TEST_SCENARIO (lost_device)
{
  vulkan = mock_vulkan_open ();
  usual_frames (4, WAIT);
  mock.is_lost = TRUE;
  usual_frames (3, WAIT);
  mock_vulkan_close (vulkan);
}

static void
test_lost_device (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("lost_device", NULL);

  check_frames (capture, 0, 3);
  for (gsize frame = 3; frame < 7; frame++)
    g_assert_cmpint (zoe_capture_get_gpu_time (capture, frame), ==, ZOE_GPU_INCOMPLETE);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 4);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/gpu/vulkan/wrap", "wrap", test_long_run);
  g_test_add_data_func ("/gpu/vulkan/recorded-resets", "recorded_resets", test_long_run);
  g_test_add_data_func ("/gpu/vulkan/no-calibration", "no_calibration", test_long_run);
  g_test_add_func ("/gpu/vulkan/overlap", test_overlap);
  g_test_add_func ("/gpu/vulkan/recorded-over", test_recorded_over);
  g_test_add_func ("/gpu/vulkan/submitted-late", test_submitted_late);
  g_test_add_func ("/gpu/vulkan/reusable", test_reusable);
  g_test_add_func ("/gpu/vulkan/full-pool", test_full_pool);
  g_test_add_data_func ("/gpu/vulkan/busy-frames/host-reset", "HOST_RESET=1", test_busy_frames);
  g_test_add_data_func ("/gpu/vulkan/busy-frames/recorded-reset", "HOST_RESET=0", test_busy_frames);
  g_test_add_func ("/gpu/vulkan/ran-in-between", test_ran_in_between);
  g_test_add_func ("/gpu/vulkan/lost-device", test_lost_device);
  return g_test_run ();
}
