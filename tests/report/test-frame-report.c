#include "collector/queue.h"
#include "model.h"
#include "report/frame-report.h"
#include "support.h"

#include <json-glib/json-glib.h>

static void
zone_at (const char *name, gint64 start, gint64 end)
{
  zoe_begin_at (name, start);
  zoe_end_at (name, end);
}

static void
gpu_zone (ZoeQueue *queue, const char *name, guint32 depth, gint64 issued, gint64 start, gint64 length)
{
  zoe_queue_put (
      queue, &(ZoeRecord){ ZOE_RECORD_ZONE, 0, zoe_queue_site (name), depth, start, length, start - issued });
}

/* The GPU runs a whole frame behind. */
TEST_SCENARIO (worked_example)
{
  ZoeQueue *queue = zoe_queue_open ("Graphics");
  gint64 origin = zoe_now ();

  zoe_set_thread_name ("Main");
  for (gint64 frame = 0; frame < 2; frame++) {
    gint64 start = origin + 10 * MS * frame;

    zoe_frame_at (start);
    zoe_begin_at ("Update", start);
    zone_at ("Cull", start + MS, start + 2 * MS + 2 * MS * frame);
    zoe_end_at ("Update", start + 6 * MS);
    gpu_zone (queue, "Shadows", 1, start + MS, start + 12 * MS, MS);
    gpu_zone (queue, "Shading", 1, start + MS, start + 13 * MS, 2 * MS);
    gpu_zone (queue, "Render", 0, start + MS, start + 12 * MS, 4 * MS);
  }
  zoe_frame_at (origin + 20 * MS);
  zoe_queue_put (queue, &(ZoeRecord){ ZOE_RECORD_GPU_SETTLED, .time = origin + 20 * MS });
}

static ZoeFrameReport *
report_on (const char *scenario, ZoeReportOptions options)
{
  g_autoptr (ZoeCapture) capture = test_record (scenario, NULL);
  ZoeFrameReport *report = zoe_frame_report_new (capture, &options, NULL, NULL);

  g_assert_nonnull (report);
  return report;
}

static void
append_outline (GString *text, const ZoeReportRow *row)
{
  g_string_append_printf (text, "%s %g×%g", row->name, row->ms, row->calls);
  for (guint i = 0; i < row->n_children; i++) {
    g_string_append (text, i == 0 ? " (" : ", ");
    append_outline (text, &row->children[i]);
  }
  g_string_append (text, row->n_children > 0 ? ")" : "");
}

