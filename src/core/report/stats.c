#include "report/stats.h"

#include "report/frame-choice.h"
#include "report/identity.h"
#include "report/notices.h"
#include "report/tally.h"

static ZoeSpread
spread_over_frames (const ZoeSeries *series, const ZoeFrameList *frames)
{
  g_autofree gint64 *totals = g_new (gint64, series->n_cells);

  for (gsize i = 0; i < series->n_cells; i++)
    totals[i] = series->cells[i].total;
  return zoe_spread_of (totals, series->n_cells, frames->count - series->n_cells);
}

static void
add_row (ZoeStats *stats, ZoeTally *tally, const ZoeSeries *series, double noise)
{
  const char *name = stats->capture->sites[tally->name_id].name;
  ZoeStatsRow *row = &stats->rows[stats->n_rows++];

  *row = (ZoeStatsRow){
    .id = zoe_id_mix_text (zoe_id_mix_text (tally->kind, name), tally->value),
    .name = name,
    .value = g_steal_pointer (&tally->value),
    .name_id = tally->name_id,
    .kind = tally->kind,
    .calls = tally->lengths.count,
    .total = tally->total,
    .self = tally->self,
    .n_outliers = tally->n_outliers,
  };
  memcpy (row->outliers, tally->outliers, sizeof row->outliers);
  zoe_distribution_describe (&tally->lengths, row);
  row->is_noisy = row->kind == ZOE_TRACK_CPU && row->calls > 0 && row->per_call.mean <= noise;
  if (series != NULL) {
    row->series = series[tally->index];
    row->per_frame = spread_over_frames (&row->series, zoe_stats_get_frames (stats, row));
  }
  g_ptr_array_add (stats->blocks, (gpointer) row->histogram);
  g_ptr_array_add (stats->blocks, (gpointer) row->value);
}

const ZoeFrameList *
zoe_stats_get_frames (const ZoeStats *stats, const ZoeStatsRow *row)
{
  return row->kind == ZOE_TRACK_GPU ? &stats->gpu_frames : &stats->cpu_frames;
}

ZoeStatsSums
zoe_stats_get_sums (const ZoeStats *stats, const ZoeStatsRow *row)
{
  ZoeStatsSums sums = { 0 };

  if (!stats->per_frame)
    return (ZoeStatsSums){ row->calls, row->total, row->self };
  for (gsize i = 0; i < row->series.n_cells; i++) {
    sums.calls += row->series.cells[i].calls;
    zoe_sum_add (&sums.total, row->series.cells[i].total);
    zoe_sum_add (&sums.self, row->series.cells[i].self);
  }
  return sums;
}

typedef struct {
  double figure;
  const ZoeStatsRow *row;
} Rank;

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  const Rank *left = a, *right = b;

  if (left->figure != right->figure)
    return left->figure < right->figure ? 1 : -1;
  if (left->row->name != right->row->name)
    return strcmp (left->row->name, right->row->name);
  return left->row->kind != right->row->kind ? (int) left->row->kind - (int) right->row->kind
                                             : g_strcmp0 (left->row->value, right->row->value);
}

static void
sort_rows (ZoeStats *stats, ZoeStatsOrder order)
{
  g_autofree ZoeStatsRow *rows = stats->rows;
  g_autofree Rank *ranks = g_new (Rank, stats->n_rows + 1);

  for (gsize i = 0; i < stats->n_rows; i++) {
    const ZoeSpread *spread = stats->per_frame ? &rows[i].per_frame : &rows[i].per_call;
    ZoeStatsSums sums = zoe_stats_get_sums (stats, &rows[i]);
    const double figures[ZOE_STATS_BY_NAME + 1] = {
      (double) sums.total,  (double) sums.self,   (double) sums.calls,     spread->mean,
      (double) spread->min, (double) spread->max, (double) spread->median, (double) spread->p95,
      (double) spread->p99,
    };

    ranks[i] = (Rank){ figures[order], &rows[i] };
  }
  qsort (ranks, stats->n_rows, sizeof *ranks, compare_ranks);
  stats->rows = g_new0 (ZoeStatsRow, stats->n_rows);
  for (gsize i = 0; i < stats->n_rows; i++)
    stats->rows[i] = *ranks[i].row;
}

