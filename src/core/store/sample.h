/* What a row looks like at one zoom. The cost depends on the number of buckets, and not of zones. */
#pragma once

#include "store/track.h"

#define ZOE_BUCKET_BUSY_BITS 16
#define ZOE_BUCKET_FULL (1U << ZOE_BUCKET_BUSY_BITS)

/* The zones that start in a bucket and are shorter than it. */
typedef struct {
  guint32 site;  /* of the longest */
  float longest; /* in nanoseconds; negative if there are none. Of messages, the level over 16 */
  guint32 busy;  /* their total, where ZOE_BUCKET_FULL is the bucket's length; it may be a little more */
} ZoeBucket;

typedef struct {
  /* Set by the caller. Bucket i starts at (first_bucket + i) << shift. */
  gint64 first_bucket;
  guint shift;
  guint n_buckets;
  ZoeBucket *buckets;
  GArray *wide; /* of ZoeZone: the visible ones at least a bucket long, in no promised order */

  /* Some zones were out of memory, so a coarser picture stands in for them. They have been asked for, and
   * the store emits "changed" when they are back. */
  gboolean is_coarse;
} ZoeRowSample;

/* Overwrites `buckets`, `wide` and `is_coarse`. It does no I/O. A wide zone's ends are within a quarter of
 * a bucket of the truth, and of its flags only ZOE_ZONE_UNFINISHED and ZOE_ZONE_SUSPENDED are given.
 * Holders are left out. */
void zoe_track_sample_row (const ZoeTrack *track, ZoeRowKey row, ZoeRowSample *sample);
