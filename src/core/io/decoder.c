#include "io/decoder.h"

#include "wire/track-chunk.h"

static guint32
zone_flags (guint8 end_flags)
{
  return end_flags & ZOE_END_MOVED        ? ZOE_ZONE_HOLDER
         : end_flags & ZOE_END_UNFINISHED ? ZOE_ZONE_UNFINISHED
                                          : 0;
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
  ZoeBytes runs = sections[ZOE_SECTION_RUNS];
  EventCursor cursor = { sections[ZOE_SECTION_END].at, sections[ZOE_SECTION_EXTRA], *time, FALSE };

  for (guint32 i = 0;; i++) {
    guint64 ends = i < count ? zoe_get_ends_before (shapes[i], &runs) : (guint64) (last_end - cursor.ends);
    guint8 flags;

    if (G_UNLIKELY (ends > builder->depth || ends > (guint64) (last_end - cursor.ends)))
      return FALSE;
    for (; ends > 0; ends--) {
      flags = 0;
      pass_time (&cursor, *cursor.ends++, &flags);
      zoe_builder_end (builder, cursor.time, G_UNLIKELY (flags != 0) ? zone_flags (flags) : 0);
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
  return !cursor.overflowed && !cursor.extra.failed && !runs.failed &&
         (!has_zones || (cursor.time >= claimed.start && cursor.time <= claimed.end));
}

gboolean
zoe_record_is_sound (const ZoeRecord *record)
{
  return zoe_time_in_range (record->time) && record->length >= 0 &&
         record->length <= ZOE_MAX_TIME - record->time &&
         (record->kind != ZOE_RECORD_ZONE || zoe_time_in_range (record->value));
}

static gboolean
decode_records (ZoeBuilder *builder, ZoeBytes bytes, ZoeSpan claimed, const ZoeSiteMap *map)
{
  ZoeRecord record;

  for (gint64 time = 0; zoe_record_get (&bytes, &record, &time);) {
    if (record.kind > ZOE_RECORD_COUNTER_ADD)
      continue;
    if (!zoe_record_is_sound (&record) || record.time < claimed.start ||
        record.time + record.length > claimed.end)
      return FALSE;

    ZoeZone zone = { record.time, record.time, record.value, zoe_site_map_get (map, record.site), 0 };
    if (record.kind == ZOE_RECORD_ZONE) {
      zone.end += record.length;
      zone.flags = zone_flags (record.flags & ZOE_END_UNFINISHED);
      zoe_builder_add_loose (builder, &zone, record.depth);
    } else if (record.kind == ZOE_RECORD_MARKER) {
      zoe_builder_add_marker (builder, &zone);
    } else if (record.kind >= ZOE_RECORD_COUNTER_SET) {
      zone.flags = record.kind == ZOE_RECORD_COUNTER_ADD ? ZOE_SAMPLE_DELTA : 0;
      zoe_builder_add_sample (builder, &zone);
    }
  }
  return !bytes.failed;
}

ZoeSegment *
zoe_decode_segment (ZoeBuilder *builder, const ZoeTrackPiece *pieces, guint count, const ZoeSiteMap *map,
                    GBytes **lanes)
{
  ZoeTrackKind kind = pieces[0].header.kind == ZOE_CHUNK_QUEUE ? ZOE_TRACK_GPU : ZOE_TRACK_CPU;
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
        !decode_records (builder, chunk.sections[ZOE_SECTION_RECORDS], claimed, map))
      return NULL;
  }

  /* A queue's lane 0 is for its loose zones, so it can have no stacked ones. */
  return kind == ZOE_TRACK_GPU && builder->deepest > 0 ? NULL : zoe_builder_finish (builder, kind, lanes);
}
