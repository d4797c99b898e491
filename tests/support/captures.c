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

static const char *const detail_names[256] = {
  [ZOE_DETAIL_ALLOCATIONS] = "allocations",
  [ZOE_DETAIL_ALLOCATED_BYTES] = "allocated",
  [ZOE_DETAIL_FREES] = "frees",
  [ZOE_DETAIL_FREED_BYTES] = "freed",
  [ZOE_DETAIL_TICKS] = "ticks",
  [ZOE_DETAIL_FIBER] = "fiber",
  [ZOE_DETAIL_EARLIER_TIME] = "earlier",
  [ZOE_DETAIL_EARLIER_SELF] = "earlier-self",
  [ZOE_DETAIL_ID] = "id",
  [ZOE_DETAIL_GRAPH] = "graph",
  [ZOE_DETAIL_NODE] = "node",
  [ZOE_DETAIL_PHASE] = "phase",
  [ZOE_DETAIL_QUEUED] = "queued",
  [ZOE_DETAIL_COUNTER_DELTA] = "delta",
  [ZOE_DETAIL_SOURCE] = "source",
  [ZOE_DETAIL_TARGET] = "target",
  [ZOE_DETAIL_HOLDER] = "holder",
  [ZOE_DETAIL_MESSAGE] = "message",
};

static void
describe_value (GString *text, const ZoeCapture *capture, const ZoeDetail *detail)
{
  unsigned form = detail->kind & ZOE_FORM_MASK;
  const ZoeTrack *track = form == ZOE_FORM_TRACK ? zoe_capture_find_track (capture, detail->natural) : NULL;

  if (form == ZOE_FORM_TRACK)
    g_string_append (text, track != NULL ? track->name : "?");
  else if (detail->kind == ZOE_DETAIL_JSON)
    g_string_append_len (text, detail->text, (gssize) detail->natural);
  else if (form == ZOE_FORM_TEXT)
    g_string_append_printf (text, "\"%.*s\"", (int) detail->natural, detail->text);
  else if (form == ZOE_FORM_REAL)
    g_string_append_printf (text, "%g", detail->real);
  else if (form == ZOE_FORM_INTEGER)
    g_string_append_printf (text, "%" G_GINT64_FORMAT, detail->integer);
  else if (detail->kind == ZOE_DETAIL_BOOL)
    g_string_append (text, detail->natural ? "true" : "false");
  else
    g_string_append_printf (text, "%" G_GUINT64_FORMAT, detail->natural);
}

/* Not g_intern_string(), whose table leaks as it grows. */
static const char *
keep_text (const char *text)
{
  static GStringChunk *texts;

  if (texts == NULL)
    texts = g_string_chunk_new (4096);
  return g_string_chunk_insert_const (texts, text);
}

static const char *
describe_details (const ZoeCapture *capture, ZoeBytes details)
{
  if (details.at == details.end)
    return "";

  g_autoptr (GString) text = g_string_new (NULL);
  for (ZoeDetail detail; zoe_detail_get (&details, &detail);) {
    const char *kind = detail_names[detail.kind];

    g_string_append_printf (text, " %s%s%s=", kind != NULL ? kind : "",
                            kind != NULL && detail.key != 0 ? ":" : "",
                            detail.key != 0 ? capture->sites[detail.key].name : "");
    describe_value (text, capture, &detail);
  }
  g_assert_false (details.failed);
  return keep_text (text->str + 1);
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
    capture->sites[zone.site].name,
    zone.start,
    zone.end,
    zone.value,
    lane,
    depth,
    zone.flags,
    zone.site,
    describe_details (capture, zoe_walk_get_details (walk)),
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

static const char *
mark_of (const TestZone *zone)
{
  return zone->flags & ZOE_ZONE_UNFINISHED ? "!" : zone->flags & ZOE_ZONE_SUSPENDED ? "~" : "";
}

char *
test_outline (const ZoeCapture *capture, const ZoeTrack *track)
{
  g_autoptr (GArray) zones = test_list_zones (capture, track);
  GString *outline = g_string_new (NULL);

  for (guint i = 0; i < zones->len; i++) {
    const TestZone *zone = test_zone (zones, i);
    guint32 next_depth = i + 1 < zones->len ? zone[1].depth : 0;

    g_string_append_printf (outline, "%s%s", zone->name, mark_of (zone));
    for (guint32 depth = zone->depth; depth > next_depth; depth--)
      g_string_append_c (outline, ')');
    if (i + 1 < zones->len)
      g_string_append_c (outline, next_depth > zone->depth ? '(' : ' ');
  }
  return g_string_free (outline, FALSE);
}

void
test_assert_outline (const ZoeCapture *capture, const char *track, const char *expected)
{
  g_autofree char *outline = test_outline (capture, test_find_track (capture, track));
  g_assert_cmpstr (outline, ==, expected);
}

static void
describe_zone (GString *text, const TestZone *zone)
{
  union {
    gint64 bits;
    double number;
  } counter = { zone->value };

  static const char *const instants[] = { "marker", "message", "flow", "node" };

  if (zone->lane >= ZOE_LANE_COUNTERS)
    g_string_append_printf (text, "  counter %s %s %g at %" G_GINT64_FORMAT, zone->name,
                            zone->flags & ZOE_SAMPLE_DELTA ? "+=" : "=", counter.number, zone->start);
  else if (zone->lane >= ZOE_LANE_MARKERS)
    g_string_append_printf (text, "  %s %s at %" G_GINT64_FORMAT, instants[zone->lane - ZOE_LANE_MARKERS],
                            zone->name, zone->start);
  else
    g_string_append_printf (text, "  %u.%u %s%s %" G_GINT64_FORMAT "..%" G_GINT64_FORMAT, zone->lane,
                            zone->depth, zone->name, mark_of (zone), zone->start, zone->end);
  if (zone->lane > ZOE_LANE_MARKERS && zone->lane < ZOE_LANE_COUNTERS)
    g_string_append_printf (text, " (%" G_GINT64_FORMAT ")", zone->value);
  g_string_append_printf (text, "%s%s\n", *zone->details != '\0' ? " " : "", zone->details);
}

char *
test_describe (const ZoeCapture *capture)
{
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < capture->n_tracks; i++) {
    const ZoeTrack *track = capture->tracks[i];
    g_autoptr (GArray) zones = list_lanes (capture, track, 0, G_MAXUINT32);

    g_string_append_printf (
        text, "%s %s\n", (const char *[]){ "thread", "queue", "async", "shared" }[track->kind], track->name);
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
