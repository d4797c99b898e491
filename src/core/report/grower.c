#include "report/grower.h"

#define LEFT_OUT (-1)

typedef struct {
  guint32 branch; /* a call's own or, if it has none, its parent's */
  gint32 levels;  /* how many more are kept beneath it, or LEFT_OUT */
} Step;

gpointer
zoe_grower_new (gpointer growth)
{
  ZoeGrower *grower = g_new0 (ZoeGrower, 1);
  const ZoeGrowth *own = grower->growth = growth;

  zoe_branches_init (&grower->branches);
  grower->steps = g_array_new (FALSE, FALSE, sizeof (Step));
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
  g_array_unref (grower->steps);
  g_array_unref (grower->holders);
  g_clear_pointer (&grower->cells, zoe_cell_log_free);
  g_free (grower->spans);
  g_free (grower);
}

static inline gboolean
may_only_hold (const ZoeGrowth *growth, const ZoeCall *call)
{
  return !(call->flags & ZOE_CALL_COUNTS) ||
         (call->length > growth->shortest_frame &&
          zoe_spans_whole_frames (growth->capture, (ZoeSpan){ call->start, call->start + call->length }));
}

G_GNUC_NO_INLINE static Step
find_any_branch (ZoeGrower *grower, const ZoeCall *call, Step parent)
{
  if (parent.levels <= 0 || call->after == 0)
    return (Step){ parent.branch, LEFT_OUT };
  if (call->flags & ZOE_CALL_HIDDEN)
    return parent;
  return (Step){ zoe_branches_get (&grower->branches, parent.branch, grower->growth->labels[call->site]),
                 parent.levels == 1 && may_only_hold (grower->growth, call) ? 1 : parent.levels - 1 };
}

/* Calls of one depth do not wait for each other, so their misses in the cache overlap. */
G_GNUC_NO_INLINE static void
find_branches (ZoeGrower *grower, const ZoeBatch *batch, Step *steps)
{
  const guint32 *labels = grower->growth->labels;
  Step *step = steps;

  *step++ = (Step){ zoe_branches_get (&grower->branches, ZOE_TREE_NO_PARENT,
                                      grower->growth->roots[batch->track_index]),
                    (gint32) MIN (grower->growth->levels, G_MAXINT32) };

  ZoeChildIndex paths = grower->branches.paths;
  for (const ZoeCall *call = batch->calls + 1, *end = batch->calls + batch->n_calls; call < end;
       call++, step++) {
    const Step *parent = &steps[call->parent];
    const ZoeChildSlot *slot =
        zoe_child_index_find_slot (&paths, zoe_child_key (parent->branch, labels[call->site]));

    if (G_LIKELY (slot->is_used && call->flags & ZOE_CALL_COUNTS && parent->levels > 1)) {
      step->levels = parent->levels - 1;
      step->branch = slot->node;
    } else {
      *step = find_any_branch (grower, call, *parent);
      paths = grower->branches.paths;
    }
  }
  memset (step, 0, ZOE_LOOK_AHEAD * sizeof *step);
}

static inline void
add_whole_call (ZoeBranch *branch, const ZoeCall *call, gint64 length)
{
  if (G_UNLIKELY (branch->calls++ == 0))
    branch->call_start = call->start;
  branch->min = MIN (branch->min, length);
  branch->max = MAX (branch->max, length);
}

static inline void
add_plain_call (ZoeBranch *branch, const ZoeCall *call, gint64 length)
{
  zoe_sum_add (&branch->self, call->self);
  zoe_sum_add (&branch->total, length);
  add_whole_call (branch, call, length);
}

static gint64
find_parent_start (const ZoeBatch *batch, const ZoeCall *call)
{
  do
    call = &batch->calls[call->parent];
  while (call->flags & ZOE_CALL_HIDDEN);
  return call->start;
}

G_GNUC_NO_INLINE static void
add_any_call (ZoeGrower *grower, const ZoeBatch *batch, const ZoeCall *call, guint32 place)
{
  guint32 index = (guint32) (call - batch->calls);
  ZoeHolder holder = { place, batch->track->id, call->start };
  ZoeBranch *branch = zoe_branch_at (&grower->branches, place);

  if (call->flags & ZOE_CALL_HIDDEN)
    return;

  zoe_branch_note_start (branch, call->start, batch->order + call->after);
  if (!(call->flags & ZOE_CALL_COUNTS)) {
    zoe_sum_add (&branch->held, holder.held = call->held);
    if (call->held > 0) {
      holder.parent_start = find_parent_start (batch, call);
      g_array_append_val (grower->holders, holder);
    }
    return;
  }
  /* An empty zone may have the same start as the one that holds. */
  if (call->start <= grower->growth->latest_held && call->length > 0)
    g_array_append_val (grower->holders, holder);

  zoe_sum_add (&branch->self, call->self);
  zoe_sum_add (&branch->total, zoe_call_get_time (call));
  if (zoe_call_is_whole (call))
    add_whole_call (branch, call, zoe_batch_get_whole_length (batch, index));
  if ((call->flags & (ZOE_CALL_HAS_DETAILS | ZOE_CALL_OPEN)) == ZOE_CALL_HAS_DETAILS)
    zoe_branch_add_details (branch, grower->growth->capture, batch->details[index]);
  if (grower->cells != NULL)
    zoe_cell_log_add (grower->cells, place, &branch->latest_cell, batch, index, zoe_call_get_time (call));
}

