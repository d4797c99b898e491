/* A program that reports on itself.
 *
 *   cc example.c $(pkg-config --cflags --libs zoetrope zoetrope-core)
 */
#include <self/monitor.h>
#include <self/reporter.h>
#include <stdio.h>
#include <zoetrope.h>

static void
run_frame (void)
{
  ZOE_ZONE ("Update");
  ZOE_TIME ("Physics", g_usleep (500));
  zoe_counter_add ("Spawned", 2);
}

/* What an overlay would draw: the mean of the last frames. */
static void
print_overlay (ZoeMonitor *monitor)
{
  g_autoptr (ZoeFrameReport) report = zoe_monitor_report (monitor, NULL, NULL);
  g_autoptr (GArray) rows = zoe_frame_report_flatten (report);

  printf ("The last %d frames:\n", (int) report->cpu.frames);
  for (guint i = 0; i < rows->len; i++) {
    ZoeFlatRow flat = g_array_index (rows, ZoeFlatRow, i);
    printf ("%6.2f ms  %*s%s\n", flat.row->ms, 2 * (int) flat.depth, "", flat.row->name);
  }
}

/* What a log would hold: the sum of all since the source was made. */
static void
print_log (ZoeCollectionSource *source)
{
  g_autoptr (ZoeCollection) collection = zoe_collection_source_take (source);
  ZoeReporter *reporter = zoe_reporter_get_default ();

  zoe_reporter_add (reporter, collection, NULL);
  g_autoptr (ZoeTree) tree = zoe_reporter_dup_tree (reporter, NULL, NULL);
  g_autofree char *text = zoe_tree_print (tree, ZOE_REPORT_TEXT, 1, 0);
  printf ("%sSpawned: %g\n", text, zoe_reporter_get_counter (reporter, "Spawned"));
}

int
main (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ZoeMonitor) monitor = zoe_monitor_new (NULL, 10, &error);
  g_autoptr (ZoeCollectionSource) source = monitor != NULL ? zoe_collection_source_new (&error) : NULL;

  if (source == NULL) {
    g_printerr ("%s\n", error->message);
    return 1;
  }

  zoe_frame ();
  for (int i = 0; i < 30; i++) {
    run_frame ();
    zoe_frame ();
  }

  zoe_monitor_sync (monitor);
  print_overlay (monitor);
  print_log (source);
  return 0;
}
