/* A program that keeps its own last frames. */
#include "cli.h"
#include "scenarios.h"
#include "self/monitor.h"

#define KEPT 5
#define WORKERS 3

/* Frames of 10 ms, in which Cull takes as many microseconds as the frame's number. */
static void
run_frames (gint64 first, gint64 end)
{
  for (gint64 i = first; i < end; i++) {
    zoe_begin_at ("Update", i * 10 * MS);
    zoe_zone_at ("Cull", i * 10 * MS, i * 10 * MS + i * 1000);
    zoe_end_at ("Update", (i * 10 + 6) * MS);
    zoe_frame_at ((i + 1) * 10 * MS);
  }
}

static ZoeMonitor *
monitor_hundred_frames (void)
{
  ZoeMonitor *monitor = zoe_monitor_new (NULL, KEPT, NULL);

  zoe_set_thread_name ("Main");
  zoe_frame_at (0);
  run_frames (0, 100);
  zoe_monitor_sync (monitor);
  return monitor;
}

TEST_SCENARIO (lists)
{
  g_assert_false (zoe_is_recording ());
  g_autoptr (ZoeMonitor) monitor = monitor_hundred_frames ();
  g_autoptr (ZoeCapture) capture = zoe_frame_store_dup_capture (zoe_monitor_get_store (monitor));
  g_autoptr (GArray) zones = zoe_frame_list_zones (capture, 1, NULL);
  const ZoeFrameZone *zone = (const ZoeFrameZone *) zones->data;

  g_assert_cmpuint (capture->n_frames, ==, KEPT);
  g_assert_cmpuint (capture->frames[1].number, ==, 96);
  g_assert_cmpuint (zones->len, ==, 2);
  g_assert_cmpstr (zone[0].name, ==, "Update");
  g_assert_cmpstr (zone[1].name, ==, "Cull");
  g_assert_cmpuint (zone[1].depth, ==, 1);
  g_assert_cmpint (zone[1].end - zone[1].start, ==, 96000);

  g_clear_object (&monitor);
  g_assert_false (zoe_is_recording ());
}

static void
check_rows (ZoeMonitor *monitor, const ZoeReportOptions *options, const char *expected)
{
  g_autoptr (ZoeFrameReport) report = zoe_monitor_report (monitor, options, NULL);
  g_autoptr (GArray) rows = zoe_frame_report_flatten (report);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < rows->len; i++) {
    ZoeFlatRow flat = g_array_index (rows, ZoeFlatRow, i);
    g_string_append_printf (text, "%u %s %.3f;", flat.depth, flat.row->name, flat.row->ms);
  }
  g_assert_cmpstr (text->str, ==, expected);
}

TEST_SCENARIO (reports)
{
  g_autoptr (ZoeMonitor) monitor = monitor_hundred_frames ();
  g_autofree char *trace = zoe_monitor_dup_trace (monitor, NULL);
  g_auto (GStrv) pieces = g_strsplit (trace, "\"Cull\"", -1);
  ZoeReportOptions options = ZOE_REPORT_DEFAULTS;

  g_assert_cmpuint (g_strv_length (pieces), ==, KEPT + 1);
  check_rows (monitor, NULL, "0 CPU 10.000;1 Main 6.000;2 Update 6.000;3 Cull 0.097;");
  options.min_ms = 1;
  check_rows (monitor, &options, "0 CPU 10.000;1 Main 6.000;2 Update 6.000;");

  zoe_monitor_clear (monitor);
  g_autoptr (ZoeCapture) cleared = zoe_monitor_dup_capture (monitor);
  g_assert_cmpuint (cleared->n_frames + cleared->totals.zones, ==, 0);
  run_frames (100, 103);
  zoe_monitor_sync (monitor);
  check_rows (monitor, NULL, "0 CPU 10.000;1 Main 6.000;2 Update 6.000;3 Cull 0.101;");
}

TEST_SCENARIO (fills_by_itself)
{
  g_autoptr (ZoeMonitor) monitor = zoe_monitor_new (NULL, KEPT, NULL);

  zoe_frame_at (0);
  run_frames (0, 2);
  for (gsize frames = 0; frames < 2; g_usleep (1000)) {
    g_autoptr (ZoeCapture) capture = zoe_monitor_dup_capture (monitor);
    frames = capture->n_settled_frames;
  }
}

static guint64
count_kept (int batches, gboolean marks_frames)
{
  g_autoptr (ZoeMonitor) monitor = zoe_monitor_new (NULL, KEPT, NULL);

  for (int i = 0; i < batches; i++) {
    for (int j = 0; j < 20000; j++) {
      ZOE_ZONE ("Work");
    }
    if (marks_frames)
      zoe_frame ();
    zoe_monitor_sync (monitor);
  }

  g_autoptr (ZoeCapture) capture = zoe_monitor_dup_capture (monitor);
  return capture->totals.zones;
}

