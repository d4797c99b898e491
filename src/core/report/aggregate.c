/* It goes through a segment a row at a time. The nodes of one row's parents are those of the next row's
 * families, in order, so there is no recursion and no comparing of times. */
#include "report/aggregate.h"

#include "store/segment.h"
#include "store/spans.h"

#define PRUNED G_MAXUINT32

typedef struct {
  guint64 key;  /* the parent and the name */
  guint32 node; /* 0, which is a root, when the slot is free */
} Slot;

struct _ZoeAggregate {
  const ZoeCapture *capture;
  guint depth;
  GArray *nodes;
  Slot *slots; /* GHashTable would take most of the time here */
  guint slot_bits;
  GArray *parents; /* the nodes of the zones with children, in the row above and in this one */
  GArray *next_parents;
};

typedef struct {
  const ZoeSpan *spans;
  guint count;
  guint at;
} Filter;

static gboolean
spans_whole_frames (const ZoeCapture *capture, ZoeSpan zone)
{
  gsize index = zoe_capture_find_frame (capture, zone.start);

  if (index < capture->n_frames && capture->frames[index].start < zone.start)
    index = zoe_capture_find_frame (capture, capture->frames[index].end);
  if (index >= capture->n_frames)
    return FALSE;

  const ZoeFrame *frame = &capture->frames[index];
  return frame->end <= zone.end && frame->end - frame->start < zone.end - zone.start;
}

gboolean
zoe_aggregate_node_only_holds (const ZoeAggregateNode *node, const ZoeCapture *capture)
{
  return node->calls == 0 ||
         (node->calls == 1 &&
          spans_whole_frames (capture, (ZoeSpan){ node->first_call, node->first_call + node->total }));
}

ZoeAggregate *
zoe_aggregate_new (const ZoeCapture *capture, guint depth)
{
  ZoeAggregate *aggregate = g_new (ZoeAggregate, 1);

  *aggregate = (ZoeAggregate){
    .capture = capture,
    .depth = depth,
    .nodes = g_array_new (FALSE, FALSE, sizeof (ZoeAggregateNode)),
    .slots = g_new0 (Slot, 1 << 8),
    .slot_bits = 8,
    .parents = g_array_new (FALSE, FALSE, sizeof (guint32)),
    .next_parents = g_array_new (FALSE, FALSE, sizeof (guint32)),
  };
  return aggregate;
}

void
zoe_aggregate_free (ZoeAggregate *aggregate)
{
  g_array_unref (aggregate->nodes);
  g_array_unref (aggregate->parents);
  g_array_unref (aggregate->next_parents);
  g_free (aggregate->slots);
  g_free (aggregate);
}

const ZoeAggregateNode *
zoe_aggregate_get_nodes (const ZoeAggregate *aggregate, guint *count)
{
  *count = aggregate->nodes->len;
  return (const ZoeAggregateNode *) aggregate->nodes->data;
}

static inline Slot *
find_slot (const ZoeAggregate *aggregate, guint64 key)
{
  gsize mask = ((gsize) 1 << aggregate->slot_bits) - 1,
        at = key * 0x9e3779b97f4a7c15 >> (64 - aggregate->slot_bits);

  while (G_UNLIKELY (aggregate->slots[at].key != key) && aggregate->slots[at].node != 0)
    at = (at + 1) & mask;
  return &aggregate->slots[at];
}

static guint32
add_node (ZoeAggregate *aggregate, guint32 parent, guint32 name_id)
{
  ZoeAggregateNode node = { .first_start = G_MAXINT64, .parent = parent, .name_id = name_id };

  g_array_append_val (aggregate->nodes, node);
  return aggregate->nodes->len - 1;
}

G_GNUC_NO_INLINE static guint32
add_child (ZoeAggregate *aggregate, guint64 key)
{
  gsize size = (gsize) 1 << aggregate->slot_bits;

  if (aggregate->nodes->len > size / 2) {
    g_autofree Slot *old = aggregate->slots;

    aggregate->slots = g_new0 (Slot, 2 * size);
    aggregate->slot_bits++;
    for (gsize i = 0; i < size; i++)
      if (old[i].node != 0)
        *find_slot (aggregate, old[i].key) = old[i];
  }

  guint32 node = add_node (aggregate, (guint32) (key >> 32), (guint32) key);
  *find_slot (aggregate, key) = (Slot){ key, node };
  return node;
}

static inline guint32
find_child (ZoeAggregate *aggregate, guint32 parent, guint32 site)
{
  guint64 key = (guint64) parent << 32 | aggregate->capture->sites[site].name_id;
  guint32 node = find_slot (aggregate, key)->node;

  return G_LIKELY (node != 0) ? node : add_child (aggregate, key);
}

static gboolean
seek (Filter *filter, gint64 time)
{
  /* Past them all, it stays on the last. */
  filter->at = (guint) zoe_spans_find (filter->spans, filter->count - 1, sizeof (ZoeSpan), time);
  return time >= filter->spans[filter->at].start && time < filter->spans[filter->at].end;
}

