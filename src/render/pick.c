#include "render/pick.h"

#include "store/plot.h"
#include "store/sample.h"

#define BUCKETS 256

ZoePick
zoe_pick_for_span (ZoePickKind kind, ZoeSpan span)
{
  return (ZoePick){ .kind = kind, .found.zone = { span.start, span.end } };
}

ZoePick
zoe_pick_for_set_frame (const ZoeCapture *capture, guint set, gsize frame)
{
  const ZoeFrame *chosen = &capture->frame_sets[set].frames[frame];
  return (ZoePick){ set, { { chosen->start, chosen->end }, .item = frame }, ZOE_PICK_SET_FRAME };
}

ZoePick
zoe_pick_for_flow (const ZoeFlow *flow)
{
  ZoePick pick = zoe_pick_for_span (ZOE_PICK_FLOW, flow->span);
  pick.found.zone.site = flow->site;
  pick.flow = *flow;
  return pick;
}

const ZoeTrack *
zoe_pick_get_track (const ZoePick *pick, const ZoeCapture *capture)
{
  for (gsize i = 0; pick->kind == ZOE_PICK_EVENT && i < capture->n_tracks; i++)
    if (capture->tracks[i]->id == pick->track)
      return capture->tracks[i];
  return NULL;
}

/* Where the longest zone that is wholly in the buckets, or wider than one, must be. */
static ZoeSpan
narrow (const ZoeRowSample *sample, ZoeSpan span)
{
  gint64 size = (gint64) 1 << sample->shift;
  ZoeSpan best = { span.end, span.end };
  double longest = -1;

  for (guint i = 0; i < sample->n_buckets; i++) {
    gint64 start = (sample->first_bucket + i) * size;
    if (sample->buckets[i].longest > longest) {
      longest = sample->buckets[i].longest;
      best = (ZoeSpan){ start, start + size - 1 };
    }
  }
  for (guint i = 0; i < sample->wide->len; i++) {
    const ZoeZone *zone = &g_array_index (sample->wide, ZoeZone, i);
    gint64 start = MAX (zone->start, span.start), middle = start + (MIN (zone->end, span.end) - start) / 2;
    if ((double) zone->end - (double) zone->start > longest) {
      longest = (double) zone->end - (double) zone->start;
      best = (ZoeSpan){ middle, middle };
    }
  }
  return best;
}

gboolean
zoe_track_find_prominent (const ZoeTrack *track, ZoeRowKey row, ZoeSpan span, ZoeFound *found)
{
  g_autoptr (GArray) wide = g_array_new (FALSE, FALSE, sizeof (ZoeZone));
  ZoeBucket buckets[BUCKETS];
  if (span.end - span.start < 2L * BUCKETS)
    return zoe_track_find_longest (track, row, span, found);

  /* The buckets lie inside the span, and its two ends are looked at apart. */
  guint shift = g_bit_storage ((span.end - span.start) / BUCKETS);
  gint64 first = (span.start >> shift) + 1, end = span.end >> shift, size = (gint64) 1 << shift;
  ZoeRowSample sample = { first, shift, end - first, buckets, wide };
  zoe_track_sample_row (track, row, &sample);

  const ZoeSpan places[] = { { span.start, first * size - 1 },
                             narrow (&sample, span),
                             { end * size, span.end } };
  gboolean has_found = FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (places); i++) {
    ZoeFound here;
    if (zoe_track_find_longest (track, row, places[i], &here) &&
        (!has_found || here.zone.end - here.zone.start > found->zone.end - found->zone.start)) {
      *found = here;
      has_found = TRUE;
    }
  }
  return has_found;
}

/* Of two that meet at that time it is the later, since a flow is tied to a zone's start. */
static gboolean
find_running (const ZoeTrack *track, ZoeRowKey row, gint64 time, ZoeFound *found)
{
  ZoeFound next;
  if (!zoe_track_find_longest (track, row, (ZoeSpan){ time, time }, found))
    return FALSE;
  if (found->zone.end == time && zoe_track_find_relative (track, found, ZOE_RELATIVE_NEXT, &next) &&
      next.zone.start == time)
    *found = next;
  return TRUE;
}

gboolean
zoe_track_find_innermost (const ZoeTrack *track, gint64 time, ZoeFound *found)
{
  gboolean has_found = FALSE;

  for (guint i = 0; i < track->n_lanes && track->lanes[i].lane < ZOE_LANE_MARKERS; i++) {
    ZoeFound deeper;
    for (ZoeRowKey row = { track->lanes[i].lane, 0 }; find_running (track, row, time, &deeper); row.depth++)
      if (!has_found || deeper.zone.start >= found->zone.start) {
        *found = deeper;
        has_found = TRUE;
      }
  }
  return has_found;
}

gboolean
zoe_track_find_sample (const ZoeTrack *track, guint32 lane, gint64 time, ZoeFound *found)
{
  ZoePlot plot = { .first_bucket = time + 1 };
  zoe_track_plot_counter (track, lane, &plot);

  ZoeFound next = { .row = { lane, 0 }, .item = plot.before.count };
  return !plot.is_coarse && zoe_track_find_relative (track, &next, ZOE_RELATIVE_PREVIOUS, found);
}

ZoeBytes
zoe_details_from_bytes (GBytes *details)
{
  return details ? zoe_bytes (g_bytes_get_data (details, NULL), g_bytes_get_size (details)) : ZOE_NO_DETAILS;
}

char *
zoe_details_dup_message (ZoeBytes details)
{
  ZoeDetail text;
  return zoe_details_find (details, ZOE_DETAIL_MESSAGE, &text) && text.natural > 0
             ? g_utf8_make_valid (text.text, (gssize) text.natural)
             : NULL;
}
