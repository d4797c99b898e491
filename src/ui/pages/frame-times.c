#include "report/frame-times.h"

#include "render/format.h"
#include "ui/pages/builders.h"

#include <glib/gi18n.h>

typedef struct {
  const char *name;
  ZoeTiming timing;
} Row;

#define FIELD(member) ZOE_FIELD (Row, timing.member)

static const ZoeSheetColumn columns[] = {
  { N_ ("Measure"), ZOE_UNIT_TEXT, ZOE_FIELD (Row, name) },
  { N_ ("Frames"), ZOE_UNIT_NUMBER, FIELD (spread.count) },
  { N_ ("Mean"), ZOE_UNIT_TIME, FIELD (spread.mean) },
  { N_ ("Shortest"), ZOE_UNIT_TIME, FIELD (spread.min), ZOE_EXTRA },
  { N_ ("Median"), ZOE_UNIT_TIME, FIELD (spread.median) },
  { N_ ("P95"), ZOE_UNIT_TIME, FIELD (spread.p95) },
  { N_ ("P99"), ZOE_UNIT_TIME, FIELD (spread.p99) },
  /* xgettext:no-c-format */
  { N_ ("Slowest 1%"), ZOE_UNIT_TIME, FIELD (slowest_percent) },
  { N_ ("Longest"), ZOE_UNIT_TIME, FIELD (spread.max) },
  { N_ ("Over Budget"), ZOE_UNIT_NUMBER, FIELD (over_budget) },
};

static char *
describe_bounds (const ZoeSheet *sheet, gconstpointer row)
{
  const ZoeFrameTimes *times = sheet->report;
  return g_strdup_printf (
      _ ("CPU-bound: %lu · GPU-bound: %lu · With time to spare: %lu · Unknown: %lu · Budget: %s"),
      (gulong) times->bound[ZOE_BOUND_CPU], (gulong) times->bound[ZOE_BOUND_GPU],
      (gulong) times->bound[ZOE_BOUND_NEITHER], (gulong) times->bound[ZOE_BOUND_UNKNOWN],
      zoe_format_duration ((guint64) times->budget).text);
}

static const ZoeSheetKind sheet_kind = { "frame-times", columns, G_N_ELEMENTS (columns), sizeof (Row),
                                         .remark = describe_bounds };

static ZoeSheet *
answer (const ZoeQuestion *question, GCancellable *cancellable, GError **error)
{
  ZoeScope scope = zoe_question_get_scope (question);
  ZoeFrameTimes *times =
      zoe_frame_times_new (question->capture, &scope, ((const ZoePageOptions *) question->options)->budget);
  const Row all[] = { { _ ("Frame time"), times->whole },
                      { _ ("Busy time"), times->busy },
                      { _ ("GPU time"), times->gpu } };
  Row *rows = g_new (Row, G_N_ELEMENTS (all));
  gsize count = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (all); i++)
    if (all[i].timing.spread.count > 0)
      rows[count++] = all[i];

  ZoeSheet *sheet = zoe_sheet_new (&sheet_kind, question->capture, rows, count);
  zoe_sheet_keep (sheet, rows, g_free);
  zoe_sheet_keep_report (sheet, times, times->notices, (GDestroyNotify) zoe_frame_times_free);
  return sheet;
}

GtkWidget *
zoe_frame_times_page_new (ZoeView *view)
{
  static const ZoePageKind kind = { &sheet_kind, N_ ("Frame Times"), N_ ("No whole frame to show"), NULL,
                                    answer };
  return GTK_WIDGET (zoe_page_new (&kind, view));
}
