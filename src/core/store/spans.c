#include "store/spans.h"

int
zoe_compare_starts (gconstpointer a, gconstpointer b)
{
  gint64 left = *(const gint64 *) a, right = *(const gint64 *) b;
  return (left > right) - (left < right);
}

gsize
zoe_spans_find (gconstpointer items, gsize count, gsize item_size, gint64 time)
{
  gsize low = 0;

  for (gsize high = count; low < high;) {
    gsize middle = (low + high) / 2;
    ZoeSpan span;

    memcpy (&span, (const char *) items + middle * item_size, sizeof span);
    if (span.end > time)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

gint64
zoe_spans_unite (GArray *spans)
{
  ZoeSpan *all = (ZoeSpan *) spans->data;
  gint64 covered = 0;
  guint kept = 0;

  g_array_sort (spans, zoe_compare_starts);
  for (guint i = 0; i < spans->len; i++) {
    if (kept > 0 && all[i].start <= all[kept - 1].end)
      all[kept - 1].end = MAX (all[kept - 1].end, all[i].end);
    else
      all[kept++] = all[i];
  }
  g_array_set_size (spans, kept);
  for (guint i = 0; i < kept; i++)
    covered += all[i].end - all[i].start;
  return covered;
}
