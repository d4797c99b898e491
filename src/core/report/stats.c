#include "report/stats.h"

#include "report/frame-choice.h"
#include "report/identity.h"
#include "report/notices.h"
#include "report/order.h"
#include "report/tally.h"

/* What rows are made with. */
typedef struct {
  double noise;
  ZoeStatsBucket *buckets; /* the room that is left for histograms */
  gint64 *totals;          /* room for every frame */
} Maker;

static void
add_row (ZoeStats *stats, ZoeTally *tally, const ZoeSeries *series, Maker *maker)
{
  const char *name = stats->capture->sites[tally->name_id].name;
  ZoeStatsRow *row = &stats->rows[stats->n_rows++];

  *row = (ZoeStatsRow){
    .id = zoe_id_mix_text (zoe_id_mix_text (tally->kind, name), tally->value),
    .name = name,
    .value = g_strdup (tally->value),
    .name_id = tally->name_id,
    .kind = tally->kind,
    .calls = tally->lengths.count,
    .total = tally->total,
    .self = tally->self,
    .n_outliers = tally->n_outliers,
  };
  memcpy (row->outliers, tally->outliers, sizeof row->outliers);
  zoe_distribution_describe (&tally->lengths, row, maker->buckets);
  maker->buckets += row->n_buckets;
  row->is_noisy = row->kind == ZOE_TRACK_CPU && row->calls > 0 && row->per_call.mean <= maker->noise;
  if (series != NULL) {
    row->series = *series;
    for (gsize i = 0; i < series->n_cells; i++)
      maker->totals[i] = series->cells[i].total;
    row->per_frame = zoe_spread_of (maker->totals, series->n_cells,
                                    zoe_stats_get_frames (stats, row)->count - series->n_cells);
  }
  if (row->value != NULL)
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

/* All that a row is sorted by. */
typedef struct {
  gint64 figure;
  const char *name;
  const ZoeStatsRow *row;
} Rank;

static int
compare_names (gconstpointer a, gconstpointer b, gpointer ranks)
{
  const Rank *left = (const Rank *) ranks + *(const guint32 *) a,
             *right = (const Rank *) ranks + *(const guint32 *) b;

  if (left->name != right->name)
    return strcmp (left->name, right->name);
  return left->row->kind != right->row->kind ? (int) left->row->kind - (int) right->row->kind
                                             : g_strcmp0 (left->row->value, right->row->value);
}

static void
sort_rows (ZoeStats *stats, ZoeStatsOrder by)
{
  g_autofree ZoeStatsRow *rows = stats->rows;
  g_autofree Rank *ranks = zoe_large_new (Rank, stats->n_rows + 1);

  for (gsize i = 0; i < stats->n_rows; i++) {
    const ZoeSpread *spread = stats->per_frame ? &rows[i].per_frame : &rows[i].per_call;
    ZoeStatsSums sums = zoe_stats_get_sums (stats, &rows[i]);
    gint64 mean; /* it is not negative, so its bits are in its order */

    memcpy (&mean, &spread->mean, sizeof mean);
    const gint64 figures[ZOE_STATS_BY_NAME + 1] = { sums.total,     sums.self,   (gint64) sums.calls,
                                                    mean,           spread->min, spread->max,
                                                    spread->median, spread->p95, spread->p99 };
    ranks[i] = (Rank){ figures[by], rows[i].name, &rows[i] };
  }

  g_autofree guint32 *order = zoe_order_new (
      (guint32) stats->n_rows, (ZoeOrderKeys){ &ranks->figure, sizeof *ranks, TRUE, compare_names, ranks });
  stats->rows = zoe_large_new (ZoeStatsRow, stats->n_rows);
  for (gsize i = 0; i < stats->n_rows; i++) {
    zoe_prefetch (&rows[order[MIN (i + ZOE_LOOK_AHEAD / 4, stats->n_rows - 1)]], sizeof *rows);
    stats->rows[i] = rows[order[i]];
  }
}

static void
make_rows (ZoeStats *stats, ZoeTallies *tallies, const ZoeScope *scope)
{
  const ZoeSiteInfo *sites = stats->capture->sites;
  ZoeSeries *series = tallies->cells != NULL ? zoe_cell_log_finish (tallies->cells, tallies->count) : NULL;
  g_autofree gint64 *totals = zoe_large_new (gint64, MAX (stats->cpu_frames.count, stats->gpu_frames.count));
  gsize n_buckets = 0;

  g_clear_pointer (&tallies->cells, zoe_cell_log_free);
  for (guint32 i = 1; i < tallies->count; i++)
    n_buckets += zoe_distribution_measure (&tallies->all[i].lengths);

  Maker maker = { zoe_capture_get_noise (stats->capture), zoe_large_new (ZoeStatsBucket, n_buckets + 1),
                  totals };
  g_ptr_array_add (stats->blocks, series);
  g_ptr_array_add (stats->blocks, maker.buckets);
  stats->rows = zoe_large_new (ZoeStatsRow, tallies->count);
  for (guint32 i = 1, last = tallies->count - 1; i <= last; i++) {
    __builtin_prefetch (&sites[tallies->all[MIN (i + ZOE_LOOK_AHEAD / 2, last)].name_id]);
    __builtin_prefetch (sites[tallies->all[MIN (i + ZOE_LOOK_AHEAD / 4, last)].name_id].name);
    if (zoe_scope_has_name (scope, sites[tallies->all[i].name_id].name) &&
        (!stats->per_frame || (series != NULL && series[i].n_cells > 0)))
      add_row (stats, &tallies->all[i], series != NULL ? &series[i] : NULL, &maker);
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

  ZoeScan scan = {
    capture, scope, .data = stats, zoe_tallies_new, zoe_tallies_add, zoe_tallies_free, zoe_tallies_try_add_raw
  };
  g_autoptr (GPtrArray) workers = zoe_scan_run (&scan, cancellable, error);
  if (workers == NULL)
    return NULL;

  for (; workers->len > 1; g_ptr_array_remove_index (workers, workers->len - 1))
    zoe_tallies_merge (workers->pdata[0], workers->pdata[workers->len - 1]);
  make_rows (stats, workers->pdata[0], scope);
  g_ptr_array_set_size (workers, 0);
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