G_GNUC_NO_INLINE static void
add_calls (ZoeGrower *grower, const ZoeBatch *batch, const Step *steps)
{
  ZoeBranch *branches = zoe_branch_at (&grower->branches, 0);
  const gint64 plain_after = grower->cells != NULL ? G_MAXINT64 : grower->growth->latest_held;
  const Step *step = steps + 1;

  for (const ZoeCall *call = batch->calls + 1, *end = batch->calls + batch->n_calls; call < end;
       call++, step++) {
    ZoeBranch *branch = &branches[step->branch];

    __builtin_prefetch (&branches[step[ZOE_LOOK_AHEAD].branch].total, 1);
    __builtin_prefetch (&branches[step[ZOE_LOOK_AHEAD].branch].first_start, 1);
    if (G_UNLIKELY (step->levels == LEFT_OUT))
      continue;
    if (G_LIKELY (zoe_call_is_plain (call) && call->start > branch->first_start && call->start > plain_after))
      add_plain_call (branch, call, call->length);
    else
      add_any_call (grower, batch, call, step->branch);
  }
}

/* A call holds all of its subtree, so only the outermost that count are looked at. */
static void
cover_calls (ZoeSpan *span, const ZoeBatch *batch)
{
  for (guint32 place = 0; place < batch->count;) {
    const ZoeCall *call = &batch->calls[batch->in_order[place++]];

    if (call->flags & ZOE_CALL_COUNTS) {
      zoe_span_cover (span, call->start, call->start + call->length);
      place = call->after;
    }
  }
}

gboolean
zoe_grower_add (gpointer worker, const ZoeBatch *batch, GError **error)
{
  ZoeGrower *grower = worker;
  Step *steps = (Step *) g_array_set_size (grower->steps, batch->n_calls + ZOE_LOOK_AHEAD)->data;

  find_branches (grower, batch, steps);
  add_calls (grower, batch, steps);
  cover_calls (&grower->spans[batch->track_index], batch);
  return zoe_branches_check_size (&grower->branches, error);
}

/* Fails at a call that is the first of its branch, which needs its place in the order. */
G_GNUC_NO_INLINE static gboolean
find_known_branches (const ZoeGrower *grower, const ZoeBatch *batch, guint32 *places)
{
  const ZoeChildIndex paths = grower->branches.paths;
  const ZoeBranch *branches = grower->branches.all;
  const guint32 *labels = grower->growth->labels;
  guint32 *place = places + 1;

  for (const ZoeCall *call = batch->calls + 1, *end = batch->calls + batch->n_calls; call < end; call++) {
    const ZoeChildSlot *slot =
        zoe_child_index_find_slot (&paths, zoe_child_key (places[call->parent], labels[call->site]));

    if (G_UNLIKELY (!slot->is_used || call->start < branches[slot->node].first_start))
      return FALSE;
    *place++ = slot->node;
  }
  return TRUE;
}

G_GNUC_NO_INLINE static void
add_raw_calls (ZoeGrower *grower, const ZoeBatch *batch, const guint32 *places)
{
  ZoeBranch *branches = grower->branches.all;
  const gint64 plain_after = grower->growth->latest_held;
  const guint32 *place = places + 1;

  for (const ZoeCall *call = batch->calls + 1, *end = batch->calls + batch->n_calls; call < end;
       call++, place++) {
    gint64 time = call->self;

    zoe_sum_add (&branches[places[call->parent]].self, -time);
    if (G_LIKELY (zoe_call_is_plain (call) && call->start > plain_after))
      add_plain_call (&branches[*place], call, time);
    else
      add_any_call (grower, batch, call, *place);
  }
}

gboolean
zoe_grower_try_add_raw (gpointer worker, const ZoeBatch *batch)
{
  ZoeGrower *grower = worker;

  if (grower->cells != NULL || batch->n_depths > grower->growth->levels)
    return FALSE;

  guint32 *places = (guint32 *) g_array_set_size (grower->steps, batch->n_calls)->data;
  places[ZOE_CALL_TRACK] =
      zoe_branches_get (&grower->branches, ZOE_TREE_NO_PARENT, grower->growth->roots[batch->track_index]);
  if (!find_known_branches (grower, batch, places))
    return FALSE;

  add_raw_calls (grower, batch, places);
  for (const ZoeCall *call = batch->calls + 1;
       call < batch->calls + batch->n_calls && call->parent == ZOE_CALL_TRACK; call++)
    zoe_span_cover (&grower->spans[batch->track_index], call->start, call->start + call->length);
  return TRUE;
}
