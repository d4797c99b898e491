/* Finds each slice's parent, and a lane on which it nests. */
#pragma once

#include "io/import/staging.h"

/* Sorts them parents first, and returns how many lanes they take. `last` is as in pairing.h, and is NULL or 0
 * for a slice of one event. */
guint zoe_nest (ZoeStaging *trace, ZoeSlice *slices, guint count, const guint32 *last);

void zoe_sort_instants (ZoeList *instants);

/* Goes through the begins and ends of one lane, in order. */
typedef struct {
  const ZoeSlice *slices;
  guint count;
  guint lane;

  guint next;
  guint32 depth; /* after the step */
  guint32 innermost;
} ZoeLaneWalk;

/* NULL after the last. */
static inline const ZoeSlice *
zoe_lane_walk_step (ZoeLaneWalk *walk, gboolean *is_end)
{
  while (walk->next < walk->count && walk->slices[walk->next].lane != walk->lane)
    walk->next++;

  *is_end =
      walk->depth > 0 && (walk->next == walk->count || walk->slices[walk->next].parent != walk->innermost);
  if (*is_end) {
    const ZoeSlice *ended = &walk->slices[walk->innermost];

    walk->innermost = ended->parent;
    walk->depth--;
    return ended;
  }
  if (walk->next == walk->count)
    return NULL;
  walk->depth++;
  return &walk->slices[walk->innermost = walk->next++];
}
