#include "io/export/selection.h"

#include "store/large.h"
#include "store/segment.h"
#include "store/spans.h"
#include "store/walk.h"

#define EVENTS_BETWEEN_CHECKS 4096
#define MANY_SITES 4096 /* whose texts outgrow the processor's cache */

ZoeSelection
zoe_selection_start (const ZoeCapture *capture, const ZoeExportOptions *options)
{
  ZoeSelection selection = { capture, .range = { G_MININT64, G_MAXINT64 } };

  if (options != NULL)
    selection.options = *options;
  if (selection.options.range != NULL)
    selection.range = *selection.options.range;
  return selection;
}

static void
show_progress (const ZoeSelection *selection, double fraction)
{
  if (selection->options.progress != NULL)
    g_atomic_int_set (&selection->options.progress->millionths, (gint) (fraction * 1e6));
}

gboolean
zoe_selection_goes_on (ZoeSelection *selection)
{
  const ZoeTotals *totals = &selection->capture->totals;
  guint64 total = totals->zones + totals->async_zones + totals->markers + totals->messages + totals->flows +
                  totals->node_events + totals->counter_samples;

  show_progress (selection, (double) MIN (selection->seen, total) / (double) (total + 1));
  return selection->error == NULL &&
         !g_cancellable_set_error_if_cancelled (selection->options.cancellable, &selection->error);
}

gboolean
zoe_selection_finish (ZoeSelection *selection, GError **error)
{
  if (selection->error != NULL) {
    g_propagate_error (error, g_steal_pointer (&selection->error));
    return FALSE;
  }
  show_progress (selection, 1);
  return TRUE;
}

static inline gboolean
count_event (ZoeSelection *selection)
{
  return ++selection->seen % EVENTS_BETWEEN_CHECKS != 0 ? selection->error == NULL
                                                        : zoe_selection_goes_on (selection);
}

static inline gboolean
reaches_into (ZoeSpan range, gint64 start, gint64 end)
{
  return start < range.end && (end > range.start || start == range.start);
}

/* Asking for all their texts first lets the waits for memory overlap. */
static void
visit_held (const ZoeSelection *selection, const ZoeEvent *held, guint count, ZoeEventFunc visit,
            gpointer data)
{
  for (guint i = 0; i < count; i++)
    __builtin_prefetch (selection->texts[held[i].zone.site].text);
  for (guint i = 0; i < count; i++)
    visit (data, &held[i]);
}

void
zoe_selection_visit_zones (ZoeSelection *selection, const ZoeTrack *track, guint32 lane,
                           gboolean with_holders, ZoeEventFunc visit, gpointer data)
{
  g_autoptr (ZoeWalk) walk = zoe_walk_new (track, lane);
  const ZoeSpan range = selection->range;
  ZoeEvent event = { .lane = lane };
  const ZoeZone *zone = &event.zone;
  guint32 kept_depths = 0;
  const gboolean holds = selection->texts != NULL && selection->capture->n_sites > MANY_SITES;
  ZoeEvent held[ZOE_LOOK_AHEAD];
  guint n_held = 0;

  if (with_holders)
    zoe_walk_keep_holders (walk);
  while (selection->error == NULL && zoe_walk_next (walk, &event.zone, &event.depth, &selection->error) &&
         count_event (selection)) {
    gboolean is_kept = reaches_into (range, zone->start, zone->end);

    if (track->kind == ZOE_TRACK_GPU) {
      /* A frame is charged with the work that it issued, which may run after the range. */
      gint64 issued = zoe_zone_charged_at (zone, track->kind);
      is_kept = is_kept || event.depth > 0 || reaches_into (range, issued, issued);
    } else if (zone->start >= range.end) {
      break;
    }
    if (event.depth > kept_depths)
      continue;
    kept_depths = event.depth + is_kept;
    if (!is_kept)
      continue;
    event.details = zoe_walk_get_details (walk);
    if (!holds) {
      visit (data, &event);
      continue;
    }

    /* Details last only until the walk's next step. */
    __builtin_prefetch (&selection->texts[zone->site]);
    held[n_held++] = event;
    if (n_held == ZOE_LOOK_AHEAD || event.details.at != event.details.end) {
      visit_held (selection, held, n_held, visit, data);
      n_held = 0;
    }
  }
  visit_held (selection, held, n_held, visit, data);
}

/* `earlier` has, by lane, each counter's last sample before the range, until that has been given. */
static void
visit_row (ZoeSelection *selection, const ZoeRow *row, guint32 lane, GHashTable *earlier, ZoeEventFunc visit,
           gpointer data)
{
  const ZoeSpan range = selection->range;
  guint32 first = zoe_row_find (row, range.start);

  if (lane >= ZOE_LANE_COUNTERS && first > 0) {
    ZoeEvent sample = { zoe_row_get (row, first - 1), lane };

    sample.zone.start = sample.zone.end = range.start;
    sample.zone.flags = 0;
    g_hash_table_insert (earlier, GUINT_TO_POINTER (lane), g_memdup2 (&sample, sizeof sample));
  }
  selection->seen += first;
  for (guint32 i = first; i < row->count && count_event (selection); i++) {
    ZoeEvent event = { zoe_row_get (row, i), lane, 0, zoe_row_get_details (row, i) };
    const ZoeEvent *sample = i == first ? g_hash_table_lookup (earlier, GUINT_TO_POINTER (lane)) : NULL;

    if (sample != NULL) {
      if (event.zone.start > range.start)
        visit (data, sample);
      g_hash_table_remove (earlier, GUINT_TO_POINTER (lane));
    }
    if (event.zone.start - (lane == ZOE_LANE_FLOWS ? event.zone.value : 0) < range.end)
      visit (data, &event);
  }
}

