/* speedscope takes a thread's first `ts` from each and adds `dur`, in doubles. One end that is then a hair
 * out of order, or one slice of no length that shares its start, spoils the rest of the thread. So such a
 * slice is trimmed by picoseconds, which vanish when a reader rounds to nanoseconds. */
#pragma once

#include <glib.h>
#include <math.h>

#define ZOE_MOST_TRIM 200

/* In picoseconds: how much later the slice starts, and how much shorter it is. */
typedef struct {
  guint delay;
  guint cut;
} ZoeTrim;

typedef struct {
  gint64 end;
  double read_end;
} ZoeOpenSlice;

/* Of one thread. It starts as zeros. The doubles are times as speedscope will have them. */
typedef struct {
  ZoeOpenSlice *open;
  guint depth;
  guint room;
  double first;
  double last_start;
  double earliest; /* at which the next slice may start */
} ZoeTies;

static inline double
zoe_ties_read (gint64 ns, int picoseconds)
{
  return ((double) ns * 1000 + picoseconds) / 1e6;
}

/* Slices come by start, parents first, at times from 0. */
static inline ZoeTrim
zoe_ties_add (ZoeTies *ties, gint64 start, gint64 length)
{
  ZoeTrim trim = { 0 };

  if (G_UNLIKELY (ties->room == 0))
    *ties = (ZoeTies){ .first = zoe_ties_read (start, 0), .last_start = -1 };
  if (G_UNLIKELY (ties->depth == ties->room))
    ties->open = g_renew (ZoeOpenSlice, ties->open, ties->room = 2 * ties->room + 16);
  for (; ties->depth > 0 && ties->open[ties->depth - 1].end <= start; ties->depth--)
    ties->earliest = MAX (ties->earliest, ties->open[ties->depth - 1].read_end);

  double read_start = zoe_ties_read (start, 0) - ties->first;
  while (G_UNLIKELY (read_start < ties->earliest || (length == 0 && read_start == ties->last_start)) &&
         trim.delay < ZOE_MOST_TRIM)
    read_start = zoe_ties_read (start, (int) ++trim.delay) - ties->first;
  ties->earliest = ties->last_start = read_start;
  if (length == 0) {
    ties->earliest = nextafter (read_start, INFINITY);
    return trim;
  }

  double limit = ties->depth > 0 ? ties->open[ties->depth - 1].read_end : INFINITY, read_end;
  for (trim.cut = trim.delay;; trim.cut++) {
    read_end = read_start + zoe_ties_read (length, -(int) trim.cut);
    if (G_LIKELY (read_end <= limit) || trim.cut == 2 * ZOE_MOST_TRIM)
      break;
  }
  ties->open[ties->depth++] = (ZoeOpenSlice){ start + length, read_end };
  return trim;
}

static inline void
zoe_ties_clear (ZoeTies *ties)
{
  g_free (ties->open);
  *ties = (ZoeTies){ 0 };
}
