#include "wire/packer.h"

#include <string.h>

static void
cover (ZoeChunkHeader *header, int64_t first, int64_t last)
{
  if (first < header->first)
    header->first = first;
  if (last > header->last)
    header->last = last;
}

void
zoe_packer_start (ZoePacker *packer, int64_t time, const ZoeOpenZone *open, uint32_t depth)
{
  packer->cursor = (ZoePackCursor){ packer->begins, packer->ends, packer->extra, packer->ends, time };
  packer->header = (ZoeChunkHeader){ .depth = depth, .first = INT64_MAX, .last = INT64_MIN };
  packer->prefix = (ZoeTrackPrefix){ .time = time };
  packer->runs_end = packer->runs;
  packer->records_end = packer->records;
  packer->end_details_end = packer->end_details;
  packer->record_details_end = packer->record_details;
  packer->record_count = 0;
  packer->record_time = 0;

  uint8_t *out = packer->open;
  for (uint32_t i = 0; i < depth; i++) {
    out = zoe_put_varint (out, open[i].site);
    out = zoe_put_varint (out, zoe_zigzag (open[i].start, i == 0 ? time : open[i - 1].start));
  }
  packer->prefix.sizes[ZOE_SECTION_OPEN] = (uint32_t) (out - packer->open);
  if (depth > 0)
    cover (&packer->header, open[0].start, time);
}

/* Returns the flags to go with them. */
static uint8_t
add_details (uint8_t **section_end, ZoeBytes details, uint8_t flags)
{
  if (details.at == details.end)
    return flags & (uint8_t) ~ZOE_HAS_DETAILS;
  *section_end = zoe_put_sized (*section_end, details);
  return flags | ZOE_HAS_DETAILS;
}

void
zoe_packer_add_record (ZoePacker *packer, const ZoeRecord *record, ZoeBytes details)
{
  ZoeRecord flagged = *record;

  flagged.flags = add_details (&packer->record_details_end, details, record->flags);
  packer->records_end = zoe_record_put (packer->records_end, &flagged, &packer->record_time);
  packer->record_count++;
  packer->header.flags |= ZOE_CHUNK_HAS_RECORDS;
  packer->header.zones += record->kind == ZOE_RECORD_ZONE && !(record->flags & ZOE_END_SUSPENDED);
  if (record->kind <= ZOE_RECORD_COUNTER_ADD)
    cover (&packer->header, record->time, (int64_t) ((uint64_t) record->time + (uint64_t) record->length));
}

void
zoe_packer_add_flagged_end (ZoePacker *packer, int64_t time, uint8_t flags, ZoeBytes details)
{
  zoe_pack_flagged_end (&packer->cursor, time, add_details (&packer->end_details_end, details, flags));
  if (flags & (ZOE_END_MOVED | ZOE_END_SUSPENDED))
    packer->header.zones--; /* its record or its last piece counts instead */
}

void
zoe_packer_add_repeats (ZoePacker *packer, uint32_t site, size_t count, int64_t last_time)
{
  ZoePackCursor *cursor = &packer->cursor;

  memset (cursor->begin + 2 * ZOE_PACK_PLANE, (int) (site >> 8) * 8 + 1, count);
  memset (cursor->begin + ZOE_PACK_PLANE, (uint8_t) site, count);
  cursor->begin += count;
  cursor->end += count;
  cursor->end_at_last_begin += count;
  cursor->time = last_time;
}

size_t
zoe_packer_room (const ZoePacker *packer)
{
  return ZOE_PACK_EVENTS - (size_t) (packer->cursor.begin - packer->begins) -
         (size_t) (packer->cursor.end - packer->ends);
}

bool
zoe_packer_has_room (const ZoePacker *packer, size_t records, size_t details)
{
  size_t needed = details + ZOE_VARINT_MAX * (records > 0 ? records : 1);

  return zoe_packer_room (packer) > 0 && packer->record_count + records <= ZOE_PACK_RECORDS &&
         (details == 0 ||
          ((size_t) (packer->end_details_end - packer->end_details) + needed <= ZOE_PACK_DETAILS &&
           (size_t) (packer->record_details_end - packer->record_details) + needed <= ZOE_PACK_DETAILS));
}

/* Only for a chunk that starts with nothing open, so that its first event is a begin. */
static int64_t
first_begin (const ZoePacker *packer)
{
  ZoeBytes extra = zoe_bytes (packer->extra, (size_t) (packer->cursor.extra - packer->extra));
  uint8_t flags = 0;

  if (packer->begins[2 * ZOE_PACK_PLANE] >> 3 == ZOE_SHAPE_WIDE_SITE)
    zoe_get_varint (&extra);
  return packer->prefix.time + (int64_t) zoe_get_elapsed (packer->begins[0], &extra, &flags);
}

size_t
zoe_packer_finish (ZoePacker *packer)
{
  const ZoePackCursor *cursor = &packer->cursor;
  uint32_t *sizes = packer->prefix.sizes;
  uint32_t begins = (uint32_t) (cursor->begin - packer->begins);

  sizes[ZOE_SECTION_RECORDS] = (uint32_t) (packer->records_end - packer->records);
  sizes[ZOE_SECTION_RUNS] = (uint32_t) (packer->runs_end - packer->runs);
  sizes[ZOE_SECTION_SHAPE] = sizes[ZOE_SECTION_SITE] = sizes[ZOE_SECTION_BEGIN] = begins;
  sizes[ZOE_SECTION_END] = (uint32_t) (cursor->end - packer->ends);
  sizes[ZOE_SECTION_EXTRA] = (uint32_t) (cursor->extra - packer->extra);
  sizes[ZOE_SECTION_END_DETAILS] = (uint32_t) (packer->end_details_end - packer->end_details);
  sizes[ZOE_SECTION_RECORD_DETAILS] = (uint32_t) (packer->record_details_end - packer->record_details);

  packer->header.zones += sizes[ZOE_SECTION_END];
  if (packer->header.depth > 0)
    cover (&packer->header, cursor->time, cursor->time);
  else if (begins > 0)
    cover (&packer->header, first_begin (packer), cursor->time);

  size_t size = sizeof packer->prefix;
  for (int i = 0; i < ZOE_N_SECTIONS; i++)
    size += sizes[i];
  return size;
}

void
zoe_packer_write (const ZoePacker *packer, uint8_t *payload)
{
  const uint8_t *sections[ZOE_N_SECTIONS] = {
    [ZOE_SECTION_OPEN] = packer->open,
    [ZOE_SECTION_RECORDS] = packer->records,
    [ZOE_SECTION_RUNS] = packer->runs,
    [ZOE_SECTION_SHAPE] = packer->begins + 2 * ZOE_PACK_PLANE,
    [ZOE_SECTION_SITE] = packer->begins + ZOE_PACK_PLANE,
    [ZOE_SECTION_BEGIN] = packer->begins,
    [ZOE_SECTION_END] = packer->ends,
    [ZOE_SECTION_EXTRA] = packer->extra,
    [ZOE_SECTION_END_DETAILS] = packer->end_details,
    [ZOE_SECTION_RECORD_DETAILS] = packer->record_details,
  };

  memcpy (payload, &packer->prefix, sizeof packer->prefix);
  payload += sizeof packer->prefix;
  for (int i = 0; i < ZOE_N_SECTIONS; i++) {
    memcpy (payload, sections[i], packer->prefix.sizes[i]);
    payload += packer->prefix.sizes[i];
  }
}
