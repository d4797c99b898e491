/* The pages that are there only when the capture has something for them. */
#include "every-kind.h"
#include "tables.h"
#include "ui/settings.h"

static void
test_events (void)
{
  g_autofree char *path = compose_every_kind ("game.c");
  ZoeWindow *window = tables_open (path);
  ZoeView *view = zoe_window_get_view (window);

  ZoeSheetTable *table = tables_show ("Frame Times");
  g_assert_null (driver_find_text ("Nodes"));
  tables_await (
      table, 10,
      "Frame time,8,12.5 ms,10.0 ms,10.0 ms,30.0 ms,30.0 ms,30.0 ms,30.0 ms,1; Busy time,8,8.50 ms,*");
  g_assert_nonnull (driver_find_text ("CPU-bound: 0 · GPU-bound: 0 · *"));
  g_settings_set_double (zoe_settings_get (), "frame-budget", 8);
  tables_await (table, 10, "Frame time,*,8; Busy time,*,1*");

  table = tables_show ("Counters");
  tables_await (table, 6, "Memory,4000000,1000000,9000000,bytes,5");

  table = tables_show ("Locks");
  tables_await (table, 5, "Heap,All threads,,1,20.0 ms; Heap,Worker,Main,1,20.0 ms");
  driver_click_text ("All threads");
  driver_xdotool ("key Return");
  g_assert_cmpint (tables_await_pick (view, "Heap"), ==, 55 * MS);

  table = tables_show ("Messages");
  tables_await (table, 4, "0.010000 s,Info,Main,Cache is warm; *; *; 0.070000 s,Warning,Main,Low on memory");
  driver_click_text ("Shader <b>failed</b>");
  g_assert_cmpint (tables_await_pick (view, "Shader <b>failed</b>"), ==, 40 * MS);
  zoe_view_set_range (view, &(ZoeSpan){ 30 * MS, 50 * MS });
  tables_await (table, 2, ">0.040000 s,Error; 0.040000 s,Info");
  driver_destroy_window (window);
}

TEST_SCENARIO (graph)
{
  ZoeGraphLog *graph = zoe_graph_new ("Rig");
  for (int i = 0; i < 3; i++) {
    ZOE_GRAPH_SPAN (graph, 7, "Blend", "evaluate");
    zoe_graph_computed (graph, 7, "Blend");
    zoe_graph_count (graph, 7, "Blend", "points", 10);
  }
  zoe_graph_free (graph);
}

static void
test_nodes (void)
{
  g_autofree char *path = test_record_file ("graph", NULL);
  ZoeWindow *window = tables_open (path);
  ZoeView *view = zoe_window_get_view (window);

  tables_await (tables_show ("Nodes"), 10, "Graph Rig #*; Blend #7,*,3,3,0,*,evaluate *,points 30");
  for (const char *const *tab = TEST_LIST ("Frame Times", "Counters", "Messages", "Locks"); *tab; tab++)
    g_assert_null (driver_find_text (*tab));

  /* The row beneath the spans has the node's instants. */
  const ZoeStudy *study;
  driver_focus (driver_find (ZOE_TYPE_TIMELINE));
  driver_xdotool ("key Right shift+Down");
  driver_await ((study = zoe_view_get_study (view)) && study->pick.found.row.lane == ZOE_LANE_NODES);
  driver_await (driver_find_text ("Graph node event") && driver_find_text ("Node"));

  driver_click_text ("Slow Frame");
  driver_await (driver_find_text ("There are no frames.*"));
  driver_destroy_window (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/tables/events", test_events);
  g_test_add_func ("/tables/nodes", test_nodes);
  return driver_run ();
}
