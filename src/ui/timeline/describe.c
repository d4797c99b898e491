#include "ui/timeline/describe.h"

#include "render/bands.h"
#include "render/format.h"
#include "render/frames.h"
#include "render/plots.h"
#include "store/text.h"
#include "wire/record.h"

#include <glib/gi18n.h>

#define BRIEF_TITLE 200 /* characters */
#define FULL_TITLE 4096

char *
zoe_abridge (const char *text, int most)
{
  g_autofree char *shown = zoe_printable (text);
  if (g_utf8_strlen (shown, -1) <= most)
    return g_steal_pointer (&shown);
  *g_utf8_offset_to_pointer (shown, most) = '\0';
  return g_strconcat (shown, "…", NULL);
}

char *
zoe_format_count (guint64 count)
{
  return g_strdup_printf ("%'" G_GUINT64_FORMAT, count);
}

static const char *
name_zone_kind (const ZoeTrack *track, const ZoeSiteInfo *site, const ZoeZone *zone)
{
  static const char *const waits[] = { NULL,
                                       N_ ("Idle"),
                                       N_ ("Wait for the display"),
                                       N_ ("Wait for the GPU"),
                                       N_ ("Wait for other work"),
                                       N_ ("Wait for a lock") };

  if (site->waits)
    return site->waits < G_N_ELEMENTS (waits) ? _ (waits[site->waits]) : _ ("Wait");
  if (zone->flags & ZOE_ZONE_SUSPENDED)
    return _ ("Piece of a fiber’s zone, which goes on later");
  if (track->flags & ZOE_TRACK_SAMPLED)
    return _ ("Estimated from stack samples");
  return track->kind == ZOE_TRACK_ASYNC ? _ ("Async span") : NULL;
}

static void
describe_event (const ZoeCapture *capture, const ZoePick *pick, gboolean in_full, ZoeGist *gist)
{
  const ZoeTrack *track = zoe_pick_get_track (pick, capture);
  const ZoeZone *zone = &pick->found.zone;
  const ZoeSiteInfo *site = &capture->sites[zone->site];
  guint32 lane = pick->found.row.lane, node_event = zone->flags >> ZOE_NODE_EVENT_SHIFT & 3;

  if (lane < ZOE_LANE_MARKERS) {
    *gist = (ZoeGist){ .kind = name_zone_kind (track, site, zone) };
  } else if (lane == ZOE_LANE_MARKERS) {
    *gist = (ZoeGist){ .kind = _ ("Marker") };
  } else if (lane == ZOE_LANE_MESSAGES) {
    g_autoptr (GBytes) details = zoe_track_dup_details (track, &pick->found);
    *gist = (ZoeGist){ zoe_details_dup_message (zoe_details_from_bytes (details)), _ ("Message"), _ ("Level"),
                       zoe_abridge (site->name, BRIEF_TITLE) };
  } else if (lane >= ZOE_LANE_COUNTERS) {
    *gist =
        (ZoeGist){ NULL, _ ("Counter"), _ ("Value"),
                   zoe_format_counter (capture, track, site->name, zoe_sample_get_total (zone), in_full) };
  } else {
    *gist =
        (ZoeGist){ NULL, _ ("Graph node event"), node_event == ZOE_NODE_QUANTITY ? _ ("Value") : _ ("Output"),
                   node_event == ZOE_NODE_COMPUTED ? NULL
                                                   : g_strdup_printf ("%" G_GINT64_FORMAT, zone->value) };
  }
  if (!gist->title)
    gist->title = g_strdup (site->name);
}

