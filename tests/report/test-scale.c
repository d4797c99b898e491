/* Shapes on which anything quadratic, or recursive, would not finish. */
#include "support.h"

#include "report/frame-report.h"
#include "report/frame-times.h"
#include "report/stats.h"
#include "report/tree.h"

#define MANY 100000

static ZoeCapture *
compose_chain (guint names)
{
  ZoeComposer *composer = test_compose ();

  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, 0, 0);
  for (guint i = 0; i < MANY; i++) {
    g_autofree char *name = g_strdup_printf ("%u", i % names);
    zoe_composer_begin (composer, test_site (name), i);
  }
  for (guint i = 0; i < MANY; i++)
    zoe_composer_end (composer, MANY + i, 0, ZOE_NO_DETAILS);
  return test_compose_capture ();
}

static void
test_deep (gconstpointer data)
{
  guint names = GPOINTER_TO_UINT (data);
  g_autoptr (ZoeCapture) capture = compose_chain (names);
  g_autoptr (ZoeStats) stats = zoe_stats_new (capture, NULL, NULL, NULL, NULL);
  g_autoptr (ZoeTree) tree = zoe_tree_new (capture, NULL, NULL, NULL, NULL);
  g_autoptr (ZoeTree) folded =
      zoe_tree_new (capture, NULL, &(ZoeTreeOptions){ .fold_recursion = TRUE }, NULL, NULL);
  g_autoptr (ZoeTree) inverted =
      zoe_tree_new (capture, &(ZoeScope){ ZOE_RANGE_ALL, .name = names > 2 ? "99999" : "1" },
                    &(ZoeTreeOptions){ .inverted = TRUE }, NULL, NULL);
  g_autoptr (ZoeFrameReport) report = zoe_frame_report_new (capture, &ZOE_REPORT_DEFAULTS, NULL, NULL);
  g_autofree char *stacks = zoe_tree_print_stacks (tree);

  g_assert_cmpuint (stats->n_rows, ==, names);
  g_assert_cmpint (stats->rows[0].total, ==, 2 * MANY - 1);
  g_assert_cmpuint (tree->n_nodes, ==, MANY + 1);
  g_assert_cmpuint (folded->n_nodes, ==, 1 + names + (names < MANY));
  g_assert_cmpint (folded->nodes[1].total, ==, 2 * MANY - 1);
  g_assert_cmpuint (inverted->nodes[0].calls, ==, MANY / names);
  g_assert_cmpfloat (report->cpu.total.children[0].percent, ==, 100);
  g_assert_true (g_str_has_suffix (stacks, " 198001\n"));
}

static void
test_threads_and_frames (void)
{
  const guint threads = 1000, count = 1000000;
  ZoeComposer *composer = test_compose ();
  g_autofree ZoeFrame *frames = g_new (ZoeFrame, count);
  guint32 job = test_site ("Job");

  for (gint64 i = 0; i < count; i++)
    frames[i] = (ZoeFrame){ 10 * i, 10 * i + 10, (guint64) i };
  zoe_composer_add_frames (composer, 0, frames, count);
  for (guint thread = 0; thread < threads; thread++) {
    zoe_composer_start_track (composer, ZOE_TRACK_CPU, thread + 1, test_site ("Worker"), 0);
    for (guint i = thread; i < count; i += 2 * threads) {
      zoe_composer_begin (composer, job, frames[i].start);
      zoe_composer_end (composer, frames[i].start + 4, 0, ZOE_NO_DETAILS);
    }
  }

  g_autoptr (ZoeCapture) capture = test_compose_capture ();
  g_autoptr (ZoeStats) stats =
      zoe_stats_new (capture, NULL, &(ZoeStatsOptions){ .per_frame = TRUE }, NULL, NULL);
  g_autoptr (ZoeTree) apart = zoe_tree_new (capture, NULL, NULL, NULL, NULL);
  g_autoptr (ZoeTree) grouped = zoe_tree_new (
      capture, &(ZoeScope){ ZOE_RANGE_ALL, .groups = (char *[]){ "Pool=W*", NULL } }, NULL, NULL, NULL);
  g_autoptr (ZoeFrameTimes) times = zoe_frame_times_new (capture, NULL, 9);

  g_assert_cmpfloat (stats->rows[0].per_frame.mean, ==, 2);
  g_assert_cmpint (stats->rows[0].per_frame.median, ==, 0);
  g_assert_cmpint (stats->rows[0].per_frame.p95, ==, 4);
  g_assert_cmpuint (apart->n_nodes, ==, 2 * (gsize) threads);
  g_assert_cmpuint (grouped->n_nodes, ==, 2);
  g_assert_cmpstr (grouped->nodes[0].name, ==, "Pool");
  g_assert_cmpuint (times->whole.over_budget, ==, count);

  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_cancellable_cancel (cancellable);
  g_assert_null (zoe_tree_new (capture, NULL, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/scale/deep-recursion", GUINT_TO_POINTER (2), test_deep);
  g_test_add_data_func ("/scale/deep-with-many-names", GUINT_TO_POINTER (MANY), test_deep);
  g_test_add_func ("/scale/threads-and-frames", test_threads_and_frames);
  return g_test_run ();
}
