/* Whatever a program does with its command buffers, each zone that runs arrives with its length. */
#include "mock-vulkan.h"

static ZoeVulkan *vulkan;

/* Each zone is named after its length. Returns how many there are, and adds to `length`. */
static guint
record_random_zones (GRand *random, VkCommandBuffer commands, int depth, gint64 *length)
{
  guint count = 0;

  for (int left = g_rand_int_range (random, 0, 4 - depth); left > 0; left--) {
    gint64 own = g_rand_int_range (random, 50, 100) * (100 * US >> 3 * depth), inside = 0;
    g_autofree char *name = g_strdup_printf ("%" G_GINT64_FORMAT, own);
    guint views = (guint) g_rand_int_range (random, 1, 7);

    zoe_vulkan_set_view_count (vulkan, commands, mock.views = views);
    zoe_vulkan_begin (vulkan, commands, name);
    if (g_rand_int_range (random, 0, 8) == 0)
      zoe_vulkan_collect (vulkan, NULL);
    count += 1 + record_random_zones (random, commands, depth + 1, &inside);
    mock_work (commands, own - inside);
    mock.views = views;
    zoe_vulkan_end (vulkan, commands);
    *length += own;
  }
  return count;
}

/* Trees with any view count, run in any order or discarded, and collected while they are being recorded. */
TEST_SCENARIO (random)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  gint64 count = 0, length = 0;

  mock.has_no_host_reset = *g_getenv ("HOST_RESET") == '0';
  vulkan = mock_vulkan_open ();
  for (guint i = 0; i < 4000; i++) {
    VkCommandBuffer commands = mock_begin (1 + i % 1000);

    zoe_vulkan_collect (vulkan, commands);
    guint zones = record_random_zones (random, commands, 0, &length);
    if (g_rand_int_range (random, 0, 5) == 0) {
      zoe_vulkan_discard (vulkan, commands);
    } else {
      mock_submit (commands, g_rand_int_range (random, 0, 100) * MS);
      count += zones;
    }
    if (i % 4 == 0)
      fake_next_frame ();
  }
  fake_pass_time (SECOND);
  mock_vulkan_close (vulkan);
  test_scenario_tell (count);
}

static void
test_random (gconstpointer setting)
{
  g_autofree char *path = test_path ("random.zoe");
  g_autoptr (TestChild) child = test_scenario_start_recording ("random", path, TEST_LIST (setting));
  gint64 count = test_child_read_number (child);

  test_child_succeed (child);
  g_autoptr (ZoeCapture) capture = test_load (path);
  g_autoptr (GArray) zones = test_list_zones (capture, test_find_track (capture, "Queue"));
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 0);
  g_assert_cmpint (zones->len, ==, count);
  for (const TestZone *zone = test_zone (zones, 0); zone < test_zone (zones, zones->len); zone++)
    assert_near (zone->end - zone->start, g_ascii_strtoll (zone->name, NULL, 10), MOCK_TICK);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/gpu/vulkan/random/host-reset", "HOST_RESET=1", test_random);
  g_test_add_data_func ("/gpu/vulkan/random/recorded-reset", "HOST_RESET=0", test_random);
  return g_test_run ();
}
