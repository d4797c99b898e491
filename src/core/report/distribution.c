#include "report/distribution.h"

#define FEWEST_VALUES 16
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

static void
switch_to_buckets (ZoeDistribution *distribution)
{
  distribution->buckets = g_new0 (guint8, N_BUCKETS);
  for (guint64 i = 0; i < distribution->count; i++)
    zoe_distribution_count (distribution, distribution->values[i]);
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
  if ((count & (count - 1)) == 0 && count % FEWEST_VALUES == 0)
    distribution->values = g_renew (gint64, distribution->values, MAX (FEWEST_VALUES, 2 * count));
  distribution->values[count] = length;
}

void
zoe_distribution_merge (ZoeDistribution *distribution, const ZoeDistribution *other)
{
  if (other->buckets == NULL) {
    for (guint64 i = 0; i < other->count; i++)
      zoe_distribution_add (distribution, other->values[i]);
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

void
zoe_distribution_describe (ZoeDistribution *distribution, ZoeStatsRow *row)
{
  guint64 count = distribution->count;
  if (count == 0)
    return;

  GArray *histogram = g_array_new (FALSE, FALSE, sizeof (ZoeStatsBucket));
  if (distribution->buckets != NULL) {
    for (guint i = zoe_bucket_of (distribution->min); i <= zoe_bucket_of (distribution->max); i++)
      if (count_in (distribution, i) > 0)
        g_array_append_vals (histogram,
                             &(ZoeStatsBucket){ middle_of (distribution, i), count_in (distribution, i) }, 1);
  } else {
    const gint64 *values = distribution->values;

    row->per_call = zoe_spread_of (distribution->values, count, 0);
    for (guint64 i = 1, first = 0; i <= count; i++) {
      if (i == count || values[i] != values[first]) {
        g_array_append_vals (histogram, &(ZoeStatsBucket){ values[first], i - first }, 1);
        first = i;
      }
    }
  }

  row->n_buckets = histogram->len;
  row->histogram = (const ZoeStatsBucket *) g_array_free (histogram, FALSE);
  if (distribution->buckets != NULL)
    row->per_call = (ZoeSpread){ count,
                                 (double) distribution->sum / (double) count,
                                 distribution->min,
                                 find_percentile (row, 50, count),
                                 find_percentile (row, 95, count),
                                 find_percentile (row, 99, count),
                                 distribution->max };
}
