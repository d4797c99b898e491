#include "report/stats.h"
#include "ui/pages/builders.h"
#include "ui/pages/spread.h"

#include <glib/gi18n.h>

#define FIELD(member) ZOE_FIELD (ZoeStatsRow, member)
#define SPREAD_SHARE 0.4

static guint64
identify (gconstpointer row)
{
  return ((const ZoeStatsRow *) row)->id;
}

static const char *
get_zone (gconstpointer row)
{
  return ((const ZoeStatsRow *) row)->name;
}

static char *
name (const ZoeSheet *sheet, gconstpointer data)
{
  const ZoeStatsRow *row = data;
  return row->kind == ZOE_TRACK_GPU ? g_strdup_printf (_ ("%s (GPU)"), row->name) : g_strdup (row->name);
}

static const ZoeSheetColumn columns[] = {
  { N_ ("Zone"), ZOE_UNIT_TEXT, .text = name },
  { N_ ("Calls"), ZOE_UNIT_NUMBER, FIELD (calls) },
  { N_ ("Total"), ZOE_UNIT_TIME, FIELD (total) },
  { N_ ("Self"), ZOE_UNIT_TIME, FIELD (self) },
  { N_ ("Mean"), ZOE_UNIT_TIME, FIELD (per_call.mean), ZOE_EXTRA },
  { N_ ("Shortest"), ZOE_UNIT_TIME, FIELD (per_call.min), ZOE_EXTRA },
  { N_ ("Median"), ZOE_UNIT_TIME, FIELD (per_call.median) },
  { N_ ("P95"), ZOE_UNIT_TIME, FIELD (per_call.p95), ZOE_EXTRA },
  { N_ ("P99"), ZOE_UNIT_TIME, FIELD (per_call.p99) },
  { N_ ("Longest"), ZOE_UNIT_TIME, FIELD (per_call.max), ZOE_EXTRA },
  { N_ ("Mean a Frame"), ZOE_UNIT_TIME, FIELD (per_frame.mean), ZOE_EXTRA },
  { N_ ("Median a Frame"), ZOE_UNIT_TIME, FIELD (per_frame.median), ZOE_EXTRA },
  { N_ ("P99 a Frame"), ZOE_UNIT_TIME, FIELD (per_frame.p99), ZOE_EXTRA },
  { N_ ("Most in a Frame"), ZOE_UNIT_TIME, FIELD (per_frame.max), ZOE_EXTRA },
};

static const ZoeSheetKind sheet_kind = {
  "statistics", columns,  G_N_ELEMENTS (columns), sizeof (ZoeStatsRow), .track_kind = FIELD (kind),
  identify,     get_zone,
};

static ZoeSheet *
answer (const ZoeQuestion *question, GCancellable *cancellable, GError **error)
{
  ZoeScope scope = zoe_question_get_scope (question);
  ZoeStats *stats = zoe_stats_new (question->capture, &scope, &(ZoeStatsOptions){ .with_series = TRUE },
                                   cancellable, error);
  if (!stats)
    return NULL;

  ZoeSheet *sheet = zoe_sheet_new (&sheet_kind, question->capture, stats->rows, stats->n_rows);
  zoe_sheet_keep_report (sheet, stats, stats->notices, (GDestroyNotify) zoe_stats_free);
  return sheet;
}

static void
visit_longest (ZoeView *view, const ZoeSheet *sheet, gconstpointer data)
{
  const ZoeStatsRow *row = data;
  if (row->n_outliers > 0)
    zoe_view_go_to_zone (view, row->outliers->track, row->name, row->outliers->span.start);
}

GtkWidget *
zoe_statistics_page_new (ZoeView *view)
{
  static const ZoePageKind kind = {
    &sheet_kind, N_ ("Statistics"), N_ ("No zones to show"), N_ ("Filter zones"), answer, visit_longest
  };
  ZoePage *page = zoe_page_new (&kind, view);
  zoe_page_set_side (page, zoe_spread_pane_new (zoe_page_get_table (page), view), SPREAD_SHARE);
  return GTK_WIDGET (page);
}
