/* The lengths of a name's calls. A few are kept as they are. More are counted in buckets, 64 for each power
 * of two, so that a bucket's middle is within 1/128 of all that it holds. */
#pragma once

#include "report/scan.h"
#include "report/stats.h"

#define ZOE_BUCKET_BITS 6
#define ZOE_FEW_VALUES 16

typedef struct {
  guint64 count;
  gint64 sum;
  gint64 min;
  gint64 max;
  guint8 *buckets; /* at most one of these two is set. A byte each, so that hundreds of names stay in cache */
  gint64 *values;
  guint64 *carried;           /* what did not fit in each bucket, or NULL */
  gint64 few[ZOE_FEW_VALUES]; /* the values, while neither is set */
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

void zoe_distribution_carry (ZoeDistribution *distribution, guint bucket, guint64 count);

static inline void
zoe_distribution_count (ZoeDistribution *distribution, gint64 length)
{
  guint bucket = zoe_bucket_of (length);

  if (G_UNLIKELY (++distribution->buckets[bucket] == 0))
    zoe_distribution_carry (distribution, bucket, G_MAXUINT8 + 1);
}

/* The length is not negative. */
static inline void
zoe_distribution_add (ZoeDistribution *distribution, gint64 length)
{
  if (G_LIKELY (distribution->buckets != NULL))
    zoe_distribution_count (distribution, length);
  else
    zoe_distribution_keep (distribution, length);
  distribution->count++;
  distribution->min = MIN (distribution->min, length);
  distribution->max = MAX (distribution->max, length);
  zoe_sum_add (&distribution->sum, length);
}

void zoe_distribution_merge (ZoeDistribution *distribution, const ZoeDistribution *other);
void zoe_distribution_clear (ZoeDistribution *distribution);

/* The most buckets that its histogram can have. */
gsize zoe_distribution_measure (const ZoeDistribution *distribution);

/* Sets the row's `per_call`, and its histogram, which is put in `room`. */
void zoe_distribution_describe (ZoeDistribution *distribution, ZoeStatsRow *row, ZoeStatsBucket *room);