/* A walk of each lane would look at every segment for each of a million counters. */
void
zoe_selection_visit_instants (ZoeSelection *selection, const ZoeTrack *track, ZoeEventFunc visit,
                              gpointer data)
{
  if (track->n_lanes == 0 || track->lanes[track->n_lanes - 1].lane < ZOE_LANE_MARKERS)
    return;

  g_autoptr (GPtrArray) segments = zoe_track_list_segments (track, NULL);
  g_autoptr (GHashTable) earlier = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  for (guint i = 0; i < segments->len; i++) {
    ZoeSegment *segment = segments->pdata[i];
    g_autoptr (ZoeBody) body = NULL;

    for (guint r = 0; r < segment->node.n_rows && selection->error == NULL; r++) {
      const ZoeNodeRow *row = &segment->node.rows[r];

      if (row->key.lane >= ZOE_LANE_MARKERS &&
          (body != NULL || (body = zoe_segment_load (segment, &selection->error)) != NULL))
        visit_row (selection, zoe_body_row (body, segment, row), row->key.lane, earlier, visit, data);
    }
  }
  for (guint i = 0; i < track->n_lanes && selection->error == NULL; i++) {
    const ZoeEvent *sample = g_hash_table_lookup (earlier, GUINT_TO_POINTER (track->lanes[i].lane));
    if (sample != NULL)
      visit (data, sample);
  }
}

ZoeFrameSet
zoe_selection_get_frames (const ZoeSelection *selection, gsize set)
{
  const ZoeCapture *capture = selection->capture;
  ZoeFrameSet all =
      set > 0 ? capture->frame_sets[set - 1] : (ZoeFrameSet){ NULL, capture->frames, capture->n_frames };
  gsize first = 0, end = zoe_spans_find (all.frames, all.n_frames, sizeof (ZoeFrame), selection->range.end);

  while (first < end && all.frames[first].start < selection->range.start)
    first++;
  return (ZoeFrameSet){ all.name, first < end ? all.frames + first : NULL, end - first };
}

guint
zoe_selection_find_marker (const ZoeSelection *selection, const ZoeFrameSet *set)
{
  for (guint i = 0; i < selection->capture->n_processes; i++)
    if (selection->capture->processes[i].id == set->frames->thread >> 32)
      return i;
  return 0;
}

gboolean
zoe_selection_get_gap (const ZoeSelection *selection, gsize index, ZoeSpan *gap)
{
  ZoeSpan whole = selection->capture->gaps[index];

  *gap = (ZoeSpan){ MAX (whole.start, selection->range.start), MIN (whole.end, selection->range.end) };
  return gap->start < gap->end;
}

guint64
zoe_selection_count_dropped (const ZoeSelection *selection)
{
  const ZoeCapture *capture = selection->capture;
  gboolean may_be_here =
      capture->n_gaps == 0 || zoe_capture_touches_gap (capture, selection->range.start, selection->range.end);

  return may_be_here ? capture->totals.dropped_zones : 0;
}

ZoeRecord
zoe_event_to_record (const ZoeEvent *event)
{
  const ZoeZone *zone = &event->zone;
  ZoeRecord record = { ZOE_RECORD_ZONE,         0,          zone->site, event->depth, zone->start,
                       zone->end - zone->start, zone->value };

  if (event->lane < ZOE_LANE_MARKERS) {
    record.flags = (zone->flags & ZOE_ZONE_UNFINISHED ? ZOE_END_UNFINISHED : 0) |
                   (zone->flags & ZOE_ZONE_HOLDER ? ZOE_END_MOVED : 0) |
                   (zone->flags & ZOE_ZONE_SUSPENDED ? ZOE_END_SUSPENDED : 0);
  } else if (event->lane == ZOE_LANE_MARKERS) {
    record.kind = ZOE_RECORD_MARKER;
  } else if (event->lane == ZOE_LANE_MESSAGES) {
    record.kind = ZOE_RECORD_MESSAGE;
  } else if (event->lane == ZOE_LANE_FLOWS) {
    record = (ZoeRecord){ ZOE_RECORD_FLOW, 0, zone->site, 0, zone->start - zone->value, zone->value };
  } else if (event->lane == ZOE_LANE_NODES) {
    record.kind = ZOE_RECORD_NODE;
    record.flags = zone->flags >> ZOE_NODE_EVENT_SHIFT & 3;
  } else {
    record.kind = zone->flags & ZOE_SAMPLE_DELTA ? ZOE_RECORD_COUNTER_ADD : ZOE_RECORD_COUNTER_SET;
  }
  return record;
}
