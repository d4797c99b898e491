#include "io/decoder.h"

#include "wire/track-chunk.h"

#define MOST_GROWTH 5 /* a detail of three bytes may come to have a four-byte key and a ten-byte value */

static guint32
zone_flags (guint8 end_flags)
{
  return end_flags & ZOE_END_MOVED        ? ZOE_ZONE_HOLDER
         : end_flags & ZOE_END_SUSPENDED  ? ZOE_ZONE_SUSPENDED
         : end_flags & ZOE_END_UNFINISHED ? ZOE_ZONE_UNFINISHED
                                          : 0;
}

/* Gives `zone` the next details of a section, with the store's sites and whole keys for tracks. */
static void
take_details (ZoeBuilder *builder, ZoeZone *zone, ZoeBytes *section, const ZoeSiteMap *map)
{
  ZoeBytes details = zoe_get_sized (section);
  guint8 *start = zoe_builder_start_details (builder, MOST_GROWTH * zoe_bytes_size (details)), *out = start;
  ZoeDetail detail;

  while (zoe_detail_get (&details, &detail)) {
    detail.key = zoe_site_map_get (map, detail.key);
    if ((detail.kind & ZOE_FORM_MASK) == ZOE_FORM_TRACK && detail.natural <= G_MAXUINT32)
      detail.natural = zoe_track_key (map->process, (guint32) detail.natural);
    out = zoe_detail_put (out, &detail);
  }
  section->failed |= details.failed;
  zoe_builder_end_details (builder, zone, start, out);
}

G_GNUC_NO_INLINE static void
end_flagged (ZoeBuilder *builder, gint64 time, guint8 flags, ZoeBytes *details, const ZoeSiteMap *map)
{
  zoe_builder_end (builder, time, zone_flags (flags));
  if (flags & ZOE_HAS_DETAILS && flags & ZOE_END_MOVED)
    zoe_get_sized (details);
  else if (flags & ZOE_HAS_DETAILS)
    take_details (builder, zoe_builder_last_ended (builder), details, map);
}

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

typedef struct {
  const guint8 *ends;
  ZoeBytes extra;
  gint64 time;
  gboolean overflowed;
} EventCursor;

static inline void
pass_time (EventCursor *cursor, guint8 code, guint8 *flags)
{
  if (G_LIKELY (code < ZOE_CODE_TWO_BYTES)) {
    cursor->time += code;
    return;
  }

  guint64 elapsed = zoe_get_elapsed (code, &cursor->extra, flags);
  if (G_UNLIKELY (cursor->time > ZOE_MAX_TIME || elapsed > (guint64) (ZOE_MAX_TIME - cursor->time)))
    cursor->overflowed = TRUE;
  else
    cursor->time += (gint64) elapsed;
}

/* `time` is that of the track's last event, before and after. */
static gboolean
decode_events (ZoeBuilder *builder, const ZoeTrackChunk *chunk, ZoeSpan claimed, const ZoeSiteMap *site_map,
               gint64 *time)
{
  const ZoeBytes *sections = chunk->sections;
  const guint8 *shapes = sections[ZOE_SECTION_SHAPE].at, *sites = sections[ZOE_SECTION_SITE].at;
  const guint8 *begins = sections[ZOE_SECTION_BEGIN].at, *last_end = sections[ZOE_SECTION_END].end;
  const guint32 count = chunk->prefix.sizes[ZOE_SECTION_BEGIN];
  const ZoeSiteMap map = *site_map;
  ZoeBytes runs = sections[ZOE_SECTION_RUNS], details = sections[ZOE_SECTION_END_DETAILS];
  EventCursor cursor = { sections[ZOE_SECTION_END].at, sections[ZOE_SECTION_EXTRA], *time, FALSE };

  for (guint32 i = 0;; i++) {
    guint64 ends = i < count ? zoe_get_ends_before (shapes[i], &runs) : (guint64) (last_end - cursor.ends);
    guint8 flags;

    if (G_UNLIKELY (ends > builder->depth || ends > (guint64) (last_end - cursor.ends)))
      return FALSE;
    for (; ends > 0; ends--) {
      flags = 0;
      pass_time (&cursor, *cursor.ends++, &flags);
      if (G_LIKELY (flags == 0))
        zoe_builder_end (builder, cursor.time, 0);
      else
        end_flagged (builder, cursor.time, flags, &details, site_map);
    }
    if (i == count)
      break;

    guint64 top = shapes[i] / 8;
    if (G_UNLIKELY (top == ZOE_SHAPE_WIDE_SITE))
      top = zoe_get_varint (&cursor.extra);
    if (G_UNLIKELY (builder->depth == ZOE_MAX_DEPTH))
      return FALSE;
    pass_time (&cursor, begins[i], &flags);
    if (G_UNLIKELY (cursor.time < claimed.start))
      return FALSE;
    zoe_builder_begin (builder, zoe_site_map_get (&map, top << 8 | sites[i]), cursor.time);
  }

  *time = cursor.time;
  gboolean has_zones = builder->depth > 0 || chunk->prefix.sizes[ZOE_SECTION_END] > 0;
  return !cursor.overflowed && !cursor.extra.failed && !runs.failed && !details.failed &&
         (!has_zones || (cursor.time >= claimed.start && cursor.time <= claimed.end));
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
      take_details (builder, &zone, &details, map);
    if (record.kind == ZOE_RECORD_ZONE) {
      zone.end += record.length;
      zone.flags |= zone_flags (record.flags & ~ZOE_END_MOVED);
      zoe_builder_add_loose (builder, &zone, record.depth);
    } else {
      zoe_builder_add_instant (builder, &zone, lane);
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
               : piece->header.depth != builder->depth || chunk.prefix.time != time)
      return NULL;

    time = chunk.prefix.time;
    if (!decode_events (builder, &chunk, claimed, map, &time) ||
        !decode_records (builder, &chunk, claimed, map))
      return NULL;
  }

  /* Only on a thread is lane 0 kept for stacked zones. */
  return kind != ZOE_TRACK_CPU && builder->deepest > 0 ? NULL : zoe_builder_finish (builder, kind, lanes);
}
