#include "analysis/descent.h"

#include "store/large.h"
#include "store/range.h"
#include "store/spans.h"

#define NARROWING_DEPTHS 256

typedef struct {
  ZoeStretches *level;
  ZoeSpan span;
  gboolean is_disordered;
} Reading;

static void
add_stretch (gpointer data, const ZoeZone *zone, ZoeBytes details)
{
  Reading *reading = data;
  ZoeStretches *level = reading->level;
  ZoeStretch stretch = { { MAX (zone->start, reading->span.start), MIN (zone->end, reading->span.end) },
                         { zone->start, zone->end },
                         zone->site };

  if (stretch.part.start == stretch.part.end &&
      (zone->start < reading->span.start || zone->start == reading->span.end))
    return;
  for (ZoeDetail detail; zoe_detail_get (&details, &detail);) {
    zoe_clue_add (&stretch.clue, &detail);
    stretch.allocations += detail.kind == ZOE_DETAIL_ALLOCATIONS ? detail.natural : 0;
    stretch.allocated_bytes += detail.kind == ZOE_DETAIL_ALLOCATED_BYTES ? detail.natural : 0;
  }
  reading->is_disordered |=
      level->count > 0 && stretch.part.start < level->stretches[level->count - 1].part.start;
  zoe_large_reserve (level->stretches, level->capacity, level->count + 1);
  level->stretches[level->count++] = stretch;
}

/* A zone is stored where it ends, which is within those above it. Without this, each depth of a recursion
 * would be looked for all along the track. */
static void
narrow (ZoeDescent *descent, gint64 start)
{
  ZoeSpan ends = { start, start };

  for (guint32 i = 0; i < descent->above.count; i++)
    ends.end = MAX (ends.end, descent->above.stretches[i].whole.end);

  GPtrArray *segments = zoe_track_list_segments (&descent->track, &ends);
  g_clear_pointer (&descent->segments, g_ptr_array_unref);
  descent->segments = segments;
  descent->track.nodes = (ZoeNode **) segments->pdata;
  descent->track.n_nodes = segments->len;
}

gboolean
zoe_descent_step (ZoeDescent *descent, ZoeSpan span, GError **error)
{
  ZoeStretches *level = &descent->below, spare = descent->above;
  Reading reading = { level, span };

  descent->above = *level;
  *level = (ZoeStretches){ spare.stretches, spare.capacity };
  if ((descent->next.depth + 1) % NARROWING_DEPTHS == 0 && descent->track.kind != ZOE_TRACK_GPU)
    narrow (descent, span.start);
  if (!zoe_track_visit_row (&descent->track, descent->next, span, add_stretch, &reading, NULL, error)) {
    level->count = 0;
    return FALSE;
  }
  if (reading.is_disordered)
    g_qsort_with_data (level->stretches, (gint) level->count, sizeof (ZoeStretch),
                       (GCompareDataFunc) (GCallback) zoe_compare_starts, NULL);
  descent->next.depth++;
  return TRUE;
}

void
zoe_descent_clear (ZoeDescent *descent)
{
  g_free (descent->above.stretches);
  g_free (descent->below.stretches);
  g_clear_pointer (&descent->segments, g_ptr_array_unref);
}
