#include "analysis/awaited.h"

#include "store/flows.h"
#include "store/range.h"

#define WAKING_NS 200000 /* with a fiftieth of the wait: how soon after work ends its waiter is running */
#define SHALLOW_LEVELS 3 /* a worker's jobs may lie beneath a zone for its whole life */

typedef struct {
  const ZoeCapture *capture;
  ZoeSpan span;
  gint64 busy;
  gint64 last_end; /* of work that ended in the span */
} Activity;

static void
note_zone (gpointer data, const ZoeZone *zone, ZoeBytes details)
{
  Activity *activity = data;

  if (activity->capture->sites[zone->site].waits != ZOE_WAITS_NOT)
    return;
  activity->busy += MIN (zone->end, activity->span.end) - MAX (zone->start, activity->span.start);
  if (zone->end <= activity->span.end && zone->end > activity->span.start)
    activity->last_end = MAX (activity->last_end, zone->end);
}

static const ZoeTrack *
find_busiest_queue (const ZoeCapture *capture, ZoeSpan span, GError **error)
{
  const ZoeTrack *busiest = NULL;
  gint64 most = 0;

  for (gsize i = 0; i < capture->n_tracks; i++) {
    const ZoeTrack *track = capture->tracks[i];
    Activity activity = { capture, span };

    if (track->kind != ZOE_TRACK_GPU || track->flags != 0)
      continue;
    if (!zoe_track_visit_row (track, (ZoeRowKey){ 0, 0 }, span, note_zone, &activity, NULL, error))
      return NULL;
    busiest = activity.busy > most ? track : busiest;
    most = MAX (most, activity.busy);
  }
  return busiest;
}

static gboolean
has_flow_end (const GArray *flows, guint64 id, guint64 key)
{
  for (guint i = 0; i < flows->len; i++) {
    const ZoeFlow *flow = &g_array_index (flows, ZoeFlow, i);
    if (flow->id == id && (flow->source == key || flow->target == key))
      return TRUE;
  }
  return FALSE;
}

/* Of the threads on the flow, or of all if `flows` is NULL, the one whose work ended last in the span. */
static const ZoeTrack *
find_last_to_finish (const ZoeCapture *capture, const ZoeTrack *waiter, const GArray *flows, guint64 id,
                     ZoeSpan span, GError **error)
{
  const ZoeTrack *last = NULL;
  gint64 latest = G_MININT64;

  for (gsize i = 0; i < capture->n_tracks && capture->tracks[i]->kind <= ZOE_TRACK_GPU; i++) {
    const ZoeTrack *track = capture->tracks[i];
    Activity activity = { capture, span, .last_end = G_MININT64 };

    if (track == waiter || track->flags != 0 || (flows != NULL && !has_flow_end (flows, id, track->key)))
      continue;
    for (guint32 depth = 0; depth < SHALLOW_LEVELS; depth++)
      if (!zoe_track_visit_row (track, (ZoeRowKey){ 0, depth }, span, note_zone, &activity, NULL, error))
        return NULL;
    if (activity.last_end > latest || (last == NULL && flows != NULL && activity.busy > 0)) {
      last = track;
      latest = activity.last_end;
    }
  }
  return last;
}

/* The flow may have arrived before the wait began, so the search goes back to the start of the frame. */
static const ZoeTrack *
follow_flow (const ZoeCapture *capture, const ZoeTrack *waiter, const ZoeClue *clue, ZoeSpan wait,
             GError **error)
{
  g_autoptr (GArray) flows = g_array_new (FALSE, FALSE, sizeof (ZoeFlow));
  gsize frame = zoe_capture_find_frame (capture, wait.start);
  gint64 since = frame < capture->n_frames ? MIN (capture->frames[frame].start, wait.start) : wait.start;
  gboolean is_known = FALSE;

  if (clue->has_flow && !zoe_capture_list_flows (capture, (ZoeSpan){ since, wait.end }, flows, error))
    return NULL;
  for (guint i = 0; i < flows->len; i++)
    is_known |= g_array_index (flows, ZoeFlow, i).id == clue->flow;
  return find_last_to_finish (capture, waiter, is_known ? flows : NULL, clue->flow, wait, error);
}

const ZoeTrack *
zoe_find_awaited (const ZoeCapture *capture, const ZoeTrack *waiter, ZoeWaits kind, const ZoeClue *clue,
                  ZoeSpan wait, ZoeSpan part, GError **error)
{
  gint64 waking = MIN (wait.end - wait.start, WAKING_NS + (wait.end - wait.start) / 50);

  switch (kind) {
  case ZOE_WAITS_FOR_LOCK:
    return clue->holder != waiter->key ? zoe_capture_find_track (capture, clue->holder) : NULL;
  case ZOE_WAITS_FOR_GPU:
  case ZOE_WAITS_FOR_DISPLAY: /* which cannot show a frame that the GPU is still drawing */
    return find_busiest_queue (capture, part, error);
  case ZOE_WAITS_FOR_FLOW:
    return follow_flow (capture, waiter, clue, wait, error);
  case ZOE_WAITS_NOT:
    return find_last_to_finish (capture, waiter, NULL, 0, (ZoeSpan){ wait.end - waking, wait.end }, error);
  default:
    return NULL;
  }
}
