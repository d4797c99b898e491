/* What a row looks like at one zoom. The cost depends on the number of buckets, and not of zones. */
#pragma once

#include "store/track.h"

/* The zones that start in a bucket and are shorter than it. */
typedef struct {
  float longest; /* in nanoseconds; negative if there are none */
  float busy;    /* their total, as a share of the bucket; may be a little over 1 */
  guint32 site;  /* of the longest */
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
 * a bucket of the truth, and of its flags only ZOE_ZONE_UNFINISHED is given. Holders are left out. */
void zoe_track_sample_row (const ZoeTrack *track, ZoeRowKey row, ZoeRowSample *sample);
