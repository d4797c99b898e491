#include "sampler.h"

#include "io/export/export.h"
#include "report/frame-report.h"
#include "report/tree.h"

#define SEEDS 40

static ZoeCapture *
through_file (const ZoeCapture *capture, const char *name, const ZoeSpan *range)
{
  g_autofree char *path = test_path (name);
  g_autoptr (GError) error = NULL;

  zoe_export (capture, zoe_file_format_from_name (name, NULL), path, &(ZoeExportOptions){ range }, &error);
  g_assert_no_error (error);
  return test_load (path);
}

static char *
report_on (ZoeCapture *capture)
{
  g_autoptr (ZoeFrameReport) report = zoe_frame_report_new (capture, &ZOE_REPORT_DEFAULTS, NULL, NULL);
  g_autoptr (ZoeTree) tree = zoe_tree_new (capture, NULL, NULL, NULL, NULL);
  g_autofree char *frames = zoe_frame_report_to_json (report), *stacks = zoe_tree_print_stacks (tree);

  return g_strconcat (frames, stacks, NULL);
}

static void
assert_same (ZoeCapture *copy, ZoeCapture *capture)
{
  g_autofree char *text = describe_exactly (copy), *expected = describe_exactly (capture);
  g_autofree char *report = report_on (copy), *expected_report = report_on (capture);

  assert_same_lines (text, expected);
  assert_same_lines (report, expected_report);
  g_assert_cmpmem (&copy->totals, sizeof copy->totals, &capture->totals, sizeof capture->totals);
}

static void
test_whole (gconstpointer name)
{
  for (guint32 seed = 0; seed < SEEDS; seed++) {
    g_autoptr (ZoeCapture) capture = random_capture (seed), copy = through_file (capture, name, NULL);

    g_test_message ("seed %u", seed);
    assert_same (copy, capture);
    g_assert_cmpmem (&copy->span, sizeof copy->span, &capture->span, sizeof capture->span);
  }
}

static void
add_record (ZoeComposer *composer, ZoeRecordKind kind, const char *name, gint64 time, gint64 length,
            gint64 value)
{
  zoe_composer_add_record (composer, &(ZoeRecord){ kind, 0, test_site (name), 0, time, length, value },
                           ZOE_NO_DETAILS);
}

static void
add_sample (ZoeComposer *composer, const char *name, gint64 time, double total)
{
  gint64 bits;

  memcpy (&bits, &total, sizeof bits);
  add_record (composer, ZOE_RECORD_COUNTER_SET, name, time, 0, bits);
}

static void
test_range (gconstpointer name)
{
  ZoeComposer *composer = test_compose ();

  zoe_composer_add_frames (composer, 0, (ZoeFrame[]){ { 0, 100, 0 }, { 100, 200, 1 }, { 200, 300, 2 } }, 3);
  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, test_site ("Main"), 0);
  zoe_composer_begin (composer, test_site ("Run"), 0);
  for (gint64 start = 50; start < 250; start += 50) {
    zoe_composer_begin (composer, test_site ("Step"), start);
    zoe_composer_end (composer, start + 50, 0, ZOE_NO_DETAILS);
    add_record (composer, ZOE_RECORD_MARKER, "Tick", start, 0, 0);
  }
  zoe_composer_end (composer, 300, 0, ZOE_NO_DETAILS);
  zoe_composer_start_track (composer, ZOE_TRACK_GPU, 2, test_site ("GPU"), 0);
  add_record (composer, ZOE_RECORD_ZONE, "Early", 20, 10, 5);
  add_record (composer, ZOE_RECORD_ZONE, "Issued inside", 220, 10, 50);
  add_record (composer, ZOE_RECORD_ZONE, "Late", 240, 10, 5);
  zoe_composer_start_track (composer, ZOE_TRACK_SHARED, 3, 0, 0);
  add_sample (composer, "Bodies", 10, 1);
  add_sample (composer, "Bodies", 20, 2);
  add_sample (composer, "Bodies", 120, 3);
  add_sample (composer, "Bodies", 200, 4);
  add_sample (composer, "Level", 30, 7);
  add_record (composer, ZOE_RECORD_FLOW, "Before", 10, 10, 0);
  add_record (composer, ZOE_RECORD_FLOW, "Across", 90, 200, 0);

  g_autoptr (ZoeCapture) capture = test_compose_capture (),
                         part = through_file (capture, name, &(ZoeSpan){ 100, 200 });
  g_autofree char *text = test_describe (part);
  assert_same_lines (text, "thread Main\n"
                           "  0.0 Run 0..300\n"
                           "  0.1 Step 100..150\n"
                           "  0.1 Step 150..200\n"
                           "  marker Tick at 100\n"
                           "  marker Tick at 150\n"
                           "queue GPU\n"
                           "  0.0 Issued inside 220..230\n"
                           "shared composed\n"
                           "  flow Across at 290 (200)\n"
                           "  counter Bodies = 2 at 100\n"
                           "  counter Bodies = 3 at 120\n"
                           "  counter Level = 7 at 100\n"
                           "frame 1 100..200\n");
  g_assert_cmpint (zoe_capture_get_gpu_time (part, 0), ==, 10);
  g_assert_true (part->complete);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/round-trip/whole/capture", "copy.zoe", test_whole);
  g_test_add_data_func ("/round-trip/whole/trace", "copy.json", test_whole);
  g_test_add_data_func ("/round-trip/range/capture", "part.zoe", test_range);
  g_test_add_data_func ("/round-trip/range/trace", "part.json.gz", test_range);
  return g_test_run ();
}
