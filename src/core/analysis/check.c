#include "analysis/check.h"

#include "analysis/explain.h"
#include "analysis/typical.h"
#include "report/stats.h"
#include "report/tree.h"
#include "store/spans.h"

#include <math.h>

#define MOST_MISSING 10   /* percent of the frames */
#define LATE_GPU_FRAMES 8 /* at the end, whose results a program need not wait for */

typedef struct {
  ZoeCapture *capture;
  const ZoeScope *scope;
  GCancellable *cancellable;
  ZoeStats *stats;
  ZoeTree *tree; /* only if allocations are limited */
  gint64 *by_frame;
  guint64 expected; /* frames in the range, those that were lost included */
} Checker;

static void
clear_checker (Checker *checker)
{
  g_clear_pointer (&checker->stats, zoe_stats_free);
  g_clear_pointer (&checker->tree, zoe_tree_free);
  g_free (checker->by_frame);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Checker, clear_checker)

#define cannot_judge(error, ...)                                                                             \
  (g_set_error ((error), G_IO_ERROR, G_IO_ERROR_INVALID_DATA, __VA_ARGS__), FALSE)

static gboolean
has_enough (const Checker *checker, const ZoeFrameList *frames, GError **error)
{
  gboolean is_gpu = frames == &checker->stats->gpu_frames;
  guint64 missing =
      checker->expected - MIN (frames->count + (is_gpu ? LATE_GPU_FRAMES : 0), checker->expected);

  if (is_gpu && checker->capture->n_queues == 0)
    return cannot_judge (error, "The capture has no GPU times");
  if (frames->count > 0 && 100 * missing <= MOST_MISSING * checker->expected)
    return TRUE;
  return cannot_judge (error,
                       "Too much is missing to judge: only %" G_GSIZE_FORMAT " of %" G_GUINT64_FORMAT
                       " frames have all their %szones",
                       frames->count, checker->expected, is_gpu ? "GPU " : "");
}

/* A name that is both on threads and on a GPU means the threads'. */
static const ZoeStatsRow *
find_row (const ZoeStats *stats, const char *name, GError **error)
{
  const ZoeStatsRow *found = NULL;
  const char *near = NULL;

  for (const ZoeStatsRow *row = stats->rows; row != stats->rows + stats->n_rows; row++) {
    if (g_str_equal (row->name, name) && row->series.n_cells > 0 &&
        (found == NULL || row->kind < found->kind))
      found = row;
    else if (g_ascii_strcasecmp (row->name, name) == 0 && !g_str_equal (row->name, name))
      near = row->name;
  }
  if (found == NULL && near != NULL)
    (void) cannot_judge (
        error, "The budget for “%s” matches no zone. Names keep their case, and there is a “%s”", name, near);
  else if (found == NULL)
    (void) cannot_judge (error, "The budget for “%s” matches no zone that ends in a frame", name);
  return found;
}

/* Its own, and those of every zone inside it. */
static gboolean
tally_allocations (Checker *checker, const char *zone, GError **error)
{
  gboolean is_tracked = zoe_capture_find_fact (checker->capture, 0, ZOE_FACT_INFO, "allocations") != NULL;

  if (checker->tree == NULL) {
    ZoeTreeOptions options = { .with_series = TRUE };
    g_autoptr (ZoeAggregate) aggregate = zoe_aggregate_new (&options);

    if (!zoe_aggregate_add (aggregate, checker->capture, checker->scope, checker->cancellable, error))
      return FALSE;
    checker->tree = zoe_aggregate_view (aggregate, NULL, &options);
  }

  for (guint32 i = 0, inside_until = 0; i < checker->tree->n_nodes; i++) {
    const ZoeTreeNode *node = &checker->tree->nodes[i];

    is_tracked |= node->own.allocations + node->own.frees > 0;
    if (!(node->flags & ZOE_NODE_IS_TRACK) && g_str_equal (node->name, zone))
      inside_until = MAX (inside_until, node->after);
    for (gsize cell = 0; i < inside_until && cell < node->series.n_cells; cell++)
      checker->by_frame[node->series.cells[cell].frame] += (gint64) node->series.cells[cell].allocations;
  }
  return is_tracked ||
         cannot_judge (
             error,
             "The budget for “%s” limits allocations, and the capture has none. Record it with --allocations",
             zone);
}

