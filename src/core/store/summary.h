/* A row's summary tree: the same zones at coarser and coarser resolutions.
 *
 * A level cuts time into buckets of a power of two. It has a cell for each zone at least a bucket long, and
 * one for each bucket in which shorter zones start. Empty buckets cost nothing, so bursts stay cheap. */
#pragma once

#include "store/zone.h"

#define ZOE_COARSE_CELLS 32 /* levels with no more than this stay in memory for good */
#define ZOE_FULLY_BUSY 128
#define ZOE_MOST_MERGED 16

typedef struct {
  guint32 start; /* of its longest zone, in the level's steps */
  float length;  /* of that zone */
  guint32 site : ZOE_SITE_BITS;
  guint32 unfinished : 1;
  guint32 suspended : 1;
  guint32 busy : 8; /* for short zones, their total; ZOE_FULLY_BUSY is a bucket's length */
} ZoeCell;

typedef struct {
  gint64 origin; /* in steps */
  const ZoeCell *cells;
  guint32 count;
  guint8 shift;      /* a bucket is 2^shift nanoseconds */
  guint8 step_shift; /* and a step 2^step_shift */
} ZoeLevel;

/* One allocation, for g_free(). */
typedef struct {
  gsize size;
  guint n_levels;
  ZoeLevel levels[]; /* coarsest first */
} ZoeSummary;

/* What decides the zone that stands for a bucket. A message has no length, so the gravest does. */
static inline float
zoe_zone_weigh (const ZoeZone *zone, guint32 lane)
{
  return lane == ZOE_LANE_MESSAGES ? (float) CLAMP (zone->value, 0, 15) / 16
                                   : (float) (zone->end - zone->start);
}

/* `fine` gets the levels with more than ZOE_COARSE_CELLS, or NULL if the row is too short to need any. */
void zoe_summary_build (const ZoeZone *zones, guint32 count, guint32 lane, ZoeSummary **coarse,
                        ZoeSummary **fine);

/* Summarises the same row of up to ZOE_MOST_MERGED neighbours, from their coarse levels. */
ZoeSummary *zoe_summary_merge (const ZoeSummary *const *parts, guint count);

/* The coarsest level that is exact for buckets of 2^shift, or NULL. */
static inline const ZoeLevel *
zoe_summary_level (const ZoeSummary *summary, guint shift)
{
  for (guint i = 0; summary != NULL && i < summary->n_levels; i++)
    if (summary->levels[i].shift <= shift)
      return &summary->levels[i];
  return NULL;
}

static inline gint64
zoe_cell_start (const ZoeLevel *level, const ZoeCell *cell)
{
  return (gint64) ((guint64) (level->origin + cell->start) << level->step_shift);
}

static inline guint32
zoe_cell_flags (const ZoeCell *cell)
{
  return (cell->unfinished ? ZOE_ZONE_UNFINISHED : 0) | (cell->suspended ? ZOE_ZONE_SUSPENDED : 0);
}

static inline float
zoe_bucket_length (guint shift)
{
  return (float) ((guint64) 1 << shift);
}

/* The time that a cell's zones take, in nanoseconds. */
static inline float
zoe_cell_total (const ZoeCell *cell, float bucket_length)
{
  return MAX (cell->length, (float) cell->busy * (bucket_length / ZOE_FULLY_BUSY));
}
