/* Runs an example, which is the arguments. Each has a hundred frames, with a zone named "Work" in each. */
#include "support.h"

#define FRAMES 100

static void
test_example (gconstpointer command)
{
  g_autofree char *path = test_path ("example.zoe"), *setting = g_strconcat ("ZOETROPE_OUTPUT=", path, NULL);
  g_autoptr (TestChild) child = test_child_start (command, TEST_LIST (setting));

  test_child_succeed (child);
  g_assert_cmpstr (child->out, ==, ""); /* where the validation layer writes */

  g_autoptr (ZoeCapture) capture = test_load (path);
  g_autoptr (GArray) zones = test_list_zones (capture, test_find_track (capture, "GPU"));
  g_assert_cmpuint (zones->len, ==, FRAMES);
  g_assert_cmpuint (test_count_zones (capture, "Work"), ==, FRAMES);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 0);
  for (gsize frame = 0; frame < FRAMES; frame++)
    g_assert_cmpint (zoe_capture_get_gpu_time (capture, frame), >=, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_assert_cmpint (argc, >, 1);
  g_test_add_data_func ("/gpu/example", argv + 1, test_example);
  return g_test_run ();
}
