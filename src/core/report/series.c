#include "report/series.h"

#include "report/distribution.h"
#include "store/spans.h"

static gint64
value_at (const gint64 *values, guint64 zeros, guint64 rank)
{
  return rank < zeros ? 0 : values[rank - zeros];
}

ZoeSpread
zoe_spread_of (gint64 *values, gsize count, guint64 zeros)
{
  guint64 all = count + zeros;
  double sum = 0;

  if (count == 0)
    return (ZoeSpread){ all };

  zoe_sort_times (values, count);
  for (gsize i = 0; i < count; i++)
    sum += (double) values[i];
  return (ZoeSpread){ all,
                      sum / (double) all,
                      value_at (values, zeros, 0),
                      value_at (values, zeros, zoe_rank_of (50, all)),
                      value_at (values, zeros, zoe_rank_of (95, all)),
                      value_at (values, zeros, zoe_rank_of (99, all)),
                      values[count - 1] };
}

static int
compare_frames (gconstpointer a, gconstpointer b)
{
  guint32 left = ((const ZoeFrameCell *) a)->frame, right = ((const ZoeFrameCell *) b)->frame;
  return (left > right) - (left < right);
}

const ZoeFrameCell *
zoe_series_find (const ZoeSeries *series, guint32 frame)
{
  if (series->n_cells == 0)
    return NULL;
  return bsearch (&(ZoeFrameCell){ frame }, series->cells, series->n_cells, sizeof (ZoeFrameCell),
                  compare_frames);
}
