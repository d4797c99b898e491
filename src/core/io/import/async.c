#include "io/import/async.h"

#include "io/import/arguments.h"
#include "io/import/nesting.h"
#include "io/import/pairing.h"
#include "io/import/stage.h"
#include "store/sort.h"

typedef struct {
  ZoeSlice slice;
  guint64 id;
  guint32 key; /* all else that ids are told apart by */
  guint32 process;
} Event;

typedef struct {
  ZoeStaging *trace;
  ZoePairing pairing;
  ZoeList *slices; /* these two are of ZoeSlice, for the id under way */
  ZoeList *instants;
} Settling;

void
zoe_stage_async (ZoeStaging *trace, const ZoeRawEvent *event, gboolean is_old, const ZoeStagedThread *thread,
                 const ZoeSlice *slice)
{
  ZoeEventId id = zoe_event_read_id (trace, event);
  const ZoeNamed *key = zoe_staging_get_name (
      trace, is_old ? ZOE_DOMAIN_OLD_ASYNC : ZOE_DOMAIN_ASYNC, id.is_local ? thread->process->index + 1 : 0,
      zoe_field_text (trace, event, is_old ? ZOE_FIELD_NAME : ZOE_FIELD_CATEGORY),
      zoe_field_text (trace, event, ZOE_FIELD_SCOPE));
  Event staged = { *slice, id.number, key->number, thread->process->index };

  staged.slice.order = zoe_count (trace->async_events);
  zoe_append (trace->async_events, staged);
  zoe_append (trace->async_threads, thread->index);
}

static void
merge_arguments (gpointer data, ZoeSlice *begin, const ZoeSlice *end)
{
  ZoeStaging *trace = data;

  begin->details = zoe_merge_arguments (trace, &trace->stash, begin->details,
                                        trace->processes->pdata[((Event *) begin)->process], end->details,
                                        trace->processes->pdata[((const Event *) end)->process]);
}

static int
compare_orders (gconstpointer a, gconstpointer b)
{
  guint32 left = (*(const ZoeSlice *const *) a)->order, right = (*(const ZoeSlice *const *) b)->order;
  return (left > right) - (left < right);
}

static void
pair_events (Settling *settling, Event *first, const Event *end, gboolean may_guess)
{
  for (Event *event = first; event < end; event++)
    if (event->slice.kind == ZOE_SLICE_BEGIN || event->slice.kind == ZOE_SLICE_END)
      g_ptr_array_add (settling->pairing.marks, &event->slice);
  if (first->process != end[-1].process)
    g_ptr_array_sort (settling->pairing.marks, compare_orders);
  zoe_pair (&settling->pairing, may_guess);
}

static gboolean
is_step (const Event *event)
{
  return event->slice.kind == ZOE_SLICE_STEP_INTO || event->slice.kind == ZOE_SLICE_STEP_PAST;
}

static int
compare_times (gconstpointer a, gconstpointer b, gpointer unused)
{
  gint64 left = ((const Event *) a)->slice.start, right = ((const Event *) b)->slice.start;
  return (left > right) - (left < right);
}

/* A step lasts until the next event of its id, or since the one before. */
static void
end_steps (Event *first, Event *end)
{
  g_qsort_with_data (first, (gint) (end - first), sizeof *first, compare_times, NULL);

  gint64 before = first->slice.start;
  for (Event *event = first; event < end; event++) {
    ZoeSlice *slice = &event->slice;
    gint64 time = slice->start;

    if (slice->kind == ZOE_SLICE_STEP_PAST)
      slice->start = before;
    else if (slice->kind == ZOE_SLICE_STEP_INTO && event + 1 < end)
      slice->end = event[1].slice.start;
    if (is_step (event))
      slice->kind =
          slice->kind == ZOE_SLICE_STEP_INTO && event + 1 == end ? ZOE_SLICE_UNFINISHED : ZOE_SLICE_WHOLE;
    before = time;
  }
}

static void
add_item (Settling *settling, const Event *of, const ZoeSlice *slice, guint32 depth, const ZoeSlice *root)
{
  ZoeStaging *trace = settling->trace;
  const guint32 *threads = zoe_items (trace->async_threads);
  guint32 last = settling->pairing.last[slice->order];
  ZoeAsyncItem item = {
    slice->start,
    slice->end,
    slice->kind == ZOE_SLICE_INSTANT ? slice->start : root->start,
    of->id,
    slice->place,
    slice->kind,
    slice->details,
    depth,
    of->process,
    root->place,
    zoe_place_at (trace, root->place)->name->number,
    threads[slice->order],
    threads[last != 0 ? last : slice->order],
  };

  zoe_append (trace->async_items, item);
}

