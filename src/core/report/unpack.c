/* A tree's shape is noise to a branch predictor, and following it is one long chain of loads. So trees are
 * read a row at a time, summed from the bottom up, and put in order from the top down. */
#include "report/unpack.h"

#include "report/row-cursor.h"
#include "store/large.h"

#define BATCH_CALLS 1024 /* where trees are small, a batch is handed over while it is still in cache */
#define SEE_THROUGH (ZOE_ZONE_UNFINISHED | ZOE_ZONE_HOLDER | ZOE_CALL_HIDDEN)

struct _ZoeUnpacker {
  const ZoeScan *scan;
  gpointer worker;
  ZoeBatch batch;
  ZoeCallList list;
  GArray *cursors;   /* by depth */
  guint32 *in_order; /* these two are as long as the list can be */
  gint64 *uncounted; /* by how much what counts beneath a call falls short of its children's time, or 0 */
  gsize capacity;
  ZoeOpenCall *open;
  gsize open_capacity;
};

ZoeUnpacker *
zoe_unpacker_new (const ZoeScan *scan, gpointer worker, const ZoeCallFilter *filter)
{
  ZoeUnpacker *unpacker = g_new (ZoeUnpacker, 1);

  *unpacker = (ZoeUnpacker){ scan, worker, .list.filter = *filter,
                             .cursors = g_array_new (FALSE, TRUE, sizeof (ZoeRowCursor)) };
  return unpacker;
}

static void
free_room (ZoeUnpacker *unpacker)
{
  g_free (unpacker->list.calls);
  g_free (unpacker->list.details);
  g_free (unpacker->list.parents);
  g_free (unpacker->in_order);
  g_free (unpacker->uncounted);
}

static void
make_room (ZoeUnpacker *unpacker, gsize calls)
{
  if (calls <= unpacker->capacity)
    return;

  free_room (unpacker);
  unpacker->capacity = MAX (calls + calls / 4, 2 * unpacker->capacity);
  unpacker->list.calls = zoe_large_new (ZoeCall, unpacker->capacity);
  unpacker->list.details = g_new (ZoeBytes, unpacker->capacity);
  unpacker->list.parents = g_new (guint32, unpacker->capacity);
  unpacker->in_order = g_new (guint32, unpacker->capacity);
  unpacker->uncounted = g_new0 (gint64, unpacker->capacity);
}

void
zoe_unpacker_free (ZoeUnpacker *unpacker)
{
  free_room (unpacker);
  g_array_unref (unpacker->cursors);
  g_free (unpacker->open);
  g_free (unpacker);
}

ZoeOpenCall *
zoe_unpacker_lend_room (ZoeUnpacker *unpacker, guint32 n_open)
{
  zoe_large_reserve (unpacker->open, unpacker->open_capacity, n_open);
  return unpacker->open;
}

/* It is the last of its row, and what is left of the row below is its own. */
static void
add_open_call (ZoeCallList *list, const ZoeOpenCall *open, guint32 parent)
{
  ZoeCall *call = &list->calls[list->count];

  zoe_call_list_set (list, list->count, &open->zone, open->details);
  call->flags |= ZOE_CALL_OPEN;
  call->self = 0;
  call->parent = parent;
  *list->parents_end++ = list->count++;
}

/* The next `roots` trees, and then these zones that are open. */
static void
list_calls (ZoeUnpacker *unpacker, guint32 roots, const ZoeOpenCall *open, guint32 n_open)
{
  ZoeCallList *list = &unpacker->list;

  list->calls[ZOE_CALL_TRACK] = (ZoeCall){ .flags = ZOE_CALL_COUNTS };
  list->parents[0] = ZOE_CALL_TRACK;
  list->count = 1;
  list->shared_flags = ZOE_CALL_COUNTS;
  list->next_parent = list->parents;
  list->parents_end = list->parents + 1;
  for (guint32 depth = 0; depth < unpacker->cursors->len && list->next_parent < list->parents_end; depth++) {
    guint32 *until = list->parents_end;

    zoe_row_cursor_read (&g_array_index (unpacker->cursors, ZoeRowCursor, depth), list, until,
                         depth == 0 ? roots : G_MAXUINT32);
    list->next_parent = until;
    if (depth < n_open)
      add_open_call (list, &open[depth], until[-1]);
    unpacker->batch.n_depths = depth + 1;
  }
}

