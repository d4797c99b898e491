/* The lengths of a name's calls. A few are kept as they are. More are counted in buckets, 64 for each power
 * of two, so that a bucket's middle is within 1/128 of all that it holds. */
#pragma once

#include "report/scan.h"
#include "report/stats.h"

#define ZOE_BUCKET_BITS 6

typedef struct {
  guint64 count;
  gint64 sum;
  gint64 min;
  gint64 max;
  guint64 *buckets; /* at most one of these two is set */
  gint64 *values;
} ZoeDistribution;

#define ZOE_DISTRIBUTION_EMPTY ((ZoeDistribution){ .min = G_MAXINT64 })

/* From 0, among `count` values in order. */
static inline guint64
zoe_rank_of (guint percent, guint64 count)
{
  return (percent * count + 99) / 100 - 1;
}

static inline guint
zoe_bucket_of (gint64 length)
{
  guint shift = 63 - ZOE_BUCKET_BITS - (guint) __builtin_clzll ((guint64) length | 1 << ZOE_BUCKET_BITS);
  return (shift << ZOE_BUCKET_BITS) + (guint) (length >> shift);
}

void zoe_distribution_keep (ZoeDistribution *distribution, gint64 length);

/* The length is not negative. */
static inline void
zoe_distribution_add (ZoeDistribution *distribution, gint64 length)
{
  if (G_LIKELY (distribution->buckets != NULL))
    distribution->buckets[zoe_bucket_of (length)]++;
  else
    zoe_distribution_keep (distribution, length);
  distribution->count++;
  distribution->min = MIN (distribution->min, length);
  distribution->max = MAX (distribution->max, length);
  zoe_sum_add (&distribution->sum, length);
}

void zoe_distribution_merge (ZoeDistribution *distribution, const ZoeDistribution *other);
void zoe_distribution_clear (ZoeDistribution *distribution);

/* Sets the row's `per_call` and its histogram, which the caller frees. */
void zoe_distribution_describe (ZoeDistribution *distribution, ZoeStatsRow *row);
