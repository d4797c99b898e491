#include "store/spans.h"

static int
compare_spans (gconstpointer a, gconstpointer b)
{
  gint64 left = ((const ZoeSpan *) a)->start, right = ((const ZoeSpan *) b)->start;
  return (left > right) - (left < right);
}

gint64
zoe_spans_unite (GArray *spans)
{
  ZoeSpan *all = (ZoeSpan *) spans->data;
  gint64 covered = 0;
  guint kept = 0;

  g_array_sort (spans, compare_spans);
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
