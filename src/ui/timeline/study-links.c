/* What ties the selection to other zones: a GPU zone's issuer, a lock's holder, and flows. */
#include "render/format.h"
#include "ui/timeline/study.h"

#include <glib/gi18n.h>

#define MOST_FLOW_LINES 20

/* Leads to the innermost zone at that time, or names the track if there is none. */
static void
add_link (ZoeStudy *study, const char *caption, guint64 key, gint64 time)
{
  const ZoeTrack *track = zoe_capture_find_track (study->capture, key);
  if (!track)
    return;

  ZoePick target = { track->id };
  if (!zoe_track_find_innermost (track, time, &target.found)) {
    zoe_study_add (study, ZOE_LINE_PLAIN, caption, g_strdup (track->name));
    return;
  }
  /* Translators: a zone and its thread. */
  zoe_study_add (
      study, ZOE_LINE_TO_PICK, caption,
      g_strdup_printf (_ ("%s on %s"), study->capture->sites[target.found.zone.site].name, track->name))
      ->target = target;
}

static void
add_issuer (ZoeStudy *study, const ZoeTrack *track, ZoeBytes details)
{
  const ZoeZone *zone = &study->pick.found.zone;
  ZoeDetail detail;
  gint64 queued = zoe_details_find (details, ZOE_DETAIL_QUEUED, &detail) ? detail.integer : zone->value,
         issued;

  if (queued > 0)
    zoe_study_add_time (study, _ ("Queued"), queued);
  if (!zoe_details_find (details, ZOE_DETAIL_SOURCE, &detail) ||
      __builtin_sub_overflow (zone->start, queued, &issued))
    return;

  add_link (study, _ ("Issued by"), detail.natural, issued);
  g_array_append_vals (
      study->flows, &(ZoeFlow){ { issued, zone->start }, detail.natural, track->key, .site = zone->site }, 1);
}

void
zoe_study_add_links (ZoeStudy *study, const ZoeTrack *track, ZoeBytes details)
{
  const ZoeZone *zone = &study->pick.found.zone;
  ZoeDetail detail;

  if (track->kind == ZOE_TRACK_GPU && zoe_pick_is_zone (&study->pick))
    add_issuer (study, track, details);
  else if (zoe_details_find (details, ZOE_DETAIL_SOURCE, &detail))
    add_link (study, _ ("Begun by"), detail.natural, zone->start);
  if (zoe_details_find (details, ZOE_DETAIL_TARGET, &detail))
    add_link (study, _ ("Ended by"), detail.natural, zone->end);
  if (zoe_details_find (details, ZOE_DETAIL_HOLDER, &detail))
    add_link (study, _ ("Held by"), detail.natural, zone->start);
}

void
zoe_study_add_flow_ends (ZoeStudy *study)
{
  const ZoeFlow *flow = &study->pick.flow;

  add_link (study, _ ("From"), flow->source, flow->span.start);
  add_link (study, _ ("To"), flow->target, flow->span.end);
  zoe_study_add (study, ZOE_LINE_PLAIN, _ ("ID"), g_strdup_printf ("%" G_GUINT64_FORMAT, flow->id));
  g_array_append_val (study->flows, *flow);
}

static gboolean
is_in_zone (const ZoeFound *own, const ZoeTrack *track, guint64 key, gint64 time)
{
  ZoeFound found;
  return key == track->key && time >= own->zone.start && time <= own->zone.end &&
         zoe_track_find_innermost (track, time, &found) && found.item == own->item &&
         zoe_row_key_compare (found.row, own->row) == 0;
}

void
zoe_study_add_flows (ZoeStudy *study, const ZoeTrack *track, GError **error)
{
  g_autoptr (GArray) flows = g_array_new (FALSE, FALSE, sizeof (ZoeFlow));
  if (!zoe_capture_list_flows (study->capture, zoe_pick_get_span (&study->pick), flows, error))
    return;

  guint count = 0;
  zoe_blocking_begin ();
  for (guint i = 0; i < flows->len; i++) {
    const ZoeFlow *flow = &g_array_index (flows, ZoeFlow, i);
    gboolean leaves = is_in_zone (&study->pick.found, track, flow->source, flow->span.start);
    if (!leaves && !is_in_zone (&study->pick.found, track, flow->target, flow->span.end))
      continue;

    g_array_append_val (study->flows, *flow);
    if (count == 0)
      zoe_study_add (study, ZOE_LINE_HEADING, _ ("Flows"), NULL);
    if (count++ < MOST_FLOW_LINES)
      add_link (study, leaves ? _ ("To") : _ ("From"), leaves ? flow->target : flow->source,
                leaves ? flow->span.end : flow->span.start);
  }
  if (count > MOST_FLOW_LINES)
    zoe_study_add (study, ZOE_LINE_PLAIN, _ ("Not listed"), g_strdup_printf ("%u", count - MOST_FLOW_LINES));
  zoe_blocking_end (error);
}
