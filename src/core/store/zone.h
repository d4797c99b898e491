/* The plain values that the store hands out. Times are nanoseconds. */
#pragma once

#include "wire/detail.h"

#include <glib.h>

typedef enum {
  ZOE_ZONE_HAS_CHILDREN = 1 << 0, /* in its own segment */
  ZOE_ZONE_LAST_CHILD = 1 << 1,
  ZOE_ZONE_UNFINISHED = 1 << 2,
  ZOE_ZONE_HOLDER = 1 << 3,         /* only keeps its children's path: the zone itself is on an extra lane */
  ZOE_SAMPLE_DELTA = 1 << 4,        /* a delta led to this total */
  ZOE_ZONE_SUSPENDED = 1 << 5,      /* a piece of a fiber's zone that is not its last, and so is not a call */
  ZOE_NODE_EVENT_SHIFT = 6,         /* two bits, on the lane of nodes: a ZoeNodeEvent */
  ZOE_ZONE_STAGED_DETAILS = 1 << 8, /* only inside a builder */
} ZoeZoneFlags;

/* Instants are zones of no length, on lanes of their own. */
typedef struct {
  gint64 start;
  gint64 end;
  gint64 value; /* on a GPU queue, how long it waited to start; for an instant, see its lane */
  guint32 site;
  guint32 flags;
} ZoeZone;

#define ZOE_SITE_BITS 22
#define ZOE_STORE_MAX_SITES (1U << ZOE_SITE_BITS)

/* Lanes from here on hold instants, at depth 0. */
#define ZOE_LANE_MARKERS 0x80000000U
#define ZOE_LANE_MESSAGES (ZOE_LANE_MARKERS + 1) /* the value is the level; the text is a detail */
#define ZOE_LANE_FLOWS (ZOE_LANE_MARKERS + 2)    /* at each arrival; see flows.h */
#define ZOE_LANE_NODES (ZOE_LANE_MARKERS + 3)    /* the value is an amount or an output's id */
#define ZOE_LANE_COUNTERS (ZOE_LANE_MARKERS + 4) /* plus the counter's site: a lane for each */

static inline double
zoe_sample_get_total (const ZoeZone *sample)
{
  double total;

  memcpy (&total, &sample->value, sizeof total);
  return total;
}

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