/* Fills in `by_frame`, and returns the frames to judge by. */
static const ZoeFrameList *
measure (Checker *checker, const ZoeBudget *budget, GError **error)
{
  const ZoeCapture *capture = checker->capture;
  const ZoeStatsRow *row = budget->zone != NULL ? find_row (checker->stats, budget->zone, error) : NULL;
  gboolean is_gpu = budget->limit == ZOE_LIMIT_GPU || (row != NULL && row->kind == ZOE_TRACK_GPU);
  const ZoeFrameList *frames = is_gpu ? &checker->stats->gpu_frames : &checker->stats->cpu_frames;

  if ((budget->zone != NULL && row == NULL) || !has_enough (checker, frames, error))
    return NULL;

  for (gsize i = 0; i < capture->n_frames; i++)
    checker->by_frame[i] = row != NULL                       ? 0
                           : budget->limit == ZOE_LIMIT_TIME ? zoe_frame_length (&capture->frames[i])
                           : budget->limit == ZOE_LIMIT_BUSY ? zoe_capture_get_busy_time (capture, i)
                                                             : zoe_capture_get_gpu_time (capture, i);
  if (row != NULL && budget->limit == ZOE_LIMIT_ALLOCATIONS)
    return tally_allocations (checker, row->name, error) ? frames : NULL;
  for (gsize i = 0; row != NULL && i < row->series.n_cells; i++)
    checker->by_frame[row->series.cells[i].frame] =
        budget->limit == ZOE_LIMIT_TIME ? row->series.cells[i].total : row->series.cells[i].calls;
  return frames;
}

/* Where the worst frame is much like the others, what changed in it says nothing, and the largest part does.
 */
static char *
find_cause (const Checker *checker, const ZoeFinding *finding, gsize frame, gint64 median)
{
  const ZoeBudget *budget = finding->budget;
  const ZoeStatsRow *largest = NULL;
  gint64 most = 0;

  if (median <= budget->most) {
    g_autoptr (ZoeExplanation) explanation =
        zoe_explain (checker->capture, frame, checker->cancellable, NULL);

    for (guint i = 0; explanation != NULL && i < explanation->n_causes && explanation->causes[i].extra > 0;
         i++)
      if (budget->zone == NULL ||
          g_strv_contains ((const char *const *) explanation->causes[i].path, budget->zone))
        return zoe_cause_describe (&explanation->causes[i]);
  }
  if (budget->zone != NULL)
    return g_strdup_printf (median <= budget->most ? "%s itself" : "%s is over in most frames", budget->zone);

  g_autofree guint8 *waits = zoe_capture_list_waits (checker->capture);
  for (const ZoeStatsRow *row = checker->stats->rows; row != checker->stats->rows + checker->stats->n_rows;
       row++) {
    const ZoeFrameCell *cell = zoe_series_find (&row->series, (guint32) frame);

    if (cell != NULL && cell->self > most && !waits[row->name_id] &&
        (row->kind == ZOE_TRACK_GPU) == (budget->limit == ZOE_LIMIT_GPU)) {
      largest = row;
      most = cell->self;
    }
  }
  if (largest == NULL)
    return g_strdup ("no zone did any work in it");

  g_autofree char *time = zoe_budget_format (budget, most);
  return g_strdup_printf ("%s has the most self time, %s", largest->name, time);
}

