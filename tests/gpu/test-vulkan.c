/* libzoetrope-vulkan on lavapipe, where any message from the validation layer fails the test. */
#include "support.h"
#include "vulkan-context.h"

#define FRAMES 12
#define THREADS 3
#define THREAD_ZONES 100 /* enough for queries to be used again */

static ZoeVulkan *vulkan;

static void
run (VkCommandBuffer commands)
{
  context_end (commands);
  context_submit (commands);
  context_wait ();
}

static VkCommandBuffer
open_queue (void)
{
  gboolean is_plain = g_getenv ("PLAIN") != NULL;

  g_assert_true (context_open (CONTEXT_TESTING | (is_plain ? CONTEXT_PLAIN : 0)));
  VkCommandBuffer commands = context_begin (context_new_commands ());
  context.info.setup_commands = is_plain ? commands : NULL;
  g_assert_nonnull (vulkan = zoe_vulkan_new (&context.info));
  run (commands);
  zoe_frame ();
  return commands;
}

static void
close_queue (void)
{
  zoe_vulkan_free (vulkan);
  context_close ();
}

static void
record_scene (VkCommandBuffer commands)
{
  ZOE_VULKAN_ZONE (vulkan, commands, "Scene");
  zoe_vulkan_begin (vulkan, commands, "Fill");
  context_work (commands);
  zoe_vulkan_end (vulkan, commands);
}

/* Collection comes inside a zone of its own command buffer, and some buffers are never submitted. */
TEST_SCENARIO (frames)
{
  VkCommandBuffer commands = open_queue (), spare = context_new_commands ();

  for (int i = 0; i < FRAMES; i++) {
    record_scene (context_begin (i % 2 == 0 ? spare : commands));
    context_end (i % 2 == 0 ? spare : commands);
    zoe_vulkan_discard (vulkan, spare);

    zoe_vulkan_begin_named (vulkan, context_begin (commands), zoe_name ("Scene"));
    zoe_vulkan_collect (vulkan, commands);
    zoe_vulkan_begin (vulkan, commands, "Fill");
    context_work (commands);
    zoe_vulkan_end (vulkan, commands);
    zoe_vulkan_end (vulkan, commands);
    run (commands);
    zoe_frame ();
  }
  zoe_vulkan_collect (vulkan, NULL);
  close_queue ();
}

TEST_SCENARIO (reusable)
{
  VkCommandBuffer commands = open_queue ();

  for (int i = 0; i < FRAMES; i++) {
    if (i % 4 == 0) {
      zoe_vulkan_make_reusable (vulkan, context_begin (commands), 2);
      record_scene (commands);
      context_end (commands);
    }
    zoe_vulkan_will_submit (vulkan, commands);
    context_submit (commands);
    context_wait ();
    if (i % 3 == 0)
      zoe_vulkan_collect (vulkan, NULL);
    zoe_frame ();
  }
  close_queue ();
}

/* Each frame waits for the queue, so its zones must lie inside it. */
static void
check_scenes (const char *scenario, const char *setting)
{
  g_autoptr (ZoeCapture) capture = test_record (scenario, TEST_LIST (setting));
  g_autoptr (GArray) zones = test_list_zones (capture, test_find_track (capture, "Queue"));

  g_assert_cmpuint (zones->len, ==, (gsize) 2 * FRAMES);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 0);
  g_assert_cmpint (capture->gpu_alignment < 0, ==, setting != NULL);
  for (gsize frame = 0; frame < FRAMES; frame++) {
    const TestZone *scene = test_zone (zones, 2 * frame), *fill = scene + 1;

    g_assert_cmpstr (scene->name, ==, "Scene");
    g_assert_cmpstr (fill->name, ==, "Fill");
    g_assert_cmpuint (fill->depth, ==, 1);
    g_assert_cmpint (fill->end, >, fill->start);
    g_assert_cmpint (scene->value, >=, 0);
    g_assert_cmpint (zoe_capture_get_gpu_time (capture, frame), ==, scene->end - scene->start);
    if (setting == NULL)
      g_assert_cmpint (scene->end, <=, capture->frames[frame].end + capture->gpu_alignment);
  }
}

static void
test_scenes (gconstpointer scenario)
{
  check_scenes (scenario, NULL);
  check_scenes (scenario, "PLAIN=1");
}

static gpointer
record_many (gpointer commands)
{
  zoe_set_thread_name ("Worker");
  context_begin (commands);
  for (int i = 0; i < THREAD_ZONES; i++) {
    ZOE_VULKAN_ZONE (vulkan, commands, "Outer");
    ZOE_VULKAN_ZONE (vulkan, commands, "Inner");
    if (i == THREAD_ZONES / 2)
      g_usleep (1000); /* so that a collection finds zones open */
  }
  context_end (commands);
  return NULL;
}

TEST_SCENARIO (threads)
{
  VkCommandBuffer buffers[THREADS] = { open_queue () };
  GThread *threads[THREADS];

  for (int i = 1; i < THREADS; i++)
    buffers[i] = context_new_commands ();
  for (int frame = 0; frame < FRAMES; frame++) {
    for (int i = 0; i < THREADS; i++)
      threads[i] = g_thread_new ("worker", record_many, buffers[i]);
    for (int i = THREADS - 1; i >= 0; i--) {
      zoe_vulkan_collect (vulkan, NULL);
      g_thread_join (threads[i]);
      context_submit (buffers[i]);
    }
    zoe_vulkan_collect (vulkan, NULL);
    context_wait ();
    zoe_frame ();
  }
  close_queue ();
}

static void
test_threads (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("threads", NULL);
  g_autoptr (GArray) zones = test_list_zones (capture, test_find_track (capture, "Queue"));

  g_assert_cmpuint (zones->len, ==, (gsize) 2 * FRAMES * THREADS * THREAD_ZONES);
  for (const TestZone *zone = test_zone (zones, 0); zone < test_zone (zones, zones->len); zone++) {
    g_assert_cmpstr (zone->name, ==, zone->depth == 0 ? "Outer" : "Inner");
    g_assert_cmpstr (zone->details, ==, "source=Worker");
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/gpu/lavapipe/frames", "frames", test_scenes);
  g_test_add_data_func ("/gpu/lavapipe/reusable", "reusable", test_scenes);
  g_test_add_func ("/gpu/lavapipe/threads", test_threads);
  return g_test_run ();
}
