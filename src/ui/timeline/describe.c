#include "ui/timeline/describe.h"

#include "render/format.h"
#include "render/frames.h"
#include "store/text.h"

#include <glib/gi18n.h>

static char *
describe_duration (const ZoeFound *found)
{
  ZoeFigure length = zoe_format_duration (zoe_time_between (found->zone.start, found->zone.end));
  if (found->row.lane == ZOE_LANE_MARKERS)
    return NULL;
  if (found->zone.flags & ZOE_ZONE_UNFINISHED)
    return g_strdup_printf (_ ("At least %s (unfinished)"), length.text);
  return g_strdup (length.text);
}

static char *
describe_owning_frame (const ZoeCapture *capture, const ZoeZone *zone, ZoeTrackKind kind)
{
  gsize frame;
  if (!zoe_frame_at_time (capture, zoe_zone_charged_at (zone, kind), &frame))
    return NULL;
  return g_strdup_printf ("#%" G_GUINT64_FORMAT, capture->frames[frame].number);
}

ZoeZoneFacts
zoe_describe_zone (const ZoeCapture *capture, const ZoePick *pick)
{
  const ZoeZone *zone = &pick->found.zone;
  const ZoeSiteInfo *site = &capture->sites[zone->site];
  const ZoeTrack *track = zoe_pick_get_track (pick, capture);
  gboolean is_gpu = track->kind == ZOE_TRACK_GPU;
  g_autofree char *file = site->file ? zoe_printable (site->file) : NULL;

  return (ZoeZoneFacts){
    .name = zoe_printable (site->name),
    .duration = describe_duration (&pick->found),
    .start = g_strdup (zoe_format_seconds (zoe_time_between (capture->span.start, zone->start)).text),
    .waited = is_gpu && zone->value > 0 ? g_strdup (zoe_format_duration (zone->value).text) : NULL,
    .track = zoe_printable (track->name),
    .frame = describe_owning_frame (capture, zone, track->kind),
    .source = file ? g_strdup_printf ("%s:%u", file, site->line) : NULL,
  };
}

void
zoe_zone_facts_clear (ZoeZoneFacts *facts)
{
  g_free (facts->name);
  g_free (facts->duration);
  g_free (facts->start);
  g_free (facts->waited);
  g_free (facts->track);
  g_free (facts->frame);
  g_free (facts->source);
}

char *
zoe_summarize_zone (const ZoeCapture *capture, const ZoePick *pick)
{
  g_auto (ZoeZoneFacts) facts = zoe_describe_zone (capture, pick);
  return g_strdup_printf ("%s\n%s · %s", facts.name, facts.duration ? facts.duration : facts.start,
                          facts.track);
}

char *
zoe_summarize_frame (const ZoeCapture *capture, gsize frame)
{
  guint64 cpu = zoe_frame_length (capture, frame);
  gint64 gpu = zoe_capture_get_gpu_time (capture, frame);
  g_autofree char *number = g_strdup_printf ("#%" G_GUINT64_FORMAT, capture->frames[frame].number);

  GString *text = g_string_new (NULL);
  if (zoe_frame_time_is_slow (MAX (cpu, (guint64) MAX (gpu, 0))))
    g_string_append_printf (text, _ ("Frame %s, over budget"), number);
  else
    g_string_append_printf (text, _ ("Frame %s"), number);

  g_string_append_printf (text, "\n%s %s", _ ("CPU"), zoe_format_duration (cpu).text);
  if (gpu >= 0)
    g_string_append_printf (text, " · %s %s", _ ("GPU"), zoe_format_duration (gpu).text);
  else if (gpu != ZOE_GPU_ABSENT)
    g_string_append_printf (text, " · %s", gpu == ZOE_GPU_PENDING ? _ ("GPU pending") : _ ("GPU incomplete"));
  return g_string_free (text, FALSE);
}
