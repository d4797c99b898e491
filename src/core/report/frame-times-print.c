#include "report/frame-times.h"

#include "report/notices.h"
#include "report/table.h"

static void
add_timing (ZoeTable *table, const char *name, const ZoeTiming *timing)
{
  if (timing->spread.count == 0)
    return;

  zoe_table_add_text (table, name);
  zoe_table_add_integer (table, (gint64) timing->spread.count);
  zoe_table_add_mean_time (table, timing->spread.mean);
  zoe_table_add_time (table, timing->spread.min);
  zoe_table_add_time (table, timing->spread.median);
  zoe_table_add_time (table, timing->spread.p95);
  zoe_table_add_time (table, timing->spread.p99);
  zoe_table_add_mean_time (table, timing->slowest_percent);
  zoe_table_add_time (table, timing->spread.max);
  zoe_table_add_integer (table, (gint64) timing->over_budget);
}

static ZoeTable *
summarise (const ZoeFrameTimes *times, ZoeReportStyle style)
{
  static const ZoeColumn columns[] = {
    { "name", "Time" },        { "frames", "Frames" },
    { "mean_ns", "Mean" },     { "min_ns", "Min" },
    { "median_ns", "Median" }, { "p95_ns", "p95" },
    { "p99_ns", "p99" },       { "slowest_percent_ns", "Slowest 1%" },
    { "max_ns", "Max" },       { "over_budget", "Over budget" },
  };
  ZoeTable *table = zoe_table_new (style, columns, G_N_ELEMENTS (columns));

  add_timing (table, "frame", &times->whole);
  add_timing (table, "busy", &times->busy);
  add_timing (table, "gpu", &times->gpu);
  return table;
}

static ZoeTable *
list_frames (const ZoeFrameTimes *times, ZoeReportStyle style)
{
  static const ZoeColumn columns[] = {
    { "frame", "Frame" },  { "start_ns", "Start" }, { "duration_ns", "Length" },
    { "busy_ns", "Busy" }, { "gpu_ns", "GPU" },     { "bound", "Bound" },
  };
  ZoeTable *table = zoe_table_new (style, columns, G_N_ELEMENTS (columns));
  const ZoeCapture *capture = times->capture;

  for (gsize i = times->first; i < times->first + times->count; i++) {
    const ZoeFrame *frame = &capture->frames[i];
    gint64 gpu_time = zoe_capture_get_gpu_time (capture, i);

    zoe_table_add_integer (table, (gint64) frame->number);
    zoe_table_add_time (table, frame->start - capture->span.start);
    zoe_table_add_time (table, frame->end - frame->start);
    zoe_table_add_time (table, zoe_capture_get_busy_time (capture, i));
    if (gpu_time >= 0)
      zoe_table_add_time (table, gpu_time);
    else
      zoe_table_add_text (table, NULL);
    zoe_table_add_text (table, zoe_bound_get_name (zoe_frame_get_bound (capture, i)));
  }
  return table;
}

static void
describe_in_json (JsonObject *root, const ZoeFrameTimes *times)
{
  JsonObject *bound = json_object_new ();

  for (int i = 0; i < ZOE_N_BOUNDS; i++)
    json_object_set_int_member (bound, zoe_bound_get_name (i), (gint64) times->bound[i]);
  json_object_set_int_member (root, "budget_ns", times->budget);
  json_object_set_object_member (root, "bound", bound);
  zoe_json_set_alignment (root, times->capture);
}

char *
zoe_frame_times_print (const ZoeFrameTimes *times, ZoeReportStyle style, gboolean each)
{
  ZoeTable *table = each ? list_frames (times, style) : summarise (times, style);
  g_autofree char *alignment = zoe_capture_describe_alignment (times->capture);

  describe_in_json (zoe_table_get_root (table), times);
  g_autofree char *rows = zoe_table_finish (table, each ? "frames" : "times", times->notices);
  if (style != ZOE_REPORT_TEXT)
    return g_steal_pointer (&rows);

  GString *text = g_string_append (g_string_new (rows), "\nBudget: ");
  zoe_append_time (text, (double) times->budget);
  g_string_append_printf (text,
                          "\nFrames: %" G_GUINT64_FORMAT " CPU-bound, %" G_GUINT64_FORMAT
                          " GPU-bound, %" G_GUINT64_FORMAT " neither",
                          times->bound[ZOE_BOUND_CPU], times->bound[ZOE_BOUND_GPU],
                          times->bound[ZOE_BOUND_NEITHER]);
  if (times->bound[ZOE_BOUND_UNKNOWN] > 0)
    g_string_append_printf (text, ", %" G_GUINT64_FORMAT " unknown", times->bound[ZOE_BOUND_UNKNOWN]);
  if (alignment != NULL)
    g_string_append_printf (text, "\n%s", alignment);
  return g_string_free (g_string_append_c (text, '\n'), FALSE);
}
