#include "report/order.h"

#include "report/large.h"

#define FEW_ROWS 32
#define DIGIT_BITS 8

typedef struct {
  guint64 key;
  guint32 index;
} Rank;

static void
sort_few (Rank *ranks, guint32 count)
{
  for (guint32 i = 1, at; i < count; i++) {
    Rank rank = ranks[i];

    for (at = i; at > 0 && ranks[at - 1].key > rank.key; at--)
      ranks[at] = ranks[at - 1];
    ranks[at] = rank;
  }
}

/* A radix sort from the highest bits that differ, so that all but its first passes are within the cache. */
static void
sort_ranks (Rank *ranks, Rank *spare, guint32 count)
{
  guint64 least = G_MAXUINT64, most = 0;

  if (count <= FEW_ROWS) {
    sort_few (ranks, count);
    return;
  }
  for (guint32 i = 0; i < count; i++) {
    least = MIN (least, ranks[i].key);
    most = MAX (most, ranks[i].key);
  }
  if (least == most)
    return;

  int shift = MAX (64 - DIGIT_BITS - __builtin_clzll (most - least), 0);
  guint32 places[(1 << DIGIT_BITS) + 1] = { 0 };
  for (guint32 i = 0; i < count; i++)
    places[((ranks[i].key - least) >> shift) + 1]++;
  for (guint digit = 0; digit < 1 << DIGIT_BITS; digit++)
    places[digit + 1] += places[digit];
  for (guint32 i = 0; i < count; i++)
    spare[places[(ranks[i].key - least) >> shift]++] = ranks[i];
  memcpy (ranks, spare, count * sizeof *ranks);
  for (guint32 digit = 0, first = 0; first < count; first = places[digit++])
    if (places[digit] - first > 1)
      sort_ranks (ranks + first, spare, places[digit] - first);
}

guint32 *
zoe_order_new (guint32 count, ZoeOrderKeys keys)
{
  g_autofree Rank *ranks = zoe_large_new (Rank, 2 * (gsize) count + 1);
  guint32 *order = zoe_large_new (guint32, count + 1);
  guint64 flip = keys.is_descending ? G_MAXINT64 : (guint64) G_MININT64;

  for (guint32 i = 0; i < count; i++)
    ranks[i] = (Rank){ (guint64) keys.first[i * (keys.stride / sizeof (gint64))] ^ flip, i };
  sort_ranks (ranks, ranks + count, count);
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
