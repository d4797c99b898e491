#include "report/stats.h"

#include "report/identity.h"
#include "report/table.h"
#include "store/text.h"

/* In text, a row's name says all that tells it from another of that name. */
static char *
label_row (const ZoeStats *stats, const ZoeStatsRow *row)
{
  GString *label = g_string_new (row->name);

  if (row->value != NULL)
    g_string_append_printf (label, " [%s=%s]", stats->split, row->value);
  if (row->kind != ZOE_TRACK_CPU)
    g_string_append (label, row->kind == ZOE_TRACK_GPU ? " (GPU)" : " (async)");
  return g_string_free (label, FALSE);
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

  json_object_set_string_member (zoe_table_get_root (table), "per", stats->per_frame ? "frame" : "call");
  for (gsize i = 0; i < stats->n_rows; i++) {
    const ZoeStatsRow *row = &stats->rows[i];
    const ZoeSpread *spread = stats->per_frame ? &row->per_frame : &row->per_call;
    ZoeStatsSums sums = zoe_stats_get_sums (stats, row);
    g_autofree char *label = label_row (stats, row);
    g_autofree char *flagged = g_strconcat (label, row->is_noisy ? " (noisy)" : "", NULL);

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
    zoe_table_add_text (table, flagged);
  }
  return zoe_table_finish (table, "zones", stats->notices);
}

static int
compare_totals (gconstpointer a, gconstpointer b)
{
  const ZoeStatsRow *left = *(const ZoeStatsRow *const *) a, *right = *(const ZoeStatsRow *const *) b;
  return left->total != right->total ? (left->total > right->total) - (left->total < right->total)
                                     : strcmp (left->name, right->name);
}

static char *
print_totals_as_text (const ZoeStats *stats, const GPtrArray *rows)
{
  GString *text = g_string_new ("\nTotal time for each key ==============\n");

  for (guint i = 0; i < rows->len; i++) {
    const ZoeStatsRow *row = rows->pdata[i];
    g_autofree char *label = label_row (stats, row);

    zoe_append_fixed (text, 9, 3, (double) row->total / 1e6);
    zoe_append_printable (g_string_append (text, " ms "), label);
    g_string_append_c (text, '\n');
  }
  return g_string_free (g_string_append_c (text, '\n'), FALSE);
}

char *
zoe_stats_print_totals (const ZoeStats *stats, ZoeReportStyle style)
{
  static const ZoeColumn columns[] = { { "name" }, { "kind" }, { "total_ns" } };
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();

  for (gsize i = 0; i < stats->n_rows; i++)
    g_ptr_array_add (rows, &stats->rows[i]);
  g_ptr_array_sort (rows, compare_totals);
  if (style == ZOE_REPORT_TEXT)
    return print_totals_as_text (stats, rows);

  ZoeTable *table = zoe_table_new (style, columns, G_N_ELEMENTS (columns));
  for (guint i = 0; i < rows->len; i++) {
    const ZoeStatsRow *row = rows->pdata[i];

    zoe_table_add_text (table, row->name);
    zoe_table_add_text (table, zoe_track_kind_get_key (row->kind));
    zoe_table_add_time (table, row->total);
  }
  return zoe_table_finish (table, "zones", stats->notices);
}