static inline gboolean
passes (Filter *filter, gint64 time)
{
  const ZoeSpan *span = &filter->spans[filter->at];
  return G_LIKELY (time >= span->start && time < span->end) || seek (filter, time);
}

static inline void
count_zone (ZoeAggregateNode *node, const ZoeZone *zone)
{
  gint64 length = zone->end - zone->start;

  node->first_start = MIN (node->first_start, zone->start);
  if (G_UNLIKELY (zone->flags & ZOE_ZONE_UNFINISHED))
    return;
  if (G_UNLIKELY (__builtin_add_overflow (node->total, length, &node->total)))
    node->total = G_MAXINT64;
  if (G_UNLIKELY (node->calls++ == 0))
    node->first_call = zone->start;
}

/* Zones past the last family belong to `open`, the node of the zone that is still open above the row. */
static void
add_row (ZoeAggregate *aggregate, const ZoeRow *row, ZoeTrackKind kind, gboolean may_prune, guint32 open,
         Filter *filter)
{
  g_array_append_val (aggregate->parents, open);
  g_array_set_size (aggregate->next_parents, row->count);

  const guint32 *parent = (const guint32 *) aggregate->parents->data;
  guint32 *first_owner = (guint32 *) aggregate->next_parents->data, *owner = first_owner;
  for (guint32 index = 0; index < row->count;) {
    ZoeBlockReader reader = zoe_block_reader (row, index);

    for (guint32 end = zoe_row_block_end (row, index); index < end; index++) {
      ZoeZone zone = zoe_block_read (&reader);
      zone.value = row->values != NULL ? row->values[index] : 0;

      gboolean counts = !(zone.flags & ZOE_ZONE_HOLDER) && passes (filter, zoe_zone_charged_at (&zone, kind));
      gboolean matters = *parent != PRUNED && (counts || zone.flags & ZOE_ZONE_HAS_CHILDREN);
      guint32 node = matters ? find_child (aggregate, *parent, zone.site) : PRUNED;
      if (matters && counts) {
        ZoeAggregateNode *counted = &g_array_index (aggregate->nodes, ZoeAggregateNode, node);

        count_zone (counted, &zone);
        if (may_prune && zone.flags & ZOE_ZONE_HAS_CHILDREN &&
            !zoe_aggregate_node_only_holds (counted, aggregate->capture))
          node = PRUNED;
      }
      *owner = node;
      owner += (zone.flags & ZOE_ZONE_HAS_CHILDREN) != 0;
      parent += (zone.flags & ZOE_ZONE_LAST_CHILD) != 0;
    }
  }

  GArray *used = aggregate->parents;
  aggregate->parents = g_array_set_size (aggregate->next_parents, (guint) (owner - first_owner));
  aggregate->next_parents = used;
}

static void
add_segment (ZoeAggregate *aggregate, const ZoeSegment *segment, const ZoeBody *body, ZoeTrackKind kind,
             guint32 root, Filter *filter)
{
  guint32 open = root, open_depth = 0;

  for (guint i = 0; i < body->n_rows && segment->node.rows[i].key.lane < ZOE_LANE_MARKERS; i++) {
    ZoeRowKey key = segment->node.rows[i].key;

    for (; key.lane == 0 && open_depth < MIN (key.depth, body->n_open); open_depth++)
      open = find_child (aggregate, open, body->open[open_depth].site);
    if (i == 0 || key.depth == 0)
      g_array_set_size (aggregate->parents, 0);
    add_row (aggregate, &body->rows[i].zones, kind, key.depth >= aggregate->depth,
             key.lane == 0 ? open : root, filter);
  }
}

gboolean
zoe_aggregate_add_track (ZoeAggregate *aggregate, const ZoeTrack *track, const GArray *spans,
                         GCancellable *cancellable, GError **error)
{
  guint32 root = add_node (aggregate, aggregate->nodes->len, 0);
  Filter filter = { (const ZoeSpan *) spans->data, spans->len, 0 };

  if (filter.count == 0)
    return TRUE;

  g_autoptr (GPtrArray) segments = zoe_track_list_segments (
      track, &(ZoeSpan){ filter.spans[0].start, filter.spans[filter.count - 1].end });
  for (guint i = 0; i < segments->len; i++) {
    g_autoptr (ZoeBody) body = g_cancellable_set_error_if_cancelled (cancellable, error)
                                   ? NULL
                                   : zoe_segment_load (segments->pdata[i], error);
    if (body == NULL)
      return FALSE;
    add_segment (aggregate, segments->pdata[i], body, track->kind, root, &filter);
    if (aggregate->nodes->len > ZOE_AGGREGATE_MOST_NODES) {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, "The report would have more than %d rows",
                   ZOE_AGGREGATE_MOST_NODES);
      return FALSE;
    }
  }

  ZoeAggregateNode *nodes = (ZoeAggregateNode *) aggregate->nodes->data;
  for (guint32 i = aggregate->nodes->len - 1; i > root; i--)
    nodes[nodes[i].parent].first_start = MIN (nodes[nodes[i].parent].first_start, nodes[i].first_start);
  return TRUE;
}