static gboolean
judge (Checker *checker, ZoeFinding *finding, GError **error)
{
  const ZoeBudget *budget = finding->budget;
  const ZoeFrameList *frames = measure (checker, budget, error);
  if (frames == NULL)
    return FALSE;

  g_autofree gint64 *values = g_new (gint64, frames->count);
  gsize worst = frames->indices[0];
  for (gsize i = 0; i < frames->count; i++) {
    values[i] = checker->by_frame[frames->indices[i]];
    finding->frames_over += values[i] > budget->most;
    worst = values[i] > checker->by_frame[worst] ? frames->indices[i] : worst;
  }

  gint64 median = zoe_spread_of (values, frames->count, 0).median;
  gsize rank = (gsize) ceil (budget->percentile * (double) frames->count / 100 - 1e-9);
  finding->measured = values[CLAMP (rank, 1, frames->count) - 1];
  finding->is_broken = finding->measured > budget->most;
  finding->frames = frames->count;
  finding->worst_frame = checker->capture->frames[worst].number;
  finding->worst = checker->by_frame[worst];
  finding->cause = finding->is_broken ? find_cause (checker, finding, worst, median) : NULL;
  return TRUE;
}

/* Frames lost with a gap show as numbers that were skipped, and before the first that arrived. */
static guint64
count_expected (const ZoeCapture *capture, ZoeSpan range)
{
  gsize first = zoe_capture_find_frame (capture, range.start),
        end = zoe_capture_find_frame (capture, range.end);

  first += first < end && capture->frames[first].start < range.start;
  if (first >= end)
    return 0;
  if (capture->totals.dropped_zones == 0)
    return end - first;
  return capture->frames[end - 1].number + 1 -
         (range.start == G_MININT64 ? 0 : capture->frames[first].number);
}

static gboolean
can_judge (const ZoeCapture *capture, GError **error)
{
  if (!capture->complete)
    return cannot_judge (error, "Too much may be missing to judge: the capture is cut short or damaged");
  if (capture->n_frames == 0)
    return cannot_judge (
        error,
        "Budgets are for frames, and the capture has none. Choose a zone or a marker to stand for them");
  if (capture->n_gaps == 0 && 100 * capture->totals.dropped_zones >
                                  MOST_MISSING * (capture->totals.zones + capture->totals.dropped_zones))
    return cannot_judge (error, "Too much is missing to judge: %" G_GUINT64_FORMAT " zones were dropped",
                         capture->totals.dropped_zones);
  return TRUE;
}

ZoeCheck *
zoe_check_new (ZoeCapture *capture, const ZoeScope *scope, GArray *budgets, GCancellable *cancellable,
               GError **error)
{
  g_auto (Checker) checker = { capture, scope, cancellable, .by_frame = g_new (gint64, capture->n_frames),
                               .expected =
                                   count_expected (capture, scope != NULL ? scope->range : ZOE_RANGE_ALL) };

  if (!can_judge (capture, error) ||
      (checker.stats = zoe_stats_new (capture, scope, &(ZoeStatsOptions){ .with_series = TRUE }, cancellable,
                                      error)) == NULL)
    return NULL;

  g_autoptr (ZoeCheck) check = g_new (ZoeCheck, 1);
  *check = (ZoeCheck){ g_new0 (ZoeFinding, budgets->len), budgets->len, 0, g_strdupv (checker.stats->notices),
                       g_array_ref (budgets) };
  for (guint i = 0; i < budgets->len; i++) {
    check->findings[i].budget = &g_array_index (budgets, ZoeBudget, i);
    if (!judge (&checker, &check->findings[i], error))
      return NULL;
    check->n_broken += check->findings[i].is_broken;
  }
  return g_steal_pointer (&check);
}

void
zoe_check_free (ZoeCheck *check)
{
  for (guint i = 0; i < check->n_findings; i++)
    g_free (check->findings[i].cause);
  g_free (check->findings);
  g_strfreev (check->notices);
  g_array_unref (check->budgets);
  g_free (check);
}
