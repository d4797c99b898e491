/* A zone for every call. See tracing.py. */
#include "scenario.h"

static const OutlineCase outlines[] = {
  { "tracing.calls", "MainThread", "branch(leaf leaf) Table.__getitem__ branch(fail)" },
  { "tracing.switching", "MainThread", "leaf branch(leaf) branch(leaf leaf)" },
  { "tracing.suspensions", "MainThread", "count(Held) count(leaf) count(leaf) run_out(wait wait(leaf))" },
  { "tracing.with_marks", "MainThread", "marked(Block(leaf)) Named(named) Named(named)" },
  { "tracing.with_c_zones", "MainThread", "through_c(Native(leaf) Native)" },
  { "tracing.running_thread", "Early", "branch(leaf)" },
  { "tracing.other_profiler", "MainThread", "branch(leaf) leaf" },
};

static void
test_later_threads (void)
{
  g_autoptr (ZoeCapture) capture = scenario_record ("tracing.later_threads");
  g_autofree char *outline = test_outline (capture, test_find_track (capture, "Late"));

  g_assert_true (g_str_has_prefix (outline, "Thread._bootstrap("));
  test_assert_contains (outline, "Thread.run(leaf)");
  test_assert_outline (capture, "Native thread", "Native(leaf) Native(leaf)");
}

static void
test_forking (void)
{
  g_autofree char *pattern = test_path ("%p.zoe");
  g_autoptr (TestChild) parent = scenario_start ("tracing.forking", pattern);
  g_autofree char *parent_name = g_strdup_printf ("%d.zoe", parent->pid);
  g_autofree char *child_name = g_strdup_printf ("%" G_GINT64_FORMAT ".zoe", test_child_read_number (parent));
  g_autofree char *parent_path = test_path (parent_name), *child_path = test_path (child_name);

  test_child_succeed (parent);
  g_autoptr (ZoeCapture) of_parent = test_load (parent_path);
  g_autoptr (ZoeCapture) of_child = test_load (child_path);
  test_assert_outline (of_parent, "MainThread", "fork_and_wait leaf");
  g_assert_cmpuint (test_count_zones (of_child, "marked"), ==, 1);
  g_assert_null (of_child->notices[0]);
}

static void
test_switching_under_load (void)
{
  g_autoptr (ZoeCapture) capture = scenario_record ("tracing.switching_under_load");

  g_assert_cmpuint (test_count_zones (capture, "marked"), ==, 12000);
  g_assert_cmpuint (test_count_zones (capture, "Block"), ==, 12000);
  g_assert_cmpuint (test_count_zones (capture, "branch"), >, 0);
  g_assert_cmpuint (test_count_zones (capture, "branch"), <, 12000);
}

static void
test_deep_recursion (void)
{
  g_autoptr (ZoeCapture) capture = scenario_record ("tracing.deep_recursion");
  g_assert_cmpuint (test_count_zones (capture, "descend"), ==, 100000);
}

/* Each function is freed before the next is made, and so tends to leave its address to it. */
static void
test_freed_code (void)
{
  g_autoptr (ZoeCapture) capture = scenario_record ("tracing.freed_code");
  g_autoptr (GString) expected = g_string_new (NULL);

  for (int i = 0; i < 5000; i++)
    g_string_append_printf (expected, "%s<module> made_%d(Block %d)", i > 0 ? " " : "", i, i);
  test_assert_outline (capture, "MainThread", expected->str);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  add_outline_cases (outlines, G_N_ELEMENTS (outlines));
  g_test_add_func ("/python/tracing/later-threads", test_later_threads);
  g_test_add_func ("/python/tracing/switching-under-load", test_switching_under_load);
  g_test_add_func ("/python/tracing/deep-recursion", test_deep_recursion);
  g_test_add_func ("/python/tracing/freed-code", test_freed_code);
  g_test_add_func ("/python/tracing/forking", test_forking);
  return g_test_run ();
}
