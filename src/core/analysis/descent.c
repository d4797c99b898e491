#include "analysis/descent.h"

#include "report/large.h"
#include "store/range.h"
#include "store/spans.h"

#define NARROWING_DEPTHS 256

typedef struct {
  ZoeLevel *level;
  ZoeSpan span;
  gboolean is_disordered;
} Reading;

static void
add_slice (gpointer data, const ZoeZone *zone, ZoeBytes details)
{
  Reading *reading = data;
  ZoeLevel *level = reading->level;
  ZoeSlice slice = { { MAX (zone->start, reading->span.start), MIN (zone->end, reading->span.end) },
                     { zone->start, zone->end },
                     zone->site };

  if (slice.part.start == slice.part.end &&
      (zone->start < reading->span.start || zone->start == reading->span.end))
    return;
  for (ZoeDetail detail; zoe_detail_get (&details, &detail);) {
    zoe_clue_add (&slice.clue, &detail);
    slice.allocations += detail.kind == ZOE_DETAIL_ALLOCATIONS ? detail.natural : 0;
    slice.allocated_bytes += detail.kind == ZOE_DETAIL_ALLOCATED_BYTES ? detail.natural : 0;
  }
  reading->is_disordered |= level->count > 0 && slice.part.start < level->slices[level->count - 1].part.start;
  zoe_large_reserve (level->slices, level->capacity, level->count + 1);
  level->slices[level->count++] = slice;
}

/* A zone is stored where it ends, which is within those above it. Without this, each depth of a recursion
 * would be looked for all along the track. */
static void
narrow (ZoeDescent *descent, gint64 start)
{
  ZoeSpan ends = { start, start };

  for (guint32 i = 0; i < descent->above.count; i++)
    ends.end = MAX (ends.end, descent->above.slices[i].whole.end);

  GPtrArray *segments = zoe_track_list_segments (&descent->track, &ends);
  g_clear_pointer (&descent->segments, g_ptr_array_unref);
  descent->segments = segments;
  descent->track.nodes = (ZoeNode **) segments->pdata;
  descent->track.n_nodes = segments->len;
}

gboolean
zoe_descent_step (ZoeDescent *descent, ZoeSpan span, GError **error)
{
  ZoeLevel *level = &descent->below, spare = descent->above;
  Reading reading = { level, span };

  descent->above = *level;
  *level = (ZoeLevel){ spare.slices, spare.capacity };
  if ((descent->next.depth + 1) % NARROWING_DEPTHS == 0 && descent->track.kind != ZOE_TRACK_GPU)
    narrow (descent, span.start);
  if (!zoe_track_visit_row (&descent->track, descent->next, span, add_slice, &reading, NULL, error)) {
    level->count = 0;
    return FALSE;
  }
  if (reading.is_disordered)
    g_qsort_with_data (level->slices, (gint) level->count, sizeof (ZoeSlice),
                       (GCompareDataFunc) (GCallback) zoe_compare_starts, NULL);
  descent->next.depth++;
  return TRUE;
}

void
zoe_descent_clear (ZoeDescent *descent)
{
  g_free (descent->above.slices);
  g_free (descent->below.slices);
  g_clear_pointer (&descent->segments, g_ptr_array_unref);
}
