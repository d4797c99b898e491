/* The payload of a track's chunk: a prefix, then sections of like bytes. Each section has its own
 * statistics, which is what lets zstd get near their entropy without knowing the format. */
#pragma once

#include "wire/bytes.h"
#include "wire/chunk.h"

typedef enum {
  ZOE_SECTION_OPEN,        /* the zones open at the start, outermost first: site, time since the one before */
  ZOE_SECTION_RECORDS,     /* see record.h */
  ZOE_SECTION_RUNS,        /* the lengths of long runs of ends */
  ZOE_SECTION_SHAPE,       /* for each begin: the ends before it (3 bits), the top of its site (5 bits) */
  ZOE_SECTION_SITE,        /* for each begin: the low byte of its site */
  ZOE_SECTION_BEGIN,       /* for each begin: a time code */
  ZOE_SECTION_END,         /* for each end: a time code */
  ZOE_SECTION_EXTRA,       /* whatever did not fit those, in the order of events */
  ZOE_SECTION_END_DETAILS, /* for each end that has details: their size, and them */
  ZOE_SECTION_RECORD_DETAILS, /* likewise for each record */
  ZOE_N_SECTIONS,
} ZoeSection;

/* A time code gives the nanoseconds since the previous event. */
enum {
  ZOE_CODE_TWO_BYTES = 128, /* below: the value. From here: its top, with the low byte in the extras */
  ZOE_CODE_FLAGGED = 254,   /* flags and a varint in the extras */
  ZOE_CODE_VARINT = 255,
  ZOE_TWO_BYTE_LIMIT = (ZOE_CODE_FLAGGED - ZOE_CODE_TWO_BYTES) << 8,
  ZOE_SHAPE_MANY_ENDS = 7,  /* seven ends or more: the rest is a varint in the runs */
  ZOE_SHAPE_WIDE_SITE = 31, /* the top of the site is a varint in the extras */
};

typedef struct {
  int64_t time; /* that the first time code and the first open zone count from */
  uint32_t name;
  uint32_t system_id;
  uint32_t sizes[ZOE_N_SECTIONS];
} ZoeTrackPrefix;

_Static_assert(sizeof (ZoeTrackPrefix) == 56, "wire size");

typedef struct {
  ZoeTrackPrefix prefix;
  ZoeBytes sections[ZOE_N_SECTIONS];
} ZoeTrackChunk;

bool zoe_track_chunk_parse (ZoeTrackChunk *chunk, const void *payload, size_t size);

static inline uint64_t
zoe_get_ends_before (uint8_t shape, ZoeBytes *runs)
{
  uint64_t ends = shape % 8;
  return __builtin_expect (ends == ZOE_SHAPE_MANY_ENDS, 0) ? ends + (uint32_t) zoe_get_varint (runs) : ends;
}

/* These two read the rest of a time code from the extras. The first is for one below ZOE_CODE_FLAGGED. */
static inline uint64_t
zoe_get_short_elapsed (uint8_t code, ZoeBytes *extra)
{
  return code < ZOE_CODE_TWO_BYTES ? code
                                   : (uint64_t) (code - ZOE_CODE_TWO_BYTES) << 8 | zoe_get_byte (extra);
}

static inline uint64_t
zoe_get_elapsed (uint8_t code, ZoeBytes *extra, uint8_t *flags)
{
  if (code < ZOE_CODE_FLAGGED)
    return zoe_get_short_elapsed (code, extra);
  if (code == ZOE_CODE_FLAGGED)
    *flags = zoe_get_byte (extra);
  return zoe_get_varint (extra);
}