static void
assert_outline (const ZoeReportSection *section, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  append_outline (text, &section->total);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_worked_example (void)
{
  g_autoptr (ZoeFrameReport) report = report_on ("worked_example", ZOE_REPORT_DEFAULTS);
  g_autofree char *text = zoe_frame_report_to_text (report), *json = zoe_frame_report_to_json (report);
  g_autoptr (JsonNode) root = json_from_string (json, NULL);
  g_autoptr (JsonNode) found = json_path_query ("$.cpu.zones[0].children[0].children[0]", root, NULL);
  g_autofree char *cull = json_to_string (found, FALSE);

  g_assert_cmpstr (text, ==,
                   "GPU             4.000 ms  (2 frames)\n"
                   "  Render        4.000 ms  100.0%\n"
                   "    Shadows     1.000 ms   25.0%\n"
                   "    Shading     2.000 ms   50.0%\n"
                   "\n"
                   "CPU            10.000 ms  (2 frames)\n"
                   "  Main          6.000 ms   60.0%\n"
                   "    Update      6.000 ms   60.0%\n"
                   "      Cull      2.000 ms   20.0%\n");
  g_assert_cmpstr (cull, ==,
                   "[{\"name\":\"Cull\",\"ms\":2.0,\"calls\":1.0,\"percent\":20.0,\"children\":[]}]");
  g_assert_null (report->notices[0]);
}

static void
test_filters (void)
{
  ZoeReportOptions shallow = ZOE_REPORT_DEFAULTS, longest_first = ZOE_REPORT_DEFAULTS,
                   long_only = ZOE_REPORT_DEFAULTS;

  shallow.depth = 0;
  longest_first.by_time = TRUE;
  long_only.min_ms = 2;
  g_autoptr (ZoeFrameReport) a = report_on ("worked_example", shallow);
  g_autoptr (ZoeFrameReport) b = report_on ("worked_example", longest_first);
  g_autoptr (ZoeFrameReport) c = report_on ("worked_example", long_only);

  assert_outline (&a->cpu, "CPU 10×1 (Main 6×1 (Update 6×1))");
  assert_outline (&a->gpu, "GPU 4×1 (Render 4×1)");
  assert_outline (&b->gpu, "GPU 4×1 (Render 4×1 (Shading 2×1, Shadows 1×1))");
  assert_outline (&c->gpu, "GPU 4×1 (Render 4×1 (Shading 2×1))");
}

TEST_SCENARIO (across_frames)
{
  zoe_set_thread_name ("Main");
  zoe_begin_at ("main", 0);
  zone_at ("Load", 0, 5 * MS);
  for (int i = 1; i <= 3; i++)
    zoe_frame_at (10 * MS * i);
  zoe_begin_at ("Stream", 18 * MS);
  zone_at ("Read", 18 * MS, 19 * MS);
  zoe_end_at ("Stream", 22 * MS);
  zoe_begin_at ("Abandoned", 23 * MS);
  zone_at ("Inside", 24 * MS, 26 * MS);
  zoe_end_at ("main", 30 * MS);
}

static void
test_across_frames (void)
{
  ZoeReportOptions first_frame = ZOE_REPORT_DEFAULTS;

  first_frame.scope.range = (ZoeSpan){ 5 * MS, 25 * MS };
  g_autoptr (ZoeFrameReport) both = report_on ("across_frames", ZOE_REPORT_DEFAULTS);
  g_autoptr (ZoeFrameReport) first = report_on ("across_frames", first_frame);

  assert_outline (
      &both->cpu,
      "CPU 10×1 (Main 3×1 (main 3×0 (Stream 2×0.5 (Read 0.5×0.5), Abandoned 1×0 (Inside 1×0.5))))");
  assert_outline (&first->cpu, "CPU 10×1 (Main 1×1 (main 1×0 (Stream 1×0 (Read 1×1))))");
  test_assert_contains (both->notices[0], "Abandoned");
}

static void
test_range_within_frames (void)
{
  ZoeReportOptions options = ZOE_REPORT_DEFAULTS;

  options.scope.range = (ZoeSpan){ 17 * MS, 23 * MS };
  g_autoptr (ZoeFrameReport) report = report_on ("across_frames", options);
  g_assert_true (report->is_one_frame);
  assert_outline (&report->cpu, "CPU 6×1 (Main 4×1 (main 4×0 (Stream 4×1 (Read 1×1))))");
  test_assert_contains (report->notices[1], "no whole frame");
}

/* The queues overlap in frame 0, frame 1 has no work, frame 2 lost some, and frame 3 is pending. */
TEST_SCENARIO (two_queues)
{
  ZoeQueue *graphics = zoe_queue_open ("Graphics"), *compute = zoe_queue_open ("Compute");
  gint64 origin = zoe_now ();

  for (int i = 0; i <= 4; i++)
    zoe_frame_at (origin + 10 * MS * i);
  gpu_zone (graphics, "Draw", 0, origin, origin + MS, 4 * MS);
  gpu_zone (compute, "Simulate", 0, origin, origin + 3 * MS, 4 * MS);
  gpu_zone (graphics, "Draw", 0, origin + 21 * MS, origin + 22 * MS, 9 * MS);
  zoe_queue_put (compute, &(ZoeRecord){ ZOE_RECORD_GPU_LOST, .time = origin + 25 * MS, .value = 1 });
  gpu_zone (graphics, "Draw", 0, origin + 31 * MS, origin + 32 * MS, 7 * MS);
  zoe_queue_put (graphics, &(ZoeRecord){ ZOE_RECORD_GPU_SETTLED, .time = origin + 40 * MS });
  zoe_queue_put (compute, &(ZoeRecord){ ZOE_RECORD_GPU_SETTLED, .time = origin + 35 * MS });
}

static void
test_two_queues (void)
{
  g_autoptr (ZoeFrameReport) report = report_on ("two_queues", ZOE_REPORT_DEFAULTS);

  g_assert_cmpuint (report->cpu.frames, ==, 4);
  g_assert_cmpuint (report->gpu.frames, ==, 2);
  assert_outline (&report->gpu, "GPU 3×1 (Graphics 2×1 (Draw 2×0.5), Compute 2×1 (Simulate 2×0.5))");
  test_assert_contains (report->notices[1], "incomplete: 1");
}

TEST_SCENARIO (no_frames)
{
  zoe_set_thread_name ("Main");
  zone_at ("\x1b[2J\"<b>\x1f\n\xff", 2 * MS, 4 * MS);
  zone_at ("Last", 5 * MS, 10 * MS);
}

static void
test_no_frames_and_awkward_names (void)
{
  g_autoptr (ZoeFrameReport) report = report_on ("no_frames", ZOE_REPORT_DEFAULTS);
  g_autofree char *text = zoe_frame_report_to_text (report), *json = zoe_frame_report_to_json (report);

  assert_outline (&report->cpu, "CPU 8×1 (Main 7×1 (\x1b[2J\"<b>\x1f\n\xef\xbf\xbd 2×1, Last 5×1))");
  test_assert_contains (report->notices[0], "no frames");
  test_assert_contains (text, "\\u001b[2J\"<b>\\u001f\\u000a\xef\xbf\xbd");
  test_assert_contains (json, "\"\\u001b[2J\\\"<b>\\u001f\\n\xef\xbf\xbd\"");
}

/* The slow and obvious way: `members` are the model's zones with the row's path. Returns their nanoseconds.
 */
static double
check_row (const Model *model, const ZoeReportRow *row, GHashTable *members)
{
  const gint64 *marks = (const gint64 *) model->frames->data;
  guint frames = model->frames->len - 1, calls = 0, shown = 0;
  double own_ns = 0, held_ns = 0, children_ns = 0;
  gboolean spans_frame = FALSE;
  GHashTable *children[MODEL_NAMES] = { NULL };

  for (guint i = 0; i < model->zones->len; i++) {
    const ModelZone *zone = model_zone (model, i);
    gint64 charged = zone->end > zone->start ? zone->end - 1 : zone->end;

    if (g_hash_table_contains (members, GINT_TO_POINTER (zone->parent))) {
      children[zone->name] =
          children[zone->name] != NULL ? children[zone->name] : g_hash_table_new (NULL, NULL);
      g_hash_table_add (children[zone->name], GUINT_TO_POINTER (i));
    }
    if (charged < marks[0] || charged >= marks[frames])
      continue;
    for (int above = zone->parent; above >= 0 && MAX (model_zone (model, above)->start + 1,
                                                      model_zone (model, above)->end) > marks[frames];
         above = model_zone (model, above)->parent)
      held_ns +=
          g_hash_table_contains (members, GINT_TO_POINTER (above)) ? (double) (zone->end - zone->start) : 0;
    if (!g_hash_table_contains (members, GUINT_TO_POINTER (i)))
      continue;
    calls++;
    own_ns += (double) (zone->end - zone->start);
    for (guint f = 0; f < frames; f++)
      spans_frame |= marks[f] >= zone->start && marks[f + 1] <= zone->end && marks[f + 1] > marks[f] &&
                     marks[f + 1] - marks[f] < zone->end - zone->start;
  }

  for (guint name = 0; name < MODEL_NAMES; name++) {
    const ZoeReportRow *child = &(ZoeReportRow){ 0 };

    for (guint i = 0; i < row->n_children; i++) {
      if (model_name_of (model, row->children[i].id) == name) {
        child = &row->children[i];
        shown += children[name] != NULL;
      }
    }
    children_ns += children[name] != NULL ? check_row (model, child, children[name]) : 0;
    g_clear_pointer (&children[name], g_hash_table_unref);
  }

  own_ns += held_ns;
  gboolean only_holds = calls == 0 || (calls == 1 && spans_frame);
  g_assert_cmpuint (shown, ==, row->n_children);
  g_assert_cmpfloat_with_epsilon (row->ms * 1e6 * frames, only_holds ? children_ns : own_ns, 0.01);
  if (!row->is_track)
    g_assert_cmpfloat_with_epsilon (row->calls * frames, only_holds ? 0 : calls, 1e-6);
  return only_holds ? children_ns : own_ns;
}

static void
check_top_is_the_same (const ZoeReportRow *shallow, const ZoeReportRow *deep, guint levels)
{
  g_assert_cmpfloat (shallow->ms, ==, deep->ms);
  g_assert_cmpfloat (shallow->calls, ==, deep->calls);
  g_assert_cmpuint (shallow->n_children, ==, levels > 0 ? deep->n_children : 0);
  for (guint i = 0; i < shallow->n_children; i++)
    check_top_is_the_same (&shallow->children[i], &deep->children[i], levels - 1);
}

static void
test_random_captures (void)
{
  for (guint32 seed = 1; seed <= 40; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    ModelShape shape = model_random_shape (random);

    shape.zones = 50 + shape.zones % 2500;
    shape.deepest = 1 + shape.deepest % 6;
    g_autoptr (Model) model = model_new (random, shape, seed % 2 == 0 ? 0 : G_MAXUINT64);
    g_autoptr (ZoeFrameReport) report =
        zoe_frame_report_new (model->capture, &ZOE_REPORT_DEFAULTS, NULL, NULL);
    g_autoptr (GHashTable) no_parent = g_hash_table_new (NULL, NULL);

    g_test_message ("seed %u", seed);
    g_hash_table_add (no_parent, GINT_TO_POINTER (-1));
    g_assert_cmpuint (report->cpu.frames, ==, shape.frames);
    g_assert_cmpuint (report->cpu.total.n_children, ==, 1);
    check_row (model, &report->cpu.total.children[0], no_parent);

    ZoeReportOptions options = ZOE_REPORT_DEFAULTS;
    options.depth = seed % 3;
    g_autoptr (ZoeFrameReport) shallow = zoe_frame_report_new (model->capture, &options, NULL, NULL);
    check_top_is_the_same (&shallow->cpu.total, &report->cpu.total, options.depth + 2);
  }
}

static void
test_too_many_paths (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (Model) model = model_new (random, (ModelShape){ 3000000, 9, 60000, .frames = 3 }, G_MAXUINT64);
  g_autoptr (ZoeFrameReport) cut = zoe_frame_report_new (model->capture, &ZOE_REPORT_DEFAULTS, NULL, NULL);
  ZoeReportOptions options = ZOE_REPORT_DEFAULTS;

  options.depth = 4;
  g_autoptr (ZoeFrameReport) shallow = zoe_frame_report_new (model->capture, &options, NULL, NULL);
  test_assert_contains (cut->notices[0], "CPU tree stops at depth 4");
  g_assert_null (shallow->notices[0]);
  check_top_is_the_same (&cut->cpu.total, &shallow->cpu.total, options.depth + 2);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/frame-report/worked-example", test_worked_example);
  g_test_add_func ("/frame-report/filters", test_filters);
  g_test_add_func ("/frame-report/across-frames", test_across_frames);
  g_test_add_func ("/frame-report/range-within-frames", test_range_within_frames);
  g_test_add_func ("/frame-report/two-queues", test_two_queues);
  g_test_add_func ("/frame-report/no-frames-and-awkward-names", test_no_frames_and_awkward_names);
  g_test_add_func ("/frame-report/random-captures", test_random_captures);
  g_test_add_func ("/frame-report/too-many-paths", test_too_many_paths);
  return g_test_run ();
}
