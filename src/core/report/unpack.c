/* Each depth has a reader on its row, and the two shape bits say which to read next. */
#include "report/unpack.h"

#define BATCH_CALLS 256 /* where trees are small, a batch is handed over while it is still in cache */
#define SEE_THROUGH (ZOE_ZONE_UNFINISHED | ZOE_ZONE_HOLDER | ZOE_CALL_HIDDEN)

typedef struct {
  ZoeBlockReader reader;
  const ZoeRow *row;
  guint32 next;
  guint32 count;
  gboolean is_plain; /* the row has no values and no details */
  ZoeCall *call;     /* the one whose children are being read */
  gint64 taken;      /* these two sum the family being read here: what its parent's self time loses, */
  gint64 uncounted;  /* and by how much what counts falls short of that */
} Level;

struct _ZoeUnpacker {
  const ZoeScan *scan;
  gpointer worker;
  ZoeCallFilter filter;
  ZoeBatch batch;
  GArray *levels;
  ZoeCall *calls;
  ZoeBytes *details;
  gsize capacity;
};

gboolean
zoe_call_filter_seek (ZoeCallFilter *filter, gint64 time)
{
  /* Past them all, it stays on the last. */
  filter->current = filter->spans[zoe_spans_find (filter->spans, filter->count - 1, sizeof (ZoeSpan), time)];
  return time >= filter->current.start && time < filter->current.end;
}

ZoeUnpacker *
zoe_unpacker_new (const ZoeScan *scan, gpointer worker, const ZoeCallFilter *filter)
{
  ZoeUnpacker *unpacker = g_new (ZoeUnpacker, 1);

  *unpacker = (ZoeUnpacker){ scan, worker, *filter, .levels = g_array_new (FALSE, TRUE, sizeof (Level)) };
  return unpacker;
}

void
zoe_unpacker_free (ZoeUnpacker *unpacker)
{
  g_array_unref (unpacker->levels);
  g_free (unpacker->calls);
  g_free (unpacker->details);
  g_free (unpacker);
}

/* Returns where the next call goes. One with nothing of the scope in its subtree is taken back. */
static inline ZoeCall *
finish_call (ZoeCall *calls, ZoeCall *call, ZoeCall *end, Level *level, gint64 taken, gint64 uncounted)
{
  gint64 time = zoe_call_get_time (call);

  call->after = (guint32) (end - calls);
  if (G_LIKELY (call->flags & ZOE_CALL_COUNTS)) {
    call->self = time - taken;
    level->taken += time;
    return end;
  }

  call->held = taken - uncounted;
  time = call->flags & SEE_THROUGH ? taken : time;
  level->taken += time;
  level->uncounted += time - call->held;
  return end == call + 1 && !(call->flags & ZOE_CALL_IN_RANGE) ? call : end;
}

static void
read_extras (ZoeUnpacker *unpacker, const Level *level, ZoeCall *call, ZoeZone *zone)
{
  ZoeBytes details = zoe_row_get_details (level->row, level->next - 1);

  zone->value = level->row->values != NULL ? level->row->values[level->next - 1] : 0;
  if (zoe_bytes_size (details) > 0) {
    unpacker->details[call - unpacker->calls] = details;
    zone->flags |= ZOE_CALL_HAS_DETAILS;
  }
}

/* Reads whole trees from the rest of the row at `top`, until the batch has `most` calls. */
static inline __attribute__ ((always_inline)) ZoeCall *
read_trees_of (ZoeUnpacker *unpacker, guint32 top, ZoeCall *end, gsize most, ZoeTrackKind kind)
{
  Level *level = &g_array_index (unpacker->levels, Level, top);
  ZoeCall *calls = unpacker->calls;

  for (guint32 depth = top; depth > top || (level->next < level->count && (gsize) (end - calls) < most);) {
    if (G_UNLIKELY (level->next % ZOE_BLOCK_ZONES == 0))
      level->reader = zoe_block_reader (level->row, level->next);
    level->next++;

    ZoeZone zone = zoe_block_read (&level->reader);
    ZoeCall *call = end++;
    if (G_UNLIKELY (!level->is_plain))
      read_extras (unpacker, level, call, &zone);

    gint64 charged = zoe_zone_charged_at (&zone, kind);
    guint32 flags = zone.flags | zoe_call_filter_judge (&unpacker->filter, &zone, charged);
    call->start = zone.start;
    call->length = zone.end - zone.start;
    call->charged = charged;
    call->site = zone.site;
    call->flags = flags;
    call->depth = depth;
    if (flags & ZOE_ZONE_HAS_CHILDREN) {
      level++->call = call;
      level->taken = level->uncounted = 0;
      depth++;
      continue;
    }

    end = finish_call (calls, call, end, level, 0, 0);
    for (; flags & ZOE_ZONE_LAST_CHILD && depth > top; depth--) {
      level--;
      flags = level->call->flags;
      end = finish_call (calls, level->call, end, level, level[1].taken, level[1].uncounted);
    }
  }
  return end;
}

