/* Scans a capture, and adds what each worker grew to an aggregate. */
#include "report/addition.h"

#include "report/frame-choice.h"
#include "report/identity.h"
#include "report/notices.h"
#include "report/order.h"

#include <math.h>

#define MOST_NOTICES 100

static void
add_track_spans (const ZoeAddition *addition, const GPtrArray *growers)
{
  ZoeBranches *branches = &addition->aggregate->branches;

  for (gsize i = 0; i < addition->capture->n_tracks; i++) {
    ZoeSpan span = ZOE_SPAN_EMPTY;

    for (guint w = 0; w < growers->len; w++) {
      const ZoeGrower *grower = growers->pdata[w];
      zoe_span_cover (&span, grower->spans[i].start, grower->spans[i].end);
    }
    if (span.start <= span.end) {
      guint32 root = zoe_branches_get (branches, ZOE_TREE_NO_PARENT, addition->root_labels[i]);
      zoe_sum_add (
          &zoe_branch_at (branches, root)->total,
          zoe_seam_extend_track (&addition->aggregate->seam, addition->capture->tracks[i]->id, span));
    }
  }
}

static int
compare_first_orders (gconstpointer a, gconstpointer b, gpointer branches)
{
  guint64 left = ((const ZoeBranch *) branches)[*(const guint32 *) a].first_order,
          right = ((const ZoeBranch *) branches)[*(const guint32 *) b].first_order;
  return (left > right) - (left < right);
}

/* What an earlier capture had stays first, whatever its clock said. */
static void
rank_new_branches (ZoeAggregate *aggregate)
{
  guint32 first = aggregate->ranks->len, count = aggregate->branches.count - first;
  if (count == 0)
    return;

  ZoeBranch *branches = zoe_branch_at (&aggregate->branches, first);
  g_autofree guint32 *order = zoe_order_new (count, (ZoeOrderKeys){ &branches->first_start, sizeof *branches,
                                                                    FALSE, compare_first_orders, branches });
  for (guint32 i = 0; i < count; i++)
    order[i] += first;
  g_array_append_vals (aggregate->ranks, order, count);
}

static void
keep_notices (ZoeAggregate *aggregate, const GPtrArray *notices)
{
  guint earlier = aggregate->notices->len;

  if (earlier > MOST_NOTICES)
    g_ptr_array_remove_range (aggregate->notices, 0, earlier - MOST_NOTICES);
  for (guint i = 0; i < notices->len; i++)
    if (earlier == 0 ||
        !g_ptr_array_find_with_equal_func (aggregate->notices, notices->pdata[i], g_str_equal, NULL))
      g_ptr_array_add (aggregate->notices, g_strdup (notices->pdata[i]));
}

static void
own_with_series (ZoeAggregate *aggregate, gconstpointer block)
{
  g_ptr_array_add (aggregate->series_owners, g_bytes_new_with_free_func (NULL, 0, g_free, (gpointer) block));
}

static ZoeCellLog *
start_series (ZoeAggregate *aggregate, ZoeGrowth *growth, ZoeSpan range, GPtrArray *notices)
{
  aggregate->series = NULL;
  g_ptr_array_set_size (aggregate->series_owners, 0);
  zoe_frame_lists_choose (&aggregate->cpu_frames, &aggregate->gpu_frames, growth->capture, range, notices);
  own_with_series (aggregate, aggregate->cpu_frames.indices);
  own_with_series (aggregate, aggregate->gpu_frames.indices);
  growth->cpu_frames = &aggregate->cpu_frames;
  growth->gpu_frames = &aggregate->gpu_frames;
  return zoe_cell_log_new (growth->capture, growth->cpu_frames, growth->gpu_frames);
}

static guint32 *
list_labels (const ZoeCapture *capture, gboolean by_site)
{
  guint32 *labels = g_new (guint32, capture->n_sites);

  for (guint32 site = 0; site < capture->n_sites; site++)
    labels[site] = by_site ? site : capture->sites[site].name_id;
  return labels;
}

gboolean
zoe_aggregate_add_within (ZoeAggregate *aggregate, const ZoeCapture *capture, const ZoeScope *scope,
                          const ZoeFrameLimits *limits, GCancellable *cancellable, GError **error)
{
  const ZoeTreeOptions *options = &aggregate->options;
  g_autoptr (GPtrArray) notices = zoe_notices_new_for_zones (capture, scope);
  g_auto (ZoeAddition) addition = zoe_addition_start (aggregate, capture, scope);
  g_autofree guint32 *labels = list_labels (capture, options->by_site);
  ZoeGrowth growth = { capture, addition.roots, labels, options->levels > 0 ? options->levels : G_MAXUINT,
                       limits != NULL ? limits->shortest_frame : G_MAXINT64 };
  ZoeScan scan = { capture,
                   scope,
                   limits != NULL ? limits->spans : NULL,
                   limits != NULL ? limits->kinds : 0,
                   .data = &growth,
                   zoe_grower_new,
                   zoe_grower_add,
                   zoe_grower_free,
                   zoe_grower_try_add_raw };
  g_autoptr (ZoeCellLog) cells =
      options->with_series ? start_series (aggregate, &growth, scope->range, notices) : NULL;

  zoe_seam_start_range (&aggregate->seam, scope->range);
  growth.latest_held = aggregate->seam.latest_start;

  g_autoptr (GPtrArray) recalled = scan.recalled = g_ptr_array_new ();
  scan.memo = limits != NULL ? limits->memo : NULL;
  scan.memo_key = growth.levels;
  for (gsize i = 0; i < capture->n_tracks; i++)
    scan.memo_key = addition.roots[i] != i ? zoe_id_mix (zoe_id_mix (scan.memo_key, i), addition.roots[i])
                                           : scan.memo_key;

  g_autoptr (GPtrArray) growers = zoe_scan_run (&scan, cancellable, error);
  if (growers == NULL)
    return FALSE;

  for (guint i = 0; i < recalled->len; i++)
    zoe_addition_merge (&addition, recalled->pdata[i], NULL);
  for (guint i = 0; i < growers->len; i++)
    zoe_addition_merge (&addition, growers->pdata[i], cells);
  add_track_spans (&addition, growers);
  g_ptr_array_set_size (growers, 0);
  rank_new_branches (aggregate);
  if (cells != NULL)
    own_with_series (aggregate, aggregate->series = zoe_cell_log_finish (cells, aggregate->branches.count));
  keep_notices (aggregate, notices);
  aggregate->noise = fmax (aggregate->noise, zoe_capture_get_noise (capture));
  return zoe_branches_check_size (&aggregate->branches, error);
}
