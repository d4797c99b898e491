#include "report/grower.h"

typedef struct {
  guint32 branch;
  guint32 level; /* of its children, from 1 */
  gint64 start;
} Parent;

gpointer
zoe_grower_new (gpointer growth)
{
  ZoeGrower *grower = g_new0 (ZoeGrower, 1);
  const ZoeGrowth *own = grower->growth = growth;

  zoe_branches_init (&grower->branches);
  grower->parents = g_array_new (FALSE, FALSE, sizeof (Parent));
  grower->holders = g_array_new (FALSE, FALSE, sizeof (ZoeHolder));
  grower->spans = g_new (ZoeSpan, own->capture->n_tracks);
  for (gsize i = 0; i < own->capture->n_tracks; i++)
    grower->spans[i] = ZOE_SPAN_EMPTY;
  if (own->cpu_frames != NULL)
    grower->cells = zoe_cell_log_new (own->capture, own->cpu_frames, own->gpu_frames);
  return grower;
}

void
zoe_grower_free (gpointer worker)
{
  ZoeGrower *grower = worker;

  zoe_branches_clear (&grower->branches);
  g_array_unref (grower->parents);
  g_array_unref (grower->holders);
  g_clear_pointer (&grower->cells, zoe_cell_log_free);
  g_free (grower->spans);
  g_free (grower);
}

static inline void
add_whole_call (ZoeBranch *branch, const ZoeCall *call, gint64 length)
{
  if (G_UNLIKELY (branch->calls++ == 0))
    branch->call_start = call->start;
  branch->min = MIN (branch->min, length);
  branch->max = MAX (branch->max, length);
}

G_GNUC_NO_INLINE static void
add_unusual_call (const ZoeGrower *grower, ZoeBranch *branch, const ZoeBatch *batch, guint32 index)
{
  const ZoeCall *call = &batch->calls[index];

  zoe_sum_add (&branch->total, zoe_call_get_time (call));
  if (zoe_call_is_whole (call))
    add_whole_call (branch, call, zoe_batch_get_whole_length (batch, index));
  if ((call->flags & (ZOE_CALL_HAS_DETAILS | ZOE_CALL_OPEN)) == ZOE_CALL_HAS_DETAILS)
    zoe_branch_add_details (branch, grower->growth->capture, batch->details[index]);
}

static inline gboolean
may_only_hold (const ZoeGrowth *growth, const ZoeCall *call)
{
  return call->length > growth->shortest_frame &&
         zoe_spans_whole_frames (growth->capture, (ZoeSpan){ call->start, call->start + call->length });
}

gboolean
zoe_grower_add (gpointer worker, const ZoeBatch *batch, GError **error)
{
  ZoeGrower *grower = worker;
  const ZoeGrowth growth = *grower->growth;
  const ZoeSiteInfo *sites = growth.capture->sites;
  Parent *parents = (Parent *) g_array_set_size (grower->parents, batch->depths + 1)->data;
  ZoeSpan span = grower->spans[batch->track_index];

  parents[0] =
      (Parent){ zoe_branches_get (&grower->branches, ZOE_TREE_NO_PARENT, growth.roots[batch->track_index]),
                1 };
  for (guint32 i = 0, count = batch->count; i < count; i++) {
    const ZoeCall *call = &batch->calls[i];
    Parent parent = parents[call->depth];

    if (G_UNLIKELY (call->flags & ZOE_CALL_HIDDEN)) {
      parents[call->depth + 1] = parent;
      continue;
    }

    guint32 index = zoe_branches_get (&grower->branches, parent.branch,
                                      growth.by_site ? call->site : sites[call->site].name_id);
    ZoeBranch *branch = zoe_branch_at (&grower->branches, index);
    parents[call->depth + 1] = (Parent){ index, parent.level + 1, call->start };
    if (G_UNLIKELY (call->start < branch->first_start)) {
      branch->first_start = call->start;
      branch->first_order = batch->order + i;
    }
    if (G_UNLIKELY (!(call->flags & ZOE_CALL_COUNTS))) {
      zoe_sum_add (&branch->held, call->held);
      if (call->held > 0)
        g_array_append_vals (grower->holders,
                             &(ZoeHolder){ index, batch->track->id, call->start, call->held, parent.start },
                             1);
      continue;
    }
    /* An empty zone may have the same start as the one that holds. */
    if (G_UNLIKELY (call->start <= growth.latest_held) && call->length > 0)
      g_array_append_vals (grower->holders, &(ZoeHolder){ index, batch->track->id, call->start }, 1);

    zoe_span_cover (&span, call->start, call->start + call->length);
    zoe_sum_add (&branch->self, call->self);
    if (G_UNLIKELY (call->flags & (ZOE_CALL_HAS_DETAILS | ZOE_CALL_OPEN | ZOE_ZONE_SUSPENDED))) {
      add_unusual_call (grower, branch, batch, i);
    } else {
      zoe_sum_add (&branch->total, call->length);
      add_whole_call (branch, call, call->length);
    }
    if (grower->cells != NULL)
      zoe_cell_log_add (grower->cells, index, &branch->latest_cell, batch, i, zoe_call_get_time (call));
    if (parent.level >= growth.levels && !may_only_hold (&growth, call))
      i = call->after - 1;
  }
  grower->spans[batch->track_index] = span;
  return zoe_branches_check_size (&grower->branches, error);
}