static void
make_rows (ZoeStats *stats, ZoeTallies *tallies, const ZoeScope *scope)
{
  ZoeSeries *series = tallies->cells != NULL ? zoe_cell_log_finish (tallies->cells, tallies->all->len) : NULL;
  double noise = zoe_capture_get_noise (stats->capture);

  g_ptr_array_add (stats->blocks, series);
  stats->rows = g_new0 (ZoeStatsRow, tallies->all->len);
  for (guint i = 0; i < tallies->all->len; i++) {
    ZoeTally *tally = tallies->all->pdata[i];

    if (zoe_scope_has_name (scope, stats->capture->sites[tally->name_id].name) &&
        (!stats->per_frame || (series != NULL && series[i].n_cells > 0)))
      add_row (stats, tally, series, noise);
  }
}

static void
note_rows (const ZoeStats *stats, GPtrArray *notices)
{
  guint64 noisy = 0, with_values = 0;
  const char *example = NULL;

  for (gsize i = stats->n_rows; i-- > 0;) {
    noisy += stats->rows[i].is_noisy != FALSE;
    example = stats->rows[i].is_noisy ? stats->rows[i].name : example;
    with_values += stats->rows[i].value != NULL;
  }
  zoe_notices_add_noisy (notices, noisy, example);
  if (stats->split != NULL && with_values == 0)
    g_ptr_array_add (notices, g_strdup_printf ("No zone has an argument named “%s”.", stats->split));
}

ZoeStats *
zoe_stats_new (ZoeCapture *capture, const ZoeScope *scope, const ZoeStatsOptions *options,
               GCancellable *cancellable, GError **error)
{
  scope = zoe_scope_or_all (scope);

  ZoeStatsOptions chosen = options != NULL ? *options : (ZoeStatsOptions){ 0 };
  g_autoptr (GPtrArray) notices = zoe_notices_new_for_zones (capture, scope);
  g_autoptr (ZoeStats) stats = g_new0 (ZoeStats, 1);

  stats->capture = zoe_capture_ref (capture);
  stats->blocks = g_ptr_array_new_with_free_func (g_free);
  stats->per_frame = chosen.per_frame;
  stats->split = g_strdup (chosen.split);
  if (chosen.per_frame || chosen.with_series)
    zoe_frame_lists_choose (&stats->cpu_frames, &stats->gpu_frames, capture, scope->range, notices);
  if (chosen.per_frame && stats->cpu_frames.count == 0)
    g_ptr_array_add (notices, g_strdup ("There is no whole frame, so there are no figures for a frame."));

  ZoeScan scan = { capture, scope, .data = stats, zoe_tallies_new, zoe_tallies_add, zoe_tallies_free };
  g_autoptr (GPtrArray) workers = zoe_scan_run (&scan, cancellable, error);
  if (workers == NULL)
    return NULL;

  for (; workers->len > 1; g_ptr_array_remove_index (workers, workers->len - 1))
    zoe_tallies_merge (workers->pdata[0], workers->pdata[workers->len - 1]);
  make_rows (stats, workers->pdata[0], scope);
  sort_rows (stats, chosen.order);
  note_rows (stats, notices);
  stats->notices = zoe_notices_finish (notices);
  return g_steal_pointer (&stats);
}

void
zoe_stats_free (ZoeStats *stats)
{
  g_free (stats->rows);
  g_free (stats->cpu_frames.indices);
  g_free (stats->gpu_frames.indices);
  g_free (stats->split);
  g_strfreev (stats->notices);
  g_ptr_array_unref (stats->blocks);
  zoe_capture_unref (stats->capture);
  g_free (stats);
}
