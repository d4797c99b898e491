/* The container that streams and files share. docs/format.md describes it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the structs below are the bytes on the wire");

#define ZOE_MAGIC "\x89ZOE\r\n\x1a\n"
#define ZOE_FORMAT_MAJOR 1
#define ZOE_FORMAT_MINOR 0
#define ZOE_DEFAULT_PORT 7420

#define ZOE_MAX_CHUNK_SIZE (8U << 20)
#define ZOE_MAX_DEPTH (1U << 18)
#define ZOE_MAX_SITES (1U << 21)
#define ZOE_MAX_TEXT 4096
#define ZOE_MAX_TOKEN 128
#define ZOE_MAX_TIME (((int64_t) 1 << 62) - 1) /* so that any two times can be subtracted */

static inline bool
zoe_time_in_range (int64_t time)
{
  return time >= -ZOE_MAX_TIME && time <= ZOE_MAX_TIME;
}

typedef struct {
  char magic[8];
  uint16_t major;
  uint16_t minor;
  uint32_t reserved;
} ZoeFileHeader;

#define ZOE_FILE_HEADER ((ZoeFileHeader){ ZOE_MAGIC, ZOE_FORMAT_MAJOR, ZOE_FORMAT_MINOR, 0 })

typedef enum {
  ZOE_CHUNK_PROCESS = 1,
  ZOE_CHUNK_SITES,
  ZOE_CHUNK_FACTS,
  ZOE_CHUNK_THREAD, /* these four are tracks */
  ZOE_CHUNK_QUEUE,
  ZOE_CHUNK_ASYNC,  /* the async spans of one name */
  ZOE_CHUNK_SHARED, /* what belongs to no one thread: counters, flows, and markers on a whole process */
  ZOE_CHUNK_FRAMES,
  ZOE_CHUNK_PROGRESS,
  ZOE_CHUNK_GAP,
  ZOE_CHUNK_END,
  ZOE_CHUNK_INDEX,
  ZOE_CHUNK_REFUSAL,
} ZoeChunkKind;

static inline bool
zoe_chunk_is_track (unsigned kind)
{
  return kind >= ZOE_CHUNK_THREAD && kind <= ZOE_CHUNK_SHARED;
}

typedef enum {
  ZOE_ENCODING_PLAIN,
  ZOE_ENCODING_ZSTD,
} ZoeEncoding;

enum {
  ZOE_CHUNK_MEASURED = 1,    /* thread: it has zones that the collector timed itself */
  ZOE_CHUNK_HAS_RECORDS = 2, /* track: the record section is not empty */
  ZOE_CHUNK_SALVAGED = 4,    /* index: the file was copied from one that was cut or damaged */
  ZOE_CHUNK_CONTINUES = 8,   /* track: a tree of zone records goes on in the next chunk */
  ZOE_CHUNK_ENDS_TRACK = 16, /* track: no more is expected, so a reader need not wait to fill a segment */
  ZOE_CHUNK_RESTARTS = 128,  /* frames: the first mark ends no frame */
};

/* Two bits of a frames chunk's flags for the CPU and two for the GPU: for how much of the frame that each of
 * its marks ends their zones were switched off. 0 is none of it, 1 part, and 2 all. */
#define ZOE_CHUNK_CPU_OFF_SHIFT 3
#define ZOE_CHUNK_GPU_OFF_SHIFT 5

typedef struct {
  uint32_t sync;
  uint32_t header_check; /* of the fields after this one */
  uint32_t payload_check;
  uint32_t size;       /* of the payload as stored */
  uint32_t plain_size; /* and once decoded */
  uint8_t kind;
  uint8_t encoding;
  uint16_t flags;
  uint32_t process; /* random, since a pid survives exec and repeats across sandboxes */
  uint32_t track;
  uint32_t zones; /* how many end in this chunk */
  uint32_t depth; /* how many are open at its start */
  int64_t first;  /* the earliest and latest times inside; first > last when there are none */
  int64_t last;
  uint64_t sequence; /* its place in the process's history, from 1; 0 for chunks outside it */
} ZoeChunkHeader;

/* The payload of a gap. Its header's `last` is the latest time that was lost. */
typedef struct {
  uint64_t zones;
  uint64_t next_sequence;
  uint64_t skipped_zones;  /* left out on purpose, as after zoe_clear(): not lost, but counted on resuming */
  uint64_t dropped_before; /* how much of the running count in progress chunks belongs to what was left out */
} ZoeGapPayload;

/* The payload of a progress or end chunk. All that happened before the header's `last` has been sent. */
typedef struct {
  uint64_t dropped_zones; /* so far, for being past a limit */
} ZoeProgressPayload;

typedef enum {
  ZOE_REFUSED_TOKEN = 1,
  ZOE_REFUSED_BUSY,
} ZoeRefusal;

/* What a viewer sends once it has read the file header. */
typedef struct {
  char magic[8];
  uint32_t process; /* the one to resume, or 0 */
  uint32_t next_site;
  uint64_t next_sequence;
  uint64_t zones; /* received, or already reported as lost */
  char token[ZOE_MAX_TOKEN];
} ZoeHello;

_Static_assert(sizeof (ZoeFileHeader) == 16, "wire size");
_Static_assert(sizeof (ZoeChunkHeader) == 64, "wire size");
_Static_assert(sizeof (ZoeHello) == 160, "wire size");

/* Fills in the sync word, the stored size and the checksums. */
void zoe_chunk_seal (ZoeChunkHeader *header, const void *payload, size_t size);
bool zoe_chunk_header_is_sound (const ZoeChunkHeader *header);
bool zoe_chunk_payload_is_sound (const ZoeChunkHeader *header, const void *payload);