TEST_SCENARIO (is_bounded)
{
  g_assert_cmpuint (count_kept (50, TRUE), <, 200000);
  g_assert_cmpuint (count_kept (300, FALSE), <, 4500000);
}

static gpointer
record_and_report (gpointer monitor)
{
  for (int i = 0; i < 50; i++) {
    ZOE_TIME ("Job", zoe_frame ());
    zoe_monitor_sync (monitor);

    g_autoptr (GError) error = NULL;
    g_autoptr (ZoeFrameReport) report = zoe_monitor_report (monitor, NULL, &error);
    g_assert_no_error (error);
    g_assert_cmpuint (report->capture->n_settled_frames, <=, KEPT);
  }
  return NULL;
}

TEST_SCENARIO (threads)
{
  g_autoptr (ZoeMonitor) monitor = zoe_monitor_new (NULL, KEPT, NULL);
  GThread *workers[WORKERS];

  for (int i = 0; i < WORKERS; i++)
    workers[i] = g_thread_new (NULL, record_and_report, monitor);
  for (int i = 0; i < WORKERS; i++)
    g_thread_join (workers[i]);
}

static void
put_random_zones (GRand *random, int events, guint *depth)
{
  static const char *const names[] = { "A", "B", "C" };

  for (int i = 0; i < events; i++) {
    gboolean begins = *depth == 0 || (*depth < 5 && g_rand_boolean (random));

    /* The outermost zones last for many frames. */
    if (!begins && *depth <= 2 && g_rand_int_range (random, 0, 20000) > 0)
      begins = TRUE;
    (begins ? zoe_begin : zoe_end) (begins ? names[g_rand_int_range (random, 0, 3)] : NULL);
    *depth += begins ? 1 : -1;
  }
}

static gpointer
visit (gpointer random)
{
  put_random_zones (random, 30000, &(guint){ 0 });
  return NULL;
}

/* Threads come and go, frames are left out, zones come late, and the options change. */
TEST_SCENARIO (keeps_sums)
{
  g_autoptr (ZoeMonitor) monitor = zoe_monitor_new (NULL, 50, NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  ZoeReportOptions options = ZOE_REPORT_DEFAULTS;
  gint64 earlier = zoe_now ();
  guint depth = 0;

  for (int frame = 0; frame < 200; frame++) {
    put_random_zones (random, g_rand_int_range (random, 0, 20000), &depth);
    if (frame % 70 == 10)
      g_thread_join (g_thread_new (NULL, visit, random));
    if (frame % 20 == 0)
      zoe_zone_at ("Late", earlier, earlier + 1000);
    earlier = frame % 20 == 5 ? zoe_now () : earlier;
    zoe_set_cpu_enabled (frame != 120);
    options.depth = frame / 60 == 1 ? 1 : 8;
    zoe_frame ();
    zoe_monitor_sync (monitor);

    g_autoptr (ZoeFrameReport) live = zoe_monitor_report (monitor, &options, NULL);
    ZoeReportOptions kept = options;
    kept.scope.range.start = live->capture->span.start;

    g_autoptr (ZoeFrameReport) fresh = zoe_frame_report_new (live->capture, &kept, NULL, NULL);
    g_autofree char *found = zoe_frame_report_to_json (live), *expected = zoe_frame_report_to_json (fresh);
    g_assert_cmpstr (found, ==, expected);
  }
}

static void
test_example (void)
{
  g_autoptr (TestChild) example =
      run_successfully (TEST_LIST (g_test_get_filename (G_TEST_BUILT, "control", "example", NULL)));

  test_assert_contains (example->out, "The last 10 frames");
  test_assert_contains (example->out, " 30 samples ");
  test_assert_contains (example->out, "Spawned: 60");
}

static void
test_readers_do_not_record (void)
{
  g_autofree char *path = test_path ("run.zoe"), *setting = g_strconcat ("ZOETROPE_OUTPUT=", path, NULL);
  g_autoptr (TestChild) cli = test_run (CLI ("--version"), TEST_LIST (setting));

  g_assert_cmpint (cli->status, ==, 0);
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/monitor/lists", "lists", test_scenario);
  g_test_add_data_func ("/monitor/reports", "reports", test_scenario);
  g_test_add_data_func ("/monitor/fills-by-itself", "fills_by_itself", test_scenario);
  g_test_add_data_func ("/monitor/is-bounded", "is_bounded", test_scenario);
  g_test_add_data_func ("/monitor/threads", "threads", test_scenario);
  g_test_add_data_func ("/monitor/keeps-sums", "keeps_sums", test_scenario);
  g_test_add_func ("/monitor/example", test_example);
  g_test_add_func ("/monitor/readers-do-not-record", test_readers_do_not_record);
  return g_test_run ();
}