/* An instant goes with the longest-lasting slice that it is in, or else on a track of its own name. */
static void
add_instants (Settling *settling, const Event *of)
{
  const ZoeSlice *next = zoe_items (settling->slices), *root = NULL;
  guint left = settling->slices->len;

  zoe_sort_instants (settling->instants);
  for (guint i = 0; i < settling->instants->len; i++) {
    const ZoeSlice *instant = &zoe_list_at (settling->instants, ZoeSlice, i);

    for (; left > 0 && next->start <= instant->start; next++, left--)
      root = root == NULL || next->end > root->end ? next : root;
    add_item (settling, of, instant, 0, root != NULL && root->end >= instant->start ? root : instant);
  }
}

/* Those of one id in one process. */
static void
nest_events (Settling *settling, Event *first, Event *end)
{
  for (const Event *event = first; event < end; event++)
    if (is_step (event))
      end_steps (first, end);

  settling->slices->len = settling->instants->len = 0;
  for (Event *event = first; event < end; event++) {
    if (event->slice.kind == ZOE_SLICE_INSTANT)
      zoe_append (settling->instants, event->slice);
    else if (zoe_settle_slice (settling->trace, &event->slice))
      zoe_append (settling->slices, event->slice);
  }

  guint lanes =
      zoe_nest (settling->trace, zoe_items (settling->slices), settling->slices->len, settling->pairing.last);
  for (guint lane = 0; lane < lanes; lane++) {
    ZoeLaneWalk walk = { zoe_items (settling->slices), settling->slices->len, lane };
    gboolean is_end;

    for (const ZoeSlice *slice, *root = walk.slices; (slice = zoe_lane_walk_step (&walk, &is_end)) != NULL;) {
      if (is_end)
        add_item (settling, first, slice, walk.depth, root);
      else if (walk.depth == 1)
        root = slice;
    }
  }
  add_instants (settling, first);
}

static Event *
end_of_process (Event *first, const Event *end)
{
  Event *event = first;

  while (event < end && event->process == first->process)
    event++;
  return event;
}

/* Small ids collide when files are merged, so an end first looks in its own process. */
static void
settle_id (Settling *settling, Event *first, Event *end)
{
  for (Event *from = first, *to; first->process != end[-1].process && from < end; from = to)
    pair_events (settling, from, to = end_of_process (from, end), FALSE);
  pair_events (settling, first, end, TRUE);
  for (Event *from = first, *to; from < end; from = to)
    nest_events (settling, from, to = end_of_process (from, end));
}

static gboolean
is_event_before (gconstpointer a, gconstpointer b)
{
  const Event *left = a, *right = b;

  return left->id != right->id     ? left->id < right->id
         : left->key != right->key ? left->key < right->key
                                   : left->process < right->process;
}

static gboolean
is_item_before (gconstpointer a, gconstpointer b)
{
  const ZoeAsyncItem *left = a, *right = b;

  return left->process != right->process ? left->process < right->process
         : left->group != right->group   ? left->group < right->group
                                         : left->tree_start < right->tree_start;
}

void
zoe_settle_async (ZoeStaging *trace)
{
  guint count = zoe_count (trace->async_events);
  g_autofree guint32 *last = g_new0 (guint32, count);
  g_autoptr (GPtrArray) marks = g_ptr_array_new ();
  g_auto (ZoeList) slices = { 0 }, instants = { 0 };
  Settling settling = { trace, { trace, marks, last, merge_arguments, trace }, &slices, &instants };
  Event *events = zoe_items (trace->async_events);

  zoe_sort (events, count, sizeof *events, is_event_before);
  for (guint first = 0, end = 1; first < count && zoe_staging_may_go_on (trace); first = end++) {
    while (end < count && events[end].id == events[first].id && events[end].key == events[first].key)
      end++;
    settle_id (&settling, events + first, events + end);
  }
  zoe_drop (trace->async_events);
  zoe_drop (trace->async_threads);
  zoe_sort (zoe_items (trace->async_items), zoe_count (trace->async_items), sizeof (ZoeAsyncItem),
            is_item_before);

  for (guint i = zoe_count (trace->async_items); i-- > 0;) {
    ZoeStagedProcess *process =
        trace->processes->pdata[zoe_list_at (trace->async_items, ZoeAsyncItem, i).process];

    process->first_async_item = i;
    process->n_async_items++;
  }
}
