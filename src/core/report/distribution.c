#include "report/distribution.h"

#define N_BUCKETS ((64 - ZOE_BUCKET_BITS) << ZOE_BUCKET_BITS)

void
zoe_distribution_carry (ZoeDistribution *distribution, guint bucket, guint64 count)
{
  if (distribution->carried == NULL)
    distribution->carried = g_new0 (guint64, N_BUCKETS);
  distribution->carried[bucket] += count;
}

static guint64
count_in (const ZoeDistribution *distribution, guint bucket)
{
  return distribution->buckets[bucket] + (distribution->carried != NULL ? distribution->carried[bucket] : 0);
}

#define values_of(distribution)                                                                              \
  ((distribution)->values != NULL ? (distribution)->values : (distribution)->few)

static void
switch_to_buckets (ZoeDistribution *distribution)
{
  distribution->buckets = g_new0 (guint8, N_BUCKETS);
  for (guint64 i = 0; i < distribution->count; i++)
    zoe_distribution_count (distribution, values_of (distribution)[i]);
  g_clear_pointer (&distribution->values, g_free);
}

void
zoe_distribution_keep (ZoeDistribution *distribution, gint64 length)
{
  guint64 count = distribution->count;

  if (count == ZOE_STATS_EXACT_CALLS) {
    switch_to_buckets (distribution);
    zoe_distribution_count (distribution, length);
    return;
  }
  if (count == ZOE_FEW_VALUES)
    distribution->values = memcpy (g_new (gint64, 2 * count), distribution->few, sizeof distribution->few);
  else if (count > ZOE_FEW_VALUES && (count & (count - 1)) == 0)
    distribution->values = g_renew (gint64, distribution->values, 2 * count);
  values_of (distribution)[count] = length;
}

void
zoe_distribution_merge (ZoeDistribution *distribution, const ZoeDistribution *other)
{
  if (other->buckets == NULL) {
    for (guint64 i = 0; i < other->count; i++)
      zoe_distribution_add (distribution, values_of (other)[i]);
    return;
  }

  if (distribution->buckets == NULL)
    switch_to_buckets (distribution);
  for (guint i = zoe_bucket_of (other->min); i <= zoe_bucket_of (other->max); i++) {
    guint64 count = distribution->buckets[i] + count_in (other, i);

    distribution->buckets[i] = (guint8) count;
    if (count > G_MAXUINT8)
      zoe_distribution_carry (distribution, i, count - distribution->buckets[i]);
  }
  distribution->count += other->count;
  distribution->min = MIN (distribution->min, other->min);
  distribution->max = MAX (distribution->max, other->max);
  zoe_sum_add (&distribution->sum, other->sum);
}

void
zoe_distribution_clear (ZoeDistribution *distribution)
{
  g_free (distribution->buckets);
  g_free (distribution->values);
  g_free (distribution->carried);
}

static gint64
middle_of (const ZoeDistribution *distribution, guint bucket)
{
  guint shift = MAX (bucket >> ZOE_BUCKET_BITS, 1) - 1;
  gint64 middle = ((gint64) (bucket - (shift << ZOE_BUCKET_BITS)) << shift) + ((gint64) 1 << shift) / 2;

  return CLAMP (middle, distribution->min, distribution->max);
}

static gint64
find_percentile (const ZoeStatsRow *row, guint percent, guint64 count)
{
  const ZoeStatsBucket *bucket = row->histogram;

  for (guint64 rank = zoe_rank_of (percent, count); rank >= bucket->calls; bucket++)
    rank -= bucket->calls;
  return bucket->length;
}

gsize
zoe_distribution_measure (const ZoeDistribution *distribution)
{
  return distribution->buckets != NULL
             ? zoe_bucket_of (distribution->max) - zoe_bucket_of (distribution->min) + 1
             : distribution->count;
}

void
zoe_distribution_describe (ZoeDistribution *distribution, ZoeStatsRow *row, ZoeStatsBucket *room)
{
  guint64 count = distribution->count;
  if (count == 0)
    return;

  row->histogram = room;
  if (distribution->buckets == NULL) {
    gint64 *values = values_of (distribution);

    row->per_call = zoe_spread_of (values, count, 0);
    for (guint64 i = 1, first = 0; i <= count; i++) {
      if (i == count || values[i] != values[first]) {
        room[row->n_buckets++] = (ZoeStatsBucket){ values[first], i - first };
        first = i;
      }
    }
    return;
  }

  for (guint i = zoe_bucket_of (distribution->min); i <= zoe_bucket_of (distribution->max); i++)
    if (count_in (distribution, i) > 0)
      room[row->n_buckets++] = (ZoeStatsBucket){ middle_of (distribution, i), count_in (distribution, i) };
  row->per_call = (ZoeSpread){ count,
                               (double) distribution->sum / (double) count,
                               distribution->min,
                               find_percentile (row, 50, count),
                               find_percentile (row, 95, count),
                               find_percentile (row, 99, count),
                               distribution->max };
}
