#include "store/spans.h"

#define FEW_TIMES 48

int
zoe_compare_starts (gconstpointer a, gconstpointer b)
{
  gint64 left = *(const gint64 *) a, right = *(const gint64 *) b;
  return (left > right) - (left < right);
}

/* A radix sort, on only the bytes in which they differ. */
void
zoe_sort_times (gint64 *times, gsize count)
{
  if (count <= FEW_TIMES) {
    for (gsize i = 1, at; i < count; i++) {
      gint64 time = times[i];

      for (at = i; at > 0 && times[at - 1] > time; at--)
        times[at] = times[at - 1];
      times[at] = time;
    }
    return;
  }

  g_autofree gint64 *spare = g_new (gint64, count);
  gint64 *from = times, *to = spare;
  ZoeSpan all = ZOE_SPAN_EMPTY;
  for (gsize i = 0; i < count; i++)
    zoe_span_cover (&all, times[i], times[i]);

  guint64 least = (guint64) all.start, range = (guint64) all.end - least;
  for (guint shift = 0; shift < 64 && range >> shift != 0; shift += 8) {
    gsize places[G_MAXUINT8 + 2] = { 0 };

    for (gsize i = 0; i < count; i++)
      places[(guint8) (((guint64) from[i] - least) >> shift) + 1]++;
    for (guint byte = 0; byte < G_MAXUINT8; byte++)
      places[byte + 1] += places[byte];
    for (gsize i = 0; i < count; i++)
      to[places[(guint8) (((guint64) from[i] - least) >> shift)]++] = from[i];
    from = to;
    to = from == spare ? times : spare;
  }
  if (from == spare)
    memcpy (times, spare, count * sizeof *times);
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
