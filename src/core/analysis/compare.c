#include "analysis/compare.h"

#include "analysis/comparer.h"
#include "store/large.h"

#include <math.h>

#define FALSE_ALARMS 0.05
#define MOST_FREEDOM 64

typedef struct {
  const ZoeComparer *comparer;
  ZoeEstimate *runs; /* room for those of both sides */
  ZoeThresholds thresholds;
  double least;                      /* change that matters, in nanoseconds */
  double chance;                     /* of falling outside an interval, of which only one side is an alarm */
  double critical[MOST_FREEDOM + 1]; /* as needed */
} Judge;

static ZoeChange
change_of (const Judge *judge, guint subject, ZoeBasis basis)
{
  GArray *const *sides = judge->comparer->sides;
  guint n_old = sides[0]->len, n_new = sides[1]->len;

  for (guint i = 0; i < n_old + n_new; i++) {
    const ZoeSideRun *run = &g_array_index (sides[i >= n_old], ZoeSideRun, i < n_old ? i : i - n_old);

    judge->runs[i] = zoe_side_run_get_figures (run, subject)->time[basis];
    if (judge->runs[i].freedom == 0)
      judge->runs[i].freedom = run->profile->measures[ZOE_MEASURE_FRAME].time[basis].freedom;
  }
  return zoe_estimate_change (judge->runs, n_old, judge->runs + n_old, n_new);
}

/* The mean of its calls, and whether it is there or is a wait in any run. */
static ZoeFigures
merge_side (const GArray *side, guint subject)
{
  ZoeFigures merged = { 0 };

  for (guint i = 0; i < side->len; i++) {
    const ZoeFigures *figures = zoe_side_run_get_figures (&g_array_index (side, ZoeSideRun, i), subject);

    merged.calls += figures->calls / side->len;
    merged.is_present |= figures->is_present;
    merged.is_wait |= figures->is_wait;
    merged.is_idle |= figures->is_idle;
  }
  return merged;
}

static void
set_change (Judge *judge, ZoeComparisonRow *row, guint subject, ZoeBasis basis)
{
  ZoeChange change = change_of (judge, subject, basis);
  guint freedom = CLAMP (change.freedom, 1, MOST_FREEDOM);
  double size = change.after - change.before;

  if (judge->critical[freedom] == 0)
    judge->critical[freedom] = zoe_critical_t (freedom, judge->chance);
  row->basis = basis;
  row->before = change.before;
  row->after = change.after;
  row->low = size - judge->critical[freedom] * change.error;
  row->high = size + judge->critical[freedom] * change.error;
  row->kind = fabs (size) <= MAX (judge->least, judge->thresholds.of_zone * change.before) ? ZOE_CHANGE_NONE
              : row->low > 0                                                               ? ZOE_CHANGE_SLOWER
              : row->high < 0                                                              ? ZOE_CHANGE_FASTER
                                                                                           : ZOE_CHANGE_NONE;
}

static ZoeComparisonRow
judge_subject (Judge *judge, guint subject)
{
  ZoeFigures old = merge_side (judge->comparer->sides[0], subject),
             new = merge_side (judge->comparer->sides[1], subject);
  ZoeComparisonRow row = { .calls_before = old.calls,
                           .calls_after = new.calls,
                           .is_wait = old.is_wait || new.is_wait };

  set_change (judge, &row, subject, ZOE_BASIS_MEAN);

  /* The typical frame may show what hitches hide in the mean, for a zone that runs in most frames. */
  ZoeComparisonRow typical = row;
  set_change (judge, &typical, subject, ZOE_BASIS_TYPICAL);
  if (row.kind == ZOE_CHANGE_NONE && typical.kind != ZOE_CHANGE_NONE && typical.before > row.before / 4 &&
      typical.after > row.after / 4)
    row = typical;

  row.is_regression = row.kind == ZOE_CHANGE_SLOWER && !new.is_idle;
  if (old.is_present != new.is_present)
    row.kind = new.is_present ? ZOE_CHANGE_APPEARED : ZOE_CHANGE_WENT;
  return row;
}

/* A wait can grow because work shrank, and a zone can appear around work that was there before. Either is a
 * regression only if what holds it grew too. */
static gboolean
grew_with (const ZoeComparisonRow *row, const ZoeComparisonRow *holder)
{
  return holder->low > 0 && holder->after - holder->before >= (row->after - row->before) / 2;
}

