#include "support.h"

#include "store/walk.h"

ZoeSession *
test_load_session (const char *path)
{
  g_autoptr (GError) error = NULL;
  ZoeSession *session = zoe_session_new ();

  zoe_session_load (session, path, NULL, &error);
  g_assert_no_error (error);
  return session;
}

ZoeCapture *
test_session_capture (ZoeSession *session)
{
  return zoe_frame_store_dup_capture (zoe_session_get_store (session));
}

ZoeCapture *
test_load (const char *path)
{
  g_autoptr (ZoeSession) session = test_load_session (path);
  return test_session_capture (session);
}

ZoeCapture *
test_record (const char *name, const char *const *env)
{
  g_autofree char *path = test_record_file (name, env);
  return test_load (path);
}

const ZoeTrack *
test_find_track (const ZoeCapture *capture, const char *name)
{
  for (gsize i = 0; i < capture->n_tracks; i++)
    if (g_str_equal (capture->tracks[i]->name, name))
      return capture->tracks[i];
  g_error ("none of the %" G_GSIZE_FORMAT " tracks is named %s", capture->n_tracks, name);
}

static gboolean
next_zone (const ZoeCapture *capture, ZoeWalk *walk, guint32 lane, TestZone *listed)
{
  g_autoptr (GError) error = NULL;
  ZoeZone zone;
  guint32 depth;

  if (!zoe_walk_next (walk, &zone, &depth, &error)) {
    g_assert_no_error (error);
    return FALSE;
  }
  g_assert_cmpuint (zone.site, <, capture->n_sites);
  *listed = (TestZone){
    capture->sites[zone.site].name, zone.start, zone.end, zone.value, lane, depth, zone.flags, zone.site,
  };
  return TRUE;
}

static GArray *
list_lanes (const ZoeCapture *capture, const ZoeTrack *track, guint32 first, guint32 last)
{
  GArray *zones = g_array_new (FALSE, FALSE, sizeof (TestZone));

  for (const ZoeLane *lane = track->lanes; lane != track->lanes + track->n_lanes; lane++) {
    if (lane->lane < first || lane->lane > last)
      continue;

    g_autoptr (ZoeWalk) walk = zoe_walk_new (track, lane->lane);
    for (TestZone zone; next_zone (capture, walk, lane->lane, &zone);)
      g_array_append_val (zones, zone);
  }
  return zones;
}

GArray *
test_list_zones (const ZoeCapture *capture, const ZoeTrack *track)
{
  return list_lanes (capture, track, 0, ZOE_LANE_MARKERS - 1);
}

GArray *
test_list_lane (const ZoeCapture *capture, const ZoeTrack *track, guint32 lane)
{
  return list_lanes (capture, track, lane, lane);
}

guint64
test_count_zones (const ZoeCapture *capture, const char *name)
{
  guint64 count = 0;

  for (gsize i = 0; i < capture->n_tracks; i++) {
    const ZoeTrack *track = capture->tracks[i];
    for (guint j = 0; j < track->n_lanes && track->lanes[j].lane < ZOE_LANE_MARKERS; j++) {
      g_autoptr (ZoeWalk) walk = zoe_walk_new (track, track->lanes[j].lane);
      for (TestZone zone; next_zone (capture, walk, track->lanes[j].lane, &zone);)
        count += g_str_equal (zone.name, name);
    }
  }
  return count;
}

char *
test_outline (const ZoeCapture *capture, const ZoeTrack *track)
{
  g_autoptr (GArray) zones = test_list_zones (capture, track);
  GString *outline = g_string_new (NULL);

  for (guint i = 0; i < zones->len; i++) {
    const TestZone *zone = test_zone (zones, i);
    guint32 next_depth = i + 1 < zones->len ? zone[1].depth : 0;

    g_string_append_printf (outline, "%s%s", zone->name, zone->flags & ZOE_ZONE_UNFINISHED ? "!" : "");
    for (guint32 depth = zone->depth; depth > next_depth; depth--)
      g_string_append_c (outline, ')');
    if (i + 1 < zones->len)
      g_string_append_c (outline, next_depth > zone->depth ? '(' : ' ');
  }
  return g_string_free (outline, FALSE);
}

static void
describe_zone (GString *text, const TestZone *zone)
{
  union {
    gint64 bits;
    double number;
  } counter = { zone->value };

  if (zone->lane == ZOE_LANE_MARKERS)
    g_string_append_printf (text, "  marker %s at %" G_GINT64_FORMAT "\n", zone->name, zone->start);
  else if (zone->lane == ZOE_LANE_COUNTERS)
    g_string_append_printf (text, "  counter %s %s %g at %" G_GINT64_FORMAT "\n", zone->name,
                            zone->flags & ZOE_SAMPLE_DELTA ? "+=" : "=", counter.number, zone->start);
  else
    g_string_append_printf (text, "  %u.%u %s%s %" G_GINT64_FORMAT "..%" G_GINT64_FORMAT "\n", zone->lane,
                            zone->depth, zone->name, zone->flags & ZOE_ZONE_UNFINISHED ? "!" : "",
                            zone->start, zone->end);
}

char *
test_describe (const ZoeCapture *capture)
{
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < capture->n_tracks; i++) {
    const ZoeTrack *track = capture->tracks[i];
    g_autoptr (GArray) zones = list_lanes (capture, track, 0, ZOE_LANE_COUNTERS);

    g_string_append_printf (text, "%s %s\n", track->kind == ZOE_TRACK_GPU ? "queue" : "thread", track->name);
    for (guint j = 0; j < zones->len; j++)
      describe_zone (text, test_zone (zones, j));
  }
  for (gsize i = 0; i < capture->n_frames; i++)
    g_string_append_printf (text, "frame %" G_GUINT64_FORMAT " %" G_GINT64_FORMAT "..%" G_GINT64_FORMAT "\n",
                            capture->frames[i].number, capture->frames[i].start, capture->frames[i].end);
  for (gsize i = 0; i < capture->n_gaps; i++)
    g_string_append_printf (text, "gap %" G_GINT64_FORMAT "..%" G_GINT64_FORMAT "\n", capture->gaps[i].start,
                            capture->gaps[i].end);
  return g_string_free (text, FALSE);
}