static ZoeCall *
read_trees (ZoeUnpacker *unpacker, guint32 top, ZoeCall *end, gsize most)
{
  return unpacker->batch.track->kind == ZOE_TRACK_GPU
             ? read_trees_of (unpacker, top, end, most, ZOE_TRACK_GPU)
             : read_trees_of (unpacker, top, end, most, ZOE_TRACK_CPU);
}

static gboolean
hand_over (ZoeUnpacker *unpacker, const ZoeCall *end, GError **error)
{
  ZoeBatch *batch = &unpacker->batch;

  batch->order += batch->count;
  batch->count = (guint32) (end - unpacker->calls);
  return batch->count == 0 || unpacker->scan->add (unpacker->worker, batch, error);
}

/* What is left of each row belongs to the zone that is open above it. */
static ZoeCall *
read_open_zones (ZoeUnpacker *unpacker, const ZoeOpenZone *open, guint32 n_open)
{
  Level *levels = (Level *) unpacker->levels->data;
  ZoeCall *end = unpacker->calls;

  for (guint32 depth = 0; depth < n_open; depth++) {
    const ZoeZone *zone = &open[depth].zone;
    gint64 charged = zoe_zone_charged_at (zone, ZOE_TRACK_CPU);
    guint32 flags = zone->flags | zoe_call_filter_judge (&unpacker->filter, zone, charged) | ZOE_CALL_OPEN |
                    (zoe_bytes_size (open[depth].details) > 0 ? ZOE_CALL_HAS_DETAILS : 0);

    unpacker->details[end - unpacker->calls] = open[depth].details;
    *end = (ZoeCall){ zone->start, zone->end - zone->start, charged, { 0 }, zone->site, flags, depth };
    levels[depth].call = end;
    levels[depth + 1].taken = levels[depth + 1].uncounted = 0;
    end = read_trees (unpacker, depth + 1, end + 1, G_MAXSIZE);
  }
  for (Level *level = levels + n_open; level-- > levels;)
    end = finish_call (unpacker->calls, level->call, end, level, level[1].taken, level[1].uncounted);
  return end;
}

static void
prepare_lane (ZoeUnpacker *unpacker, const ZoeNodeRow *places, const ZoeBodyRow *rows, guint count,
              guint32 n_open)
{
  gsize zones = n_open;

  unpacker->batch.depths = MAX (n_open, count > 0 ? places[count - 1].key.depth + 1 : 0);
  g_array_set_size (g_array_set_size (unpacker->levels, 0), unpacker->batch.depths + 1);
  for (guint i = 0; i < count; i++) {
    const ZoeRow *row = &rows[i].zones;

    g_array_index (unpacker->levels, Level, places[i].key.depth) =
        (Level){ .row = row, .count = row->count, .is_plain = row->values == NULL && row->details == NULL };
    zones += row->count;
  }
  if (zones > unpacker->capacity) {
    unpacker->capacity = zones + zones / 4;
    g_free (unpacker->calls);
    g_free (unpacker->details);
    unpacker->calls = g_new (ZoeCall, unpacker->capacity);
    unpacker->details = g_new (ZoeBytes, unpacker->capacity);
  }
  unpacker->batch.calls = unpacker->calls;
  unpacker->batch.details = unpacker->details;
}

gboolean
zoe_unpacker_add (ZoeUnpacker *unpacker, ZoeBatch batch, const ZoeSegment *segment, const ZoeBody *body,
                  const ZoeOpenZone *open, GError **error)
{
  const ZoeNodeRow *places = segment->node.rows;

  unpacker->batch = batch;
  for (guint32 lane = 0, first = 0, next = 0; lane < ZOE_LANE_MARKERS; first = next) {
    guint32 n_open = lane == 0 ? body->n_open : 0;

    while (next < body->n_rows && places[next].key.lane == lane)
      next++;
    prepare_lane (unpacker, places + first, body->rows + first, next - first, n_open);
    for (const Level *top = (const Level *) unpacker->levels->data; top->next < top->count;)
      if (!hand_over (unpacker, read_trees (unpacker, 0, unpacker->calls, BATCH_CALLS), error))
        return FALSE;
    if (n_open > 0 && !hand_over (unpacker, read_open_zones (unpacker, open, n_open), error))
      return FALSE;
    lane = next < body->n_rows ? places[next].key.lane : ZOE_LANE_MARKERS;
  }
  return TRUE;
}
