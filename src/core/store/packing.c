#include "store/packing.h"

#include "store/memory.h"

static ZoeStagedDetails
staged_details_of (const ZoeZone *zone, const ZoeList *details)
{
  ZoeStagedDetails staged = { zone->value, 0 };

  if (zone->flags & ZOE_ZONE_STAGED_DETAILS)
    memcpy (&staged, details->data + zone->value, sizeof staged);
  return staged;
}

/* Returns the bytes used. */
static gsize
pack_details (ZoeRow *packed, const ZoeStagedRow *row, const ZoeList *details)
{
  gsize first = (row->count + 1) * sizeof (guint32), size = first;

  for (guint32 i = 0; i < row->count; i++)
    size += staged_details_of (&row->zones[i], details).size;
  if (size == first)
    return 0;

  guint32 *offsets = packed->details = zoe_memory_new_prepared (size);
  offsets[0] = (guint32) first;
  for (guint32 i = 0; i < row->count; i++) {
    ZoeZone *zone = &row->zones[i];
    ZoeStagedDetails staged = staged_details_of (zone, details);

    if (staged.size > 0)
      memcpy ((guint8 *) offsets + offsets[i], details->data + zone->value + sizeof staged, staged.size);
    offsets[i + 1] = offsets[i] + (guint32) staged.size;
    zone->value = staged.value;
    zone->flags &= ~(guint32) ZOE_ZONE_STAGED_DETAILS;
  }
  return size;
}

static gsize
pack_extents (ZoeNodeRow *coarse, ZoeBodyRow *fine, const ZoeStagedRow *row)
{
  guint32 n_blocks = (row->count + ZOE_BLOCK_ZONES - 1) / ZOE_BLOCK_ZONES;

  fine->extents = g_new (ZoeExtent, n_blocks);
  coarse->extent = g_memdup2 (&ZOE_EXTENT_EMPTY, sizeof (ZoeExtent));
  for (guint32 block = 0, i = 0; block < n_blocks; block++) {
    fine->extents[block] = ZOE_EXTENT_EMPTY;
    for (guint32 end = zoe_row_block_end (&fine->zones, i); i < end; i++)
      zoe_extent_add (&fine->extents[block], zoe_sample_get_total (&row->zones[i]));
    zoe_extent_join (coarse->extent, &fine->extents[block]);
  }
  return n_blocks * sizeof (ZoeExtent);
}

static void
tally_rare_flags (ZoeNode *node, const ZoeZone *zone, const ZoeZone *end)
{
  for (; zone < end; zone++) {
    if (zone->flags & (ZOE_ZONE_HOLDER | ZOE_ZONE_SUSPENDED))
      node->zones--;
    else if (zone->flags & ZOE_ZONE_UNFINISHED && node->unfinished++ == 0)
      node->unfinished_site = zone->site;
  }
}

static void
tally_zones (ZoeNode *node, const ZoeStagedRow *row, const ZoeRow *packed, ZoeTrackKind kind)
{
  const ZoeZone *end = row->zones + row->count;

  node->zones += row->count;
  for (guint32 first = 0; first < row->count; first += ZOE_BLOCK_ZONES)
    if (!zoe_block_is_plain (&packed->blocks[first / ZOE_BLOCK_ZONES]))
      tally_rare_flags (node, row->zones + first, row->zones + zoe_row_block_end (packed, first));

  if (kind != ZOE_TRACK_GPU)
    zoe_span_cover (&node->charged, row->zones->end - 1, end[-1].end);
  for (const ZoeZone *zone = row->zones; kind == ZOE_TRACK_GPU && zone < end; zone++)
    zoe_span_cover (&node->charged, zoe_zone_charged_at (zone, kind), zoe_zone_charged_at (zone, kind));
}

static void
tally_instants (ZoeNode *node, const ZoeStagedRow *row)
{
  zoe_span_cover (&node->charged, row->zones->start, row->zones[row->count - 1].start);
  for (guint32 i = 0; row->key.lane == ZOE_LANE_FLOWS && i < row->count; i++)
    node->charged.start = MIN (node->charged.start, row->zones[i].start - row->zones[i].value);
}

static guint8 *
make_room (ZoeBuilder *builder, const ZoeStagedRow *rows, guint count)
{
  gsize most = sizeof (guint64);

  for (guint i = 0; i < count; i++)
    most += zoe_row_most_size (rows[i].count);
  if (most > builder->packed_room) {
    g_free (builder->packed);
    builder->packed = g_malloc (builder->packed_room = 2 * most);
  }
  return builder->packed;
}

static void
keep_rows (ZoeBody *body, const guint8 *start, guint8 *end)
{
  memset (end, 0, sizeof (guint64));
  body->packed_size = (gsize) (end - start) + sizeof (guint64);
  body->packed = memcpy (zoe_memory_new_lasting (body->packed_size), start, body->packed_size);
  for (guint i = 0; i < body->n_rows; i++)
    zoe_row_move (&body->rows[i].zones, start, body->packed);
}

ZoeSegment *
zoe_segment_pack (const ZoeStagedRow *rows, guint count, ZoeTrackKind kind, ZoeBuilder *builder)
{
  const ZoeList *details = &builder->details;
  ZoeSegment *segment = g_new0 (ZoeSegment, 1);
  ZoeNode *node = &segment->node;
  gsize size = sizeof (ZoeBody) + count * sizeof (ZoeBodyRow);
  ZoeBody *body = segment->body = g_atomic_rc_box_alloc (size);
  guint8 *out = make_room (builder, rows, count);

  zoe_memory_prepare (body, size);
  memset (body, 0, size);
  g_atomic_ref_count_init (&node->references);
  node->charged = ZOE_SPAN_EMPTY;
  node->rows = zoe_memory_new_prepared (count * sizeof (ZoeNodeRow));
  node->n_rows = body->n_rows = count;
  for (guint i = 0; i < count; i++) {
    const ZoeStagedRow *row = &rows[i];
    ZoeBodyRow *packed = &body->rows[i];

    node->rows[i] =
        (ZoeNodeRow){ row->key, { row->zones[0].start, row->zones[row->count - 1].end }, row->count };
    size += details->len > 0 ? pack_details (&packed->zones, row, details) : 0;
    out += zoe_row_init (&packed->zones, row->zones, row->count, out);
    if (row->key.lane >= ZOE_LANE_COUNTERS) {
      size += pack_extents (&node->rows[i], packed, row);
    } else if (row->key.lane != ZOE_LANE_FLOWS && !builder->skips_summaries) {
      zoe_summary_build (row->zones, row->count, row->key.lane, &node->rows[i].summary, &packed->summary);
      size += packed->summary != NULL ? packed->summary->size : 0;
    }
    if (row->key.lane < ZOE_LANE_MARKERS)
      tally_zones (node, row, &packed->zones, kind);
    else
      tally_instants (node, row);
  }
  keep_rows (body, builder->packed, out);
  body->size = size + body->packed_size;
  return segment;
}
