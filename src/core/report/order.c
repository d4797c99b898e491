#include "report/order.h"

#include "store/large.h"
#include "store/sort.h"

typedef struct {
  gint64 key;
  guint32 index;
} Rank;

guint32 *
zoe_order_new (guint32 count, ZoeOrderKeys keys)
{
  g_autofree Rank *ranks = zoe_large_new (Rank, count + 1);
  guint32 *order = zoe_large_new (guint32, count + 1);
  gint64 flip = keys.is_descending ? -1 : 0;

  for (guint32 i = 0; i < count; i++)
    ranks[i] = (Rank){ keys.first[i * (keys.stride / sizeof (gint64))] ^ flip, i };
  zoe_sort (ranks, count, sizeof *ranks, zoe_starts_before);
  for (guint32 i = 0, first = 0; i < count; i++) {
    order[i] = ranks[i].index;
    if (i + 1 < count && ranks[i + 1].key == ranks[first].key)
      continue;
    if (i > first && keys.break_tie != NULL)
      g_qsort_with_data (order + first, (gint) (i + 1 - first), sizeof *order, keys.break_tie, keys.data);
    first = i + 1;
  }
  return order;
}