ZoeGist
zoe_describe_pick (const ZoeCapture *capture, const ZoePick *pick, gboolean in_full)
{
  const ZoeZone *zone = &pick->found.zone;
  ZoeGist gist;

  if (pick->kind == ZOE_PICK_EVENT) {
    describe_event (capture, pick, in_full, &gist);
  } else if (pick->kind == ZOE_PICK_FLOW) {
    gist = (ZoeGist){ g_strdup (capture->sites[zone->site].name), _ ("Flow") };
  } else if (pick->kind == ZOE_PICK_SET_FRAME) {
    const ZoeFrameSet *set = &capture->frame_sets[pick->track];
    gist = (ZoeGist){ g_strdup_printf ("%s #%" G_GUINT64_FORMAT, set->name,
                                       set->frames[pick->found.item].number),
                      _ ("Frame") };
  } else if (pick->kind == ZOE_PICK_NOTE) {
    gist = (ZoeGist){ g_strdup (zoe_capture_find_note (capture, zoe_pick_get_span (pick))), _ ("Note") };
  } else {
    gist = (ZoeGist){ g_strdup (_ ("Zones were lost here")), _ ("Gap") };
  }

  g_autofree char *title = gist.title;
  gist.title = zoe_abridge (title ? title : "", in_full ? FULL_TITLE : BRIEF_TITLE);
  if (pick->kind != ZOE_PICK_EVENT || zoe_pick_is_zone (pick)) {
    ZoeFigure length = zoe_format_duration (zoe_time_between (zone->start, zone->end));
    gist.caption = _ ("Duration");
    gist.figure = zone->flags & ZOE_ZONE_UNFINISHED
                      ? g_strdup_printf (_ ("At least %s (unfinished)"), length.text)
                      : g_strdup (length.text);
  }
  return gist;
}

void
zoe_gist_clear (ZoeGist *gist)
{
  g_free (gist->title);
  g_free (gist->figure);
}

static void
append_part (GString *text, const char *part)
{
  if (!part)
    return;
  if (!g_str_has_suffix (text->str, "\n"))
    g_string_append (text, " · ");
  zoe_append_printable (text, part);
}

char *
zoe_summarize_pick (const ZoeCapture *capture, const ZoePick *pick)
{
  g_auto (ZoeGist) gist = zoe_describe_pick (capture, pick, FALSE);
  const ZoeTrack *track = zoe_pick_get_track (pick, capture);
  guint32 category = capture->sites[pick->found.zone.site].category;
  GString *text = g_string_append_c (g_string_new (gist.title), '\n');

  append_part (text, gist.figure);
  append_part (text, gist.kind);
  append_part (text, track && track->kind != ZOE_TRACK_SHARED ? track->name : NULL);
  append_part (text, category ? capture->sites[category].name : NULL);
  return g_string_free (text, FALSE);
}

char *
zoe_summarize_band (const ZoeCapture *capture, const ZoeBand *band)
{
  g_autofree char *title = zoe_band_dup_title (capture, band);
  GString *text = g_string_new (NULL);

  zoe_append_printable (text, title);
  if (band->track && band->track->group)
    append_part (text, capture->sites[band->track->group].name);
  if (band->track && capture->n_processes > 1)
    append_part (text, capture->processes[band->track->process].name);
  append_part (text, band->placement.flags & ZOE_BAND_COLLAPSED ? _ ("Collapsed") : NULL);
  append_part (text, band->placement.flags & ZOE_BAND_PINNED ? _ ("Pinned") : NULL);
  return g_string_free (text, FALSE);
}

char *
zoe_summarize_frame (const ZoeCapture *capture, gsize frame, gint64 budget)
{
  gint64 gpu = zoe_capture_get_gpu_time (capture, frame), busy = zoe_capture_get_busy_time (capture, frame);
  g_autofree char *number = g_strdup_printf ("#%" G_GUINT64_FORMAT, capture->frames[frame].number);

  GString *text = g_string_new (NULL);
  g_string_append_printf (
      text, zoe_frame_is_slow (capture, frame, budget) ? _ ("Frame %s, over budget") : _ ("Frame %s"),
      number);
  g_string_append_printf (text, "\n%s · %s %s", zoe_format_duration (zoe_frame_measure (capture, frame)).text,
                          _ ("CPU busy"), zoe_format_duration (MAX (busy, 0)).text);
  if (gpu >= 0)
    g_string_append_printf (text, " · %s %s", _ ("GPU"), zoe_format_duration (gpu).text);
  else if (gpu != ZOE_GPU_ABSENT)
    append_part (text, gpu == ZOE_GPU_PENDING ? _ ("GPU pending") : _ ("GPU incomplete"));
  return g_string_free (text, FALSE);
}