G_GNUC_NO_INLINE static void
sum_unusual_call (ZoeCall *calls, ZoeCall *call, gint64 *uncounted)
{
  ZoeCall *parent = &calls[call->parent];
  gint64 time = zoe_call_get_time (call), children = time - call->self;

  if (!(call->flags & ZOE_CALL_COUNTS)) {
    call->held = children - uncounted[call - calls];
    uncounted[call - calls] = 0;
    time = call->flags & SEE_THROUGH ? children : time;
    uncounted[call->parent] += parent->flags & ZOE_CALL_COUNTS ? 0 : time - call->held;
  }
  if (call->after == 1 && !(call->flags & ZOE_CALL_IN_RANGE))
    call->after = 0;
  parent->self -= time;
  parent->after += call->after;
}

/* Takes each call's time from its parent's own. Until they are put in order, `after` counts a subtree. */
static void
sum_calls (ZoeCall *calls, guint32 count, gint64 *uncounted)
{
  for (ZoeCall *call = calls + count - 1; call > calls; call--) {
    if (G_LIKELY ((call->flags & (ZOE_CALL_COUNTS | ZOE_CALL_OPEN)) == ZOE_CALL_COUNTS)) {
      ZoeCall *parent = &calls[call->parent];

      parent->self -= call->length;
      parent->after += call->after;
    } else {
      sum_unusual_call (calls, call, uncounted);
    }
  }
}

/* A parent's `after` moves past each of its children in turn. Returns how many calls are in the order. */
static guint32
put_in_order (ZoeCall *calls, guint32 count, guint32 *in_order)
{
  calls[ZOE_CALL_TRACK].after = 0;
  for (guint32 i = 1; i < count; i++) {
    guint32 size = calls[i].after, *free_place = &calls[calls[i].parent].after, place = *free_place;

    if (G_LIKELY (size > 0)) {
      *free_place = place + size;
      calls[i].after = place + 1;
      in_order[place] = i;
    }
  }
  return calls[ZOE_CALL_TRACK].after;
}

static gboolean
hand_over (ZoeUnpacker *unpacker, GError **error)
{
  const ZoeCallList *list = &unpacker->list;
  ZoeBatch *batch = &unpacker->batch;

  batch->order += batch->count;
  batch->calls = list->calls;
  batch->details = list->details;
  batch->n_calls = list->count;
  batch->count = list->count - 1;
  batch->in_order = NULL;
  if (list->shared_flags & ZOE_CALL_COUNTS && unpacker->scan->try_add_raw != NULL &&
      (batch->count == 0 || unpacker->scan->try_add_raw (unpacker->worker, batch)))
    return TRUE;

  sum_calls (list->calls, list->count, unpacker->uncounted);
  batch->in_order = unpacker->in_order;
  batch->count = put_in_order (list->calls, list->count, unpacker->in_order);
  return batch->count == 0 || unpacker->scan->add (unpacker->worker, batch, error);
}

static gboolean
add_lane (ZoeUnpacker *unpacker, const ZoeNodeRow *places, const ZoeBodyRow *rows, guint count,
          const ZoeOpenCall *open, guint32 n_open, GError **error)
{
  guint32 depths = MAX (n_open, count > 0 ? places[count - 1].key.depth + 1 : 1);
  ZoeRowCursor *cursors =
      (ZoeRowCursor *) g_array_set_size (g_array_set_size (unpacker->cursors, 0), depths)->data;
  gsize calls = 1 + (gsize) n_open;

  for (guint i = 0; i < count; i++) {
    cursors[places[i].key.depth].row = &rows[i].zones;
    calls += rows[i].zones.count;
  }
  make_room (unpacker, calls + 1);

  guint32 roots = cursors->row != NULL ? cursors->row->count : 0;
  guint32 step = (guint32) (1 + (gsize) roots * BATCH_CALLS / calls);
  for (gboolean is_last = FALSE; !is_last;) {
    is_last = roots - cursors->next <= step;
    list_calls (unpacker, step, open, is_last ? n_open : 0);
    if (!hand_over (unpacker, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
zoe_unpacker_add (ZoeUnpacker *unpacker, ZoeBatch batch, const ZoeSegment *segment, const ZoeBody *body,
                  const ZoeOpenCall *open, guint32 n_open, GError **error)
{
  const ZoeNodeRow *places = segment->node.rows;

  unpacker->batch = batch;
  unpacker->list.kind = batch.track->kind;
  for (guint32 lane = 0, first = 0, next = 0; lane < ZOE_LANE_MARKERS; first = next) {
    if (body->n_rows > 0 && places[body->n_rows - 1].key.lane == lane)
      next = body->n_rows;
    while (next < body->n_rows && places[next].key.lane == lane)
      next++;
    if (!add_lane (unpacker, places + first, body->rows + first, next - first, open, lane == 0 ? n_open : 0,
                   error))
      return FALSE;
    lane = next < body->n_rows ? places[next].key.lane : ZOE_LANE_MARKERS;
  }
  return TRUE;
}
