/* What `record` does besides saving: its summary, reports, allocations, and waiting for a daemon. */
#include "cli.h"
#include "sanitizers.h"

#include <signal.h>

TEST_SCENARIO (two_frames)
{
  zoe_frame_at (0);
  zoe_zone_at ("Work", MS, 3 * MS);
  zoe_frame_at (10 * MS);
  zoe_zone_at ("Work", 11 * MS, 15 * MS);
  zoe_frame_at (40 * MS);
}

static void
test_summary (void)
{
  g_autofree char *path = test_path ("run.zoe");
  g_autoptr (TestChild) cli = run_successfully (CLI ("record", "-o", path, "--", SCENARIO ("two_frames")));

  test_assert_contains (
      cli->err, "Recorded 2 zones and 2 frames in 0.040 s. Frame time: mean 20.00 ms, slowest 30.00 ms.");
  test_assert_contains (cli->err, path);
  g_assert_cmpstr (cli->out, ==, "");
}

static void
test_report (void)
{
  g_autofree char *path = test_path ("run.zoe");
  g_autoptr (TestChild) both =
      run_successfully (CLI ("record", "-o", path, "--report", "tree", "--", SCENARIO ("two_frames")));
  g_autoptr (TestChild) later = run_successfully (CLI ("tree", path));
  g_autoptr (TestChild) alone =
      run_successfully (CLI ("record", "--report", "totals", "--", SCENARIO ("two_frames")));
  g_autoptr (GDir) cache = g_dir_open (g_get_user_cache_dir (), 0, NULL);

  test_assert_contains (both->out, "Work");
  g_assert_cmpstr (both->out, ==, later->out);
  test_assert_contains (alone->out, "6.000 ms Work");
  for (const char *entry; (entry = g_dir_read_name (cache)) != NULL;)
    g_assert_false (g_str_has_prefix (entry, "zoetrope-"));

  assert_fails (CLI ("record", "--report", "forest", "--", "echo", "started"), "forest");
  assert_fails (CLI ("record", "--report", "tree --leaves", "--", "echo", "started"), "--leaves");
}

TEST_SCENARIO (allocates)
{
  ZOE_ZONE ("Load");
  g_free (g_malloc (12345));
}

static void
test_allocations (void)
{
  if (skip_if_sanitized ())
    return;

  g_autofree char *path = test_path ("run.zoe");
  test_child_free (
      run_successfully (CLI ("record", "--allocations", "-o", path, "--", SCENARIO ("allocates"))));

  g_autoptr (ZoeCapture) capture = test_load (path);
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);
  test_assert_contains (test_zone (zones, 0)->details, "allocations=1 ");
}

/* It lets go of all that a daemon does, and records only once its parent is long gone. */
TEST_SCENARIO (becomes_daemon)
{
  pid_t parent = getpid ();

  zoe_set_label ("Daemon");
  if (fork () != 0)
    return;

  setsid ();
  closefrom (0);
  while (kill (parent, 0) == 0)
    g_usleep (10000);
  g_usleep (300000);
  ZOE_ZONE ("Serve");
}

static void
test_daemon (void)
{
  if (skip_if_sanitized ())
    return;

  g_autofree char *path = test_path ("run.zoe");
  test_child_free (run_successfully (CLI ("record", "-o", path, "--", SCENARIO ("becomes_daemon"))));

  g_autoptr (ZoeCapture) capture = test_load (path);
  g_assert_cmpuint (test_count_zones (capture, "Serve"), ==, 1);
  g_assert_cmpstr (
      zoe_capture_find_fact (capture, capture->tracks[0]->process, ZOE_FACT_INFO, ZOE_INFO_LABEL), ==,
      "Daemon");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/record/summary", test_summary);
  g_test_add_func ("/record/report", test_report);
  g_test_add_func ("/record/allocations", test_allocations);
  g_test_add_func ("/record/daemon", test_daemon);
  return g_test_run ();
}
