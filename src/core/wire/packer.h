/* Builds one track's chunk at a time. */
#pragma once

#include "wire/record.h"
#include "wire/track-chunk.h"

#define ZOE_PACK_EVENTS ((size_t) 65536)
#define ZOE_PACK_RECORDS ((size_t) 16384)
#define ZOE_PACK_PLANE (ZOE_PACK_EVENTS + 320) /* the padding keeps the planes in different cache sets */

#define ZOE_PACK_DETAILS (ZOE_MAX_DETAILS + ZOE_VARINT_MAX)

typedef struct {
  int64_t start;
  uint32_t site;
} ZoeOpenZone;

/* The part of a packer that every event moves. A loop copies it to a local, to keep it in registers. */
typedef struct {
  uint8_t *begin; /* the site and shape planes lie one and two planes further on */
  uint8_t *end;
  uint8_t *extra;
  uint8_t *end_at_last_begin;
  int64_t time;
} ZoePackCursor;

typedef struct {
  ZoePackCursor cursor;
  ZoeChunkHeader header;
  ZoeTrackPrefix prefix;
  uint8_t *runs_end;
  uint8_t *records_end;
  uint8_t *end_details_end;
  uint8_t *record_details_end;
  size_t record_count;
  int64_t record_time;
  uint8_t begins[3 * ZOE_PACK_PLANE];
  uint8_t ends[ZOE_PACK_PLANE];
  uint8_t extra[ZOE_PACK_EVENTS * (ZOE_VARINT_MAX + 3)];
  uint8_t runs[ZOE_PACK_EVENTS];
  uint8_t records[ZOE_PACK_RECORDS * ZOE_RECORD_MAX_SIZE];
  uint8_t end_details[ZOE_PACK_DETAILS];
  uint8_t record_details[ZOE_PACK_DETAILS];
  uint8_t open[ZOE_MAX_DEPTH * (ZOE_VARINT_MAX + 3)];
} ZoePacker;

_Static_assert(sizeof (ZoePacker) <= ZOE_MAX_CHUNK_SIZE, "a full packer makes a legal chunk");

/* Starts a chunk. `time` is that of the track's last event, and no later event may be earlier. */
void zoe_packer_start (ZoePacker *packer, int64_t time, const ZoeOpenZone *open, uint32_t depth);

/* The caller first sees that there is room. */
void zoe_packer_add_record (ZoePacker *packer, const ZoeRecord *record, ZoeBytes details);
void zoe_packer_add_flagged_end (ZoePacker *packer, int64_t time, uint8_t flags, ZoeBytes details);

/* How many more begins and ends fit. */
size_t zoe_packer_room (const ZoePacker *packer);

/* Whether a begin or an end fits, and that many records, with details of that many bytes in all. A new chunk
 * has room for ZOE_MAX_DETAILS on one end or record. */
bool zoe_packer_has_room (const ZoePacker *packer, size_t records, size_t details);

/* Completes what the packer knows of the header and the prefix, and returns the payload's size. */
size_t zoe_packer_finish (ZoePacker *packer);
void zoe_packer_write (const ZoePacker *packer, uint8_t *payload);

static inline uint8_t
zoe_pack_time (ZoePackCursor *cursor, int64_t time)
{
  uint64_t elapsed = (uint64_t) time - (uint64_t) cursor->time;

  cursor->time = time;
  if (__builtin_expect (elapsed < ZOE_CODE_TWO_BYTES, 1))
    return (uint8_t) elapsed;
  if (elapsed < ZOE_TWO_BYTE_LIMIT) {
    *cursor->extra++ = (uint8_t) elapsed;
    return (uint8_t) (ZOE_CODE_TWO_BYTES + (elapsed >> 8));
  }
  cursor->extra = zoe_put_varint (cursor->extra, elapsed);
  return ZOE_CODE_VARINT;
}

static inline void
zoe_pack_begin (ZoePacker *packer, ZoePackCursor *cursor, uint32_t site, int64_t time)
{
  size_t ends = (size_t) (cursor->end - cursor->end_at_last_begin);
  uint32_t top = site >> 8;

  if (__builtin_expect (ends >= ZOE_SHAPE_MANY_ENDS, 0)) {
    packer->runs_end = zoe_put_varint (packer->runs_end, ends - ZOE_SHAPE_MANY_ENDS);
    ends = ZOE_SHAPE_MANY_ENDS;
  }
  if (__builtin_expect (top >= ZOE_SHAPE_WIDE_SITE, 0)) {
    cursor->extra = zoe_put_varint (cursor->extra, top);
    top = ZOE_SHAPE_WIDE_SITE;
  }
  cursor->end_at_last_begin = cursor->end;
  cursor->begin[2 * ZOE_PACK_PLANE] = (uint8_t) ((size_t) top * 8 + ends);
  cursor->begin[ZOE_PACK_PLANE] = (uint8_t) site;
  *cursor->begin++ = zoe_pack_time (cursor, time);
}

static inline void
zoe_pack_end (ZoePackCursor *cursor, int64_t time)
{
  *cursor->end++ = zoe_pack_time (cursor, time);
}

/* The caller sees to any details, and to the count of zones. */
static inline void
zoe_pack_flagged_end (ZoePackCursor *cursor, int64_t time, uint8_t flags)
{
  *cursor->end++ = ZOE_CODE_FLAGGED;
  *cursor->extra++ = flags;
  cursor->extra = zoe_put_varint (cursor->extra, (uint64_t) (time - cursor->time));
  cursor->time = time;
}

/* Whether exactly one end has followed the last begin, and the site needs no escape. */
static inline bool
zoe_pack_can_repeat (const ZoePackCursor *cursor, uint32_t site)
{
  return cursor->end - cursor->end_at_last_begin == 1 && site >> 8 < ZOE_SHAPE_WIDE_SITE;
}

/* Adds more such zones, whose one-byte time codes the caller has written at the cursor. */
void zoe_packer_add_repeats (ZoePacker *packer, uint32_t site, size_t count, int64_t last_time);
