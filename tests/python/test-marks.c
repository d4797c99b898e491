/* Zones that a Python program marks itself, and its other events. See marks.py and decorators.py. */
#include "scenario.h"

static const OutlineCase outlines[] = {
  { "marks.nesting", "MainThread", "Outer(A B A Raises)" },
  { "marks.shared_zone", "Worker", "Shared" },
  { "marks.with_c_zones", "MainThread", "Python(Native(Back))" },
  { "marks.interleaved_tasks", "MainThread", "First(Second) Between" },
  { "marks.odd_names", "MainThread", "größe bad\\udc80 cut" },
  { "marks.bad_arguments", "MainThread", "Open(decorated)" },
  { "decorators.functions", "MainThread", "add add len partial" },
  { "decorators.methods", "MainThread", "World.step Class Static Property" },
  { "decorators.generators", "MainThread", "Step Between(Step) Step Step(add) Step Step(add)" },
  { "decorators.coroutines", "MainThread", "Task Task(Old) Task(add) Task(Old add)" },
  { "decorators.cancellation", "MainThread", "Task Task" },
  { "decorators.refusals", "MainThread", "Refused" },
};

static void
test_locations (void)
{
  g_autofree char *path = test_path ("run.zoe");
  g_autoptr (TestChild) child = scenario_start ("marks.locations", path);
  gint64 lines[] = { 0, 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    lines[i] = test_child_read_number (child);
  test_child_succeed (child);

  g_autoptr (ZoeCapture) capture = test_load (path);
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);
  g_assert_cmpuint (zones->len, ==, G_N_ELEMENTS (lines));
  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++) {
    const ZoeSiteInfo *site = &capture->sites[test_zone (zones, i)->site];
    g_assert_true (g_str_has_suffix (site->file, "/marks.py"));
    g_assert_cmpint (site->line, ==, lines[i]);
  }
}

static void
test_events (void)
{
  g_autoptr (ZoeCapture) capture = scenario_record ("marks.events");
  g_autofree char *text = test_describe (capture);

  g_assert_cmpuint (capture->n_frames, ==, 3);
  test_assert_contains (text, "thread MainThread\n  marker Loaded at");
  test_assert_contains (text, "counter Bodies = 3 at");
  test_assert_contains (text, "counter Bodies += 2.5 at");
}

static void
test_details (void)
{
  g_autoptr (ZoeCapture) capture = scenario_record ("marks.details");
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);
  g_autofree char *text = test_describe (capture);

  test_assert_outline (capture, "MainThread", "Kinds Step Step Mix(mix)");
  g_assert_cmpstr (
      test_zone (zones, 0)->details, ==,
      "b=true i=-2 u=9223372036854775808 huge=\"18446744073709551616\" d=0.5 t=\"é\" other=\"[1]\"");
  g_assert_cmpstr (capture->sites[capture->sites[test_zone (zones, 1)->site].category].name, ==, "Logic");
  g_assert_cmpuint (capture->sites[test_zone (zones, 2)->site].category, ==, 0);
  g_assert_cmpstr (test_zone (zones, 4)->details, ==, "voices=8");
  test_assert_contains (text, "(2) message=\"Plain\"");
  test_assert_contains (text, "(3) message=\"Low\"");
  g_assert_cmpuint (capture->totals.async_zones, ==, 1);
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_INFO, "scene"), ==, "Cave");
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_UNIT, "Heap"), ==, "bytes");
}

static void
test_thread_names (void)
{
  g_autoptr (ZoeCapture) capture = scenario_record ("marks.thread_names");

  test_assert_outline (capture, "Loader", "decorated");
  test_assert_outline (capture, "Chosen", "decorated");
  test_assert_outline (capture, "Native thread", "Native(decorated) Native(decorated)");
}

/* The scenario ends with _exit(), so only its flush can have saved the zone. */
static void
test_late_output (void)
{
  g_autofree char *path = test_path ("late.zoe"), *folder = g_path_get_dirname (path);
  g_autoptr (TestChild) child = scenario_start ("marks.late_output", NULL);

  g_assert_cmpint (dprintf (child->input, "%s\n", folder), >, 0);
  test_child_succeed (child);

  g_autoptr (ZoeCapture) capture = test_load (path);
  test_assert_outline (capture, "MainThread", "decorated");
}

static void
test_listening (void)
{
  g_autoptr (TestChild) child = scenario_start ("marks.listening", NULL);
  g_autofree char *expected =
      g_strdup_printf ("fixed-token@127.0.0.1:%d", (int) test_child_read_number (child));

  test_child_succeed (child);
  test_assert_contains (child->err, expected);
}

static void
test_many_names (void)
{
  g_autoptr (ZoeCapture) capture = scenario_record ("marks.many_names");

  g_assert_cmpuint (test_count_zones (capture, "Item 0"), ==, 1);
  g_assert_cmpuint (test_count_zones (capture, "Item 19999"), ==, 1);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  add_outline_cases (outlines, G_N_ELEMENTS (outlines));
  g_test_add_func ("/python/marks/locations", test_locations);
  g_test_add_func ("/python/marks/events", test_events);
  g_test_add_func ("/python/marks/details", test_details);
  g_test_add_func ("/python/marks/thread-names", test_thread_names);
  g_test_add_func ("/python/marks/late-output", test_late_output);
  g_test_add_func ("/python/marks/listening", test_listening);
  g_test_add_func ("/python/marks/many-names", test_many_names);
  return g_test_run ();
}
