/* Times frame by frame, and their sums. Most paths run in few frames, so only those are touched. */
#pragma once

#include "report/series.h"

/* Of its cells, only `frame` and `total` are used. */
typedef struct {
  gboolean is_set;
  gint64 total;
  ZoeSeries series;
} ZoePortion;

typedef struct _ZoePortionSum ZoePortionSum;

ZoePortionSum *zoe_portion_sum_new (gsize n_frames);
void zoe_portion_sum_free (ZoePortionSum *sum);

/* `sign` is 1 or -1. */
void zoe_portion_sum_add (ZoePortionSum *sum, const ZoePortion *portion, int sign);

/* Both start the next sum. The first's cells last until that is taken, and the second's as long as `sum`. */
ZoePortion zoe_portion_sum_take (ZoePortionSum *sum);
ZoePortion zoe_portion_sum_keep (ZoePortionSum *sum);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoePortionSum, zoe_portion_sum_free)
