/* A live stream, its saved file and its Chrome trace give the same figures. */
#include "cli.h"

#include "report/stats.h"
#include "report/tree.h"

TEST_SCENARIO (frames)
{
  ZOE_ZONE ("main");

  test_scenario_pause ();
  for (int frame = 0; frame < 40; frame++) {
    zoe_frame ();
    ZOE_ZONE ("Update");
    for (int i = 0; i < 1000; i++) {
      ZOE_ZONE ("Job");
      zoe_begin (i % 3 == 0 ? "Job" : "Step");
      zoe_end (NULL);
    }
    zoe_flush ();
  }
}

static void
test_same_figures (void)
{
  g_autofree char *address = NULL, *saved = test_path ("run.zoe"), *trace = test_path ("run.json");
  g_autoptr (TestChild) program = test_scenario_start_listening ("frames", &address);
  g_autoptr (ZoeSession) session = zoe_session_new ();

  g_assert_true (zoe_session_connect (session, address, NULL, NULL));
  test_child_resume (program);
  g_assert_true (zoe_session_receive (session, NULL, NULL));
  test_child_succeed (program);
  g_assert_true (zoe_session_save (session, saved, NULL, NULL));
  test_child_free (run_successfully (CLI ("export", saved, "-o", trace)));

  g_autoptr (ZoeCapture) live = test_session_capture (session);
  g_autoptr (ZoeStats) stats = zoe_stats_new (live, NULL, NULL, NULL, NULL);
  g_autoptr (ZoeTree) tree = zoe_tree_new (live, NULL, NULL, NULL, NULL);
  g_autofree char *names = zoe_stats_print (stats, ZOE_REPORT_CSV);
  g_autofree char *rows = zoe_tree_print (tree, ZOE_REPORT_CSV, 1, 0);
  test_assert_contains (names, "\nStep,cpu,26640,");
  for (int i = 0; i < 2; i++) {
    g_autoptr (TestChild) by_name = run_successfully (CLI ("stats", "--csv", i == 0 ? saved : trace));
    g_autoptr (TestChild) by_path = run_successfully (CLI ("tree", "--csv", i == 0 ? saved : trace));

    g_assert_cmpstr (by_name->out, ==, names);
    g_assert_cmpstr (by_path->out, ==, rows);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/sources/same-figures", test_same_figures);
  return g_test_run ();
}
