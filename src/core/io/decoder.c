#include "io/decoder.h"

#include "io/decoder-events.h"

static gboolean
decode_open_zones (ZoeBuilder *builder, const ZoeTrackChunk *chunk, const ZoeChunkHeader *header,
                   const ZoeSiteMap *map)
{
  guint32 depth = header->depth;
  ZoeBytes bytes = chunk->sections[ZOE_SECTION_OPEN];
  gint64 start = chunk->prefix.time;

  if (depth > ZOE_MAX_DEPTH)
    return FALSE;

  g_autofree ZoeOpening *open = g_new (ZoeOpening, depth);
  for (guint32 i = 0; i < depth; i++) {
    open[i].site = zoe_site_map_get (map, zoe_get_varint (&bytes));
    open[i].start = start = zoe_unzigzag (zoe_get_varint (&bytes), start);
    if (bytes.failed || start > chunk->prefix.time || start < (i > 0 ? open[i - 1].start : header->first))
      return FALSE;
  }
  zoe_builder_start (builder, open, depth);
  return TRUE;
}

gboolean
zoe_record_is_sound (const ZoeRecord *record)
{
  return zoe_time_in_range (record->time) && record->length >= 0 &&
         record->length <= ZOE_MAX_TIME - record->time &&
         (record->kind != ZOE_RECORD_ZONE || zoe_time_in_range (record->value));
}

/* Makes `zone` the instant that a record stands for, and returns its lane. */
static guint32
make_instant (ZoeZone *zone, const ZoeRecord *record)
{
  switch (record->kind) {
  case ZOE_RECORD_MARKER:
    return ZOE_LANE_MARKERS;
  case ZOE_RECORD_MESSAGE:
    return ZOE_LANE_MESSAGES;
  case ZOE_RECORD_FLOW:
    zone->start = zone->end = record->time + record->length;
    zone->value = record->length;
    return ZOE_LANE_FLOWS;
  case ZOE_RECORD_NODE:
    zone->flags = (record->flags & 3U) << ZOE_NODE_EVENT_SHIFT;
    return ZOE_LANE_NODES;
  default:
    zone->flags = record->kind == ZOE_RECORD_COUNTER_ADD ? ZOE_SAMPLE_DELTA : 0;
    return ZOE_LANE_COUNTERS + zone->site;
  }
}

static gboolean
decode_records (ZoeBuilder *builder, const ZoeTrackChunk *chunk, ZoeSpan claimed, const ZoeSiteMap *map)
{
  ZoeBytes bytes = chunk->sections[ZOE_SECTION_RECORDS],
           details = chunk->sections[ZOE_SECTION_RECORD_DETAILS];
  ZoeRecord record;

  for (gint64 time = 0; zoe_record_get (&bytes, &record, &time);) {
    if (record.kind < ZOE_RECORD_ZONE || record.kind > ZOE_RECORD_COUNTER_ADD) {
      if (record.flags & ZOE_HAS_DETAILS)
        zoe_get_sized (&details);
      continue;
    }
    if (!zoe_record_is_sound (&record) || record.time < claimed.start ||
        record.time + record.length > claimed.end)
      return FALSE;

    ZoeZone zone = { record.time, record.time, record.value, zoe_site_map_get (map, record.site), 0 };
    guint32 lane = record.kind != ZOE_RECORD_ZONE ? make_instant (&zone, &record) : 0;
    if (record.flags & ZOE_HAS_DETAILS)
      zoe_decode_details (builder, &zone, &details, map);
    if (record.kind == ZOE_RECORD_ZONE) {
      zone.end += record.length;
      zone.flags |= zoe_decode_flags (record.flags & ~ZOE_END_MOVED);
      zoe_builder_add_loose (builder, &zone, record.depth);
    } else {
      zoe_piles_add (&builder->instants, &zone, lane);
    }
  }
  return !bytes.failed && !details.failed;
}

ZoeSegment *
zoe_decode_segment (ZoeBuilder *builder, const ZoeTrackPiece *pieces, guint count, const ZoeSiteMap *map,
                    GBytes **lanes)
{
  ZoeTrackKind kind = zoe_track_kind_of (&pieces[0].header);
  gint64 time = 0;

  for (guint i = 0; i < count; i++) {
    const ZoeTrackPiece *piece = &pieces[i];
    ZoeSpan claimed = { piece->header.first, piece->header.last }; /* the capture's span rests on it */
    ZoeTrackChunk chunk;

    if (!zoe_track_chunk_parse (&chunk, g_bytes_get_data (piece->payload, NULL),
                                g_bytes_get_size (piece->payload)))
      return NULL;
    if (i == 0 ? !decode_open_zones (builder, &chunk, &piece->header, map)
               : piece->header.depth != zoe_builder_get_depth (builder) || chunk.prefix.time != time)
      return NULL;

    time = chunk.prefix.time;
    if (!zoe_decode_events (builder, &chunk, claimed, map, &time) ||
        !decode_records (builder, &chunk, claimed, map))
      return NULL;
  }

  /* Only on a thread is lane 0 kept for stacked zones. */
  return kind != ZOE_TRACK_CPU && builder->unused > builder->levels
             ? NULL
             : zoe_builder_finish (builder, kind, lanes);
}