static void
judge_measures (Judge *judge, ZoeComparison *comparison)
{
  static const char *const names[ZOE_N_MEASURES] = { "Frame time", "Busy time", "GPU time" };

  for (guint i = 0; i < ZOE_N_MEASURES; i++) {
    if (!merge_side (judge->comparer->sides[0], i).is_present ||
        !merge_side (judge->comparer->sides[1], i).is_present)
      continue;
    comparison->measures[i] = judge_subject (judge, i);
    comparison->measures[i].name = names[i];
    comparison->n_regressions += comparison->measures[i].is_regression;
  }
}

/* Paths come after their parents, so sizes add up backwards and places are dealt out forwards. */
static void
judge_paths (Judge *judge, ZoeComparison *comparison)
{
  guint count = comparison->paths->count, next_root = 0;
  g_autofree guint *sizes = g_new0 (guint, count), *places = g_new (guint, count),
                   *next_child = g_new (guint, count);

  for (guint i = count; i-- > 0;)
    if (sizes[i]++, zoe_paths_get (comparison->paths, i)->depth > 0)
      sizes[zoe_paths_get (comparison->paths, i)->parent] += sizes[i];

  comparison->rows = zoe_large_new (ZoeComparisonRow, count);
  comparison->n_rows = count;
  for (guint i = 0; i < count; i++) {
    const ZoePath *path = zoe_paths_get (comparison->paths, i);
    guint *next = path->depth == 0 ? &next_root : &next_child[path->parent];
    ZoeComparisonRow *row = &comparison->rows[places[i] = *next];

    *next += sizes[i];
    next_child[i] = places[i] + 1;
    *row = judge_subject (judge, ZOE_N_MEASURES + i);
    row->name = path->name;
    row->path = i;
    row->depth = path->depth;

    const ZoeComparisonRow *parent = &comparison->rows[places[path->parent]];
    if (path->depth == 0)
      row->is_regression = FALSE;
    else if (row->is_wait ||
             (row->kind == ZOE_CHANGE_APPEARED && parent->kind == ZOE_CHANGE_APPEARED && parent->depth == 0))
      row->is_regression &= grew_with (row, &comparison->measures[ZOE_MEASURE_FRAME]);
    else if (row->kind == ZOE_CHANGE_APPEARED)
      row->is_regression &=
          parent->kind == ZOE_CHANGE_APPEARED ? parent->is_regression : grew_with (row, parent);
    comparison->n_regressions += row->is_regression;
  }
}

ZoeComparison *
zoe_comparer_finish (ZoeComparer *comparer, ZoeThresholds thresholds, GError **error)
{
  g_autofree ZoeEstimate *runs = g_new (ZoeEstimate, comparer->sides[0]->len + comparer->sides[1]->len);
  Judge judge = { comparer, runs, thresholds };
  ZoeChange frame = change_of (&judge, ZOE_MEASURE_FRAME, ZOE_BASIS_MEAN);
  guint tested = 0;

  if (frame.freedom == 0) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                         "One frame of one run says nothing of its noise. Give captures with more frames, or "
                         "several on a side");
    return NULL;
  }

  judge.least = thresholds.of_frame * frame.before;

  /* A path that is smaller than the threshold on both sides cannot raise an alarm, so it is not counted. */
  for (guint subject = 0; subject < ZOE_N_MEASURES + comparer->paths->count; subject++) {
    ZoeChange change = change_of (&judge, subject, ZOE_BASIS_MEAN);
    tested += MAX (change.before, change.after) > judge.least;
  }
  judge.chance = 2 * FALSE_ALARMS / (ZOE_N_BASES * MAX (tested, 1));
  zoe_paths_seal (comparer->paths);

  ZoeComparison *comparison = g_new0 (ZoeComparison, 1);
  comparison->paths = g_steal_pointer (&comparer->paths);
  comparison->notices = zoe_comparer_list_notices (comparer);
  judge_measures (&judge, comparison);
  judge_paths (&judge, comparison);
  return comparison;
}

void
zoe_comparison_free (ZoeComparison *comparison)
{
  g_free (comparison->rows);
  g_strfreev (comparison->notices);
  zoe_paths_free (comparison->paths);
  g_free (comparison);
}
