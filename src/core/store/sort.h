/* A stable merge sort that is inlined with its comparison. What is loaded is mostly in order already, so it
 * merges only the parts of two runs that interleave, and on sorted input only compares. */
#pragma once

#include <glib.h>
#include <string.h>

#define ZOE_SORT_RUN 8
#define ZOE_SORT_MOST_SIZE 64

typedef gboolean (*ZoeIsBefore) (gconstpointer a, gconstpointer b);

/* For items that start with a gint64. */
static inline gboolean
zoe_starts_before (gconstpointer a, gconstpointer b)
{
  return *(const gint64 *) a < *(const gint64 *) b;
}

/* Of the runs before and after `middle`. `spare` has room for the first. */
static inline __attribute__ ((always_inline)) void
zoe_merge_runs (char *left, char *middle, const char *end, char *spare, gsize size, ZoeIsBefore is_before)
{
  for (gsize count = (gsize) (middle - left) / size; count > 0;) {
    gsize half = count / 2;
    gboolean stays = !is_before (middle, left + half * size);

    left += stays ? (half + 1) * size : 0;
    count = stays ? count - half - 1 : half;
  }

  const char *first = memcpy (spare, left, (gsize) (middle - left)), *first_end = spare + (middle - left);
  for (; first < first_end && middle < end; left += size) {
    gboolean takes_second = is_before (middle, first);

    memcpy (left, takes_second ? middle : first, size);
    middle += takes_second ? size : 0;
    first += takes_second ? 0 : size;
  }
  memcpy (left, first, (gsize) (first_end - first));
}

static inline __attribute__ ((always_inline)) void
zoe_sort (gpointer items, gsize count, gsize size, ZoeIsBefore is_before)
{
  g_autofree char *spare = NULL;
  char *all = items, held[ZOE_SORT_MOST_SIZE];

  for (gsize i = 1; i < count; i++) {
    char *at = all + i * size, *run = all + (i - i % ZOE_SORT_RUN) * size;

    if (at == run || !is_before (at, at - size))
      continue;
    for (memcpy (held, at, size); at > run && is_before (held, at - size); at -= size)
      memcpy (at, at - size, size);
    memcpy (at, held, size);
  }

  for (gsize width = ZOE_SORT_RUN; width < count; width *= 2) {
    for (gsize middle = width; middle < count; middle += 2 * width) {
      if (!is_before (all + middle * size, all + (middle - 1) * size))
        continue;
      if (spare == NULL)
        spare = g_malloc_n (count, size);
      zoe_merge_runs (all + (middle - width) * size, all + middle * size,
                      all + MIN (middle + width, count) * size, spare, size, is_before);
    }
  }
}
