/* What a counter looks like at one zoom. The cost depends on the number of buckets, and not of samples. */
#pragma once

#include "store/track.h"

#include <math.h>

/* Of some samples in order. Those that are not finite can be the last, but not the least or the most. */
typedef struct {
  double least;
  double most;
  double last;
  guint64 count;
} ZoeExtent;

#define ZOE_EXTENT_EMPTY ((ZoeExtent){ INFINITY, -INFINITY, NAN, 0 })

static inline void
zoe_extent_join (ZoeExtent *extent, const ZoeExtent *later)
{
  if (later->count > 0)
    *extent = (ZoeExtent){ MIN (extent->least, later->least), MAX (extent->most, later->most), later->last,
                           extent->count + later->count };
}

static inline void
zoe_extent_add (ZoeExtent *extent, double value)
{
  gboolean is_finite = isfinite (value);
  zoe_extent_join (extent,
                   &(ZoeExtent){ is_finite ? value : INFINITY, is_finite ? value : -INFINITY, value, 1 });
}

typedef struct {
  /* Set by the caller. Bucket i starts at (first_bucket + i) << shift. */
  gint64 first_bucket;
  guint shift;
  guint n_buckets;
  ZoeExtent *buckets;

  ZoeExtent before;   /* the samples that are earlier than the first bucket */
  ZoeExtent whole;    /* and all that there are */
  gboolean is_coarse; /* as in ZoeRowSample */
} ZoePlot;

/* Overwrites the buckets and what follows them. It does no I/O. */
void zoe_track_plot_counter (const ZoeTrack *track, guint32 lane, ZoePlot *plot);
