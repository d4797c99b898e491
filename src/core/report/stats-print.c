#include "report/stats.h"

#include "report/identity.h"
#include "report/order.h"
#include "report/table.h"
#include "store/text.h"

/* In text, a row's name says all that tells it from another of that name. */
static GString *
label_row (GString *label, const ZoeStats *stats, const ZoeStatsRow *row)
{
  zoe_append_text (g_string_truncate (label, 0), row->name);
  if (row->value != NULL)
    g_string_append_printf (label, " [%s=%s]", stats->split, row->value);
  if (row->kind != ZOE_TRACK_CPU)
    g_string_append (label, row->kind == ZOE_TRACK_GPU ? " (GPU)" : " (async)");
  return label;
}

char *
zoe_stats_print (const ZoeStats *stats, ZoeReportStyle style)
{
  const ZoeColumn columns[] = {
    { "name" },
    { "kind" },
    { stats->split != NULL ? "value" : NULL },
    { "calls", "Calls" },
    { "total_ns", "Total" },
    { "self_ns", "Self" },
    { stats->per_frame ? "frames" : NULL, stats->per_frame ? "Frames" : NULL },
    { "mean_ns", stats->per_frame ? "Mean a frame" : "Mean" },
    { "min_ns", "Min" },
    { "median_ns", "Median" },
    { "p95_ns", "p95" },
    { "p99_ns", "p99" },
    { "max_ns", "Max" },
    { "noisy" },
    { NULL, "Name" },
  };
  ZoeTable *table = zoe_table_new (style, columns, G_N_ELEMENTS (columns));
  g_autoptr (GString) label = g_string_new (NULL);

  json_object_set_string_member (zoe_table_get_root (table), "per", stats->per_frame ? "frame" : "call");
  for (gsize i = 0; i < stats->n_rows; i++) {
    const ZoeStatsRow *row = &stats->rows[i];
    const ZoeSpread *spread = stats->per_frame ? &row->per_frame : &row->per_call;
    ZoeStatsSums sums = zoe_stats_get_sums (stats, row);
    const ZoeSeries *ahead = &stats->rows[MIN (i + 2, stats->n_rows - 1)].series;

    if (stats->per_frame)
      zoe_prefetch (ahead->cells, MIN (ahead->n_cells, ZOE_LOOK_AHEAD) * sizeof (ZoeFrameCell));
    zoe_append_text (label_row (label, stats, row), row->is_noisy ? " (noisy)" : "");
    zoe_table_add_text (table, row->name);
    zoe_table_add_text (table, zoe_track_kind_get_key (row->kind));
    zoe_table_add_text (table, row->value);
    zoe_table_add_integer (table, (gint64) sums.calls);
    zoe_table_add_time (table, sums.total);
    zoe_table_add_time (table, sums.self);
    zoe_table_add_integer (table, (gint64) spread->count);
    zoe_table_add_mean_time (table, spread->mean);
    zoe_table_add_time (table, spread->min);
    zoe_table_add_time (table, spread->median);
    zoe_table_add_time (table, spread->p95);
    zoe_table_add_time (table, spread->p99);
    zoe_table_add_time (table, spread->max);
    zoe_table_add_flag (table, row->is_noisy);
    zoe_table_add_text (table, label->str);
  }
  return zoe_table_finish (table, "zones", stats->notices);
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer data)
{
  const ZoeStatsRow *rows = data;
  return strcmp (rows[*(const guint32 *) a].name, rows[*(const guint32 *) b].name);
}

static char *
print_totals_as_text (const ZoeStats *stats, const guint32 *order)
{
  GString *text = g_string_new ("\nTotal time for each key ==============\n");
  g_autoptr (GString) label = g_string_new (NULL);

  for (gsize i = 0; i < stats->n_rows; i++) {
    const ZoeStatsRow *row = &stats->rows[order[i]];

    zoe_append_fixed (text, 9, 3, (double) row->total / 1e6);
    zoe_append_text (text, " ms ");
    zoe_append_printable (text, label_row (label, stats, row)->str);
    zoe_append_text (text, "\n");
  }
  return g_string_free (g_string_append_c (text, '\n'), FALSE);
}

char *
zoe_stats_print_totals (const ZoeStats *stats, ZoeReportStyle style)
{
  static const ZoeColumn columns[] = { { "name" }, { "kind" }, { "total_ns" } };
  g_autofree guint32 *order = zoe_order_new (
      (guint32) stats->n_rows, (ZoeOrderKeys){ stats->n_rows > 0 ? &stats->rows->total : NULL,
                                               sizeof *stats->rows, FALSE, compare_names, stats->rows });

  if (style == ZOE_REPORT_TEXT)
    return print_totals_as_text (stats, order);

  ZoeTable *table = zoe_table_new (style, columns, G_N_ELEMENTS (columns));
  for (gsize i = 0; i < stats->n_rows; i++) {
    const ZoeStatsRow *row = &stats->rows[order[i]];

    zoe_table_add_text (table, row->name);
    zoe_table_add_text (table, zoe_track_kind_get_key (row->kind));
    zoe_table_add_time (table, row->total);
  }
  return zoe_table_finish (table, "zones", stats->notices);
}
