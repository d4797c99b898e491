/* The plain values that the store hands out. Times are nanoseconds. */
#pragma once

#include <glib.h>

typedef enum {
  ZOE_ZONE_HAS_CHILDREN = 1 << 0, /* in its own segment */
  ZOE_ZONE_LAST_CHILD = 1 << 1,
  ZOE_ZONE_UNFINISHED = 1 << 2,
  ZOE_ZONE_HOLDER = 1 << 3, /* only keeps its children's path: the zone itself is on an extra lane */
  ZOE_SAMPLE_DELTA = 1 << 4,
} ZoeZoneFlags;

/* Markers and counter samples are zones of no length, on lanes of their own. */
typedef struct {
  gint64 start;
  gint64 end;
  gint64 value; /* on a GPU queue, how long it waited to start; for a counter, the bits of a double */
  guint32 site;
  guint32 flags;
} ZoeZone;

#define ZOE_SITE_BITS 23
#define ZOE_STORE_MAX_SITES (1U << ZOE_SITE_BITS)

#define ZOE_LANE_MARKERS (G_MAXUINT32 - 1)
#define ZOE_LANE_COUNTERS G_MAXUINT32

/* Zones in one row never overlap. Lane 0 is the usual one, and overlapping zones go on the next. */
typedef struct {
  guint32 lane;
  guint32 depth;
} ZoeRowKey;

static inline int
zoe_row_key_compare (ZoeRowKey a, ZoeRowKey b)
{
  guint64 left = (guint64) a.lane << 32 | a.depth, right = (guint64) b.lane << 32 | b.depth;
  return (left > right) - (left < right);
}

typedef struct {
  gint64 start;
  gint64 end;
} ZoeSpan;

#define ZOE_SPAN_EMPTY ((ZoeSpan){ G_MAXINT64, G_MININT64 })

static inline void
zoe_span_cover (ZoeSpan *span, gint64 start, gint64 end)
{
  span->start = MIN (span->start, start);
  span->end = MAX (span->end, end);
}
