#include "ui/timeline/study.h"

#include "render/format.h"
#include "render/frames.h"
#include "ui/settings.h"
#include "ui/timeline/describe.h"
#include "ui/timeline/sweep.h"

#include <glib/gi18n.h>

#define MOST_CHARACTERS 2000 /* of a value, since a label lays out all of its text */

static void
clear_line (gpointer data)
{
  ZoeLine *line = data;
  g_free (line->caption);
  g_free (line->value);
}

ZoeStudy *
zoe_study_new (ZoeCapture *capture, const ZoePick *pick)
{
  ZoeStudy study = { zoe_capture_ref (capture), *pick, NULL, g_array_new (FALSE, FALSE, sizeof (ZoeLine)),
                     g_array_new (FALSE, FALSE, sizeof (ZoeFlow)) };
  g_array_set_clear_func (study.lines, clear_line);
  return g_atomic_rc_box_dup (sizeof study, &study);
}

ZoeStudy *
zoe_study_ref (ZoeStudy *study)
{
  return g_atomic_rc_box_acquire (study);
}

static void
clear_study (gpointer data)
{
  ZoeStudy *study = data;
  zoe_capture_unref (study->capture);
  g_array_unref (study->lines);
  g_array_unref (study->flows);
  g_free (study->title);
}

void
zoe_study_unref (gpointer study)
{
  g_atomic_rc_box_release_full (study, clear_study);
}

ZoeLine *
zoe_study_add (ZoeStudy *study, ZoeLineKind kind, const char *caption, char *value)
{
  ZoeLine line = { kind, zoe_abridge (caption, MOST_CHARACTERS),
                   value ? zoe_abridge (value, MOST_CHARACTERS) : NULL };
  g_free (value);
  g_array_append_val (study->lines, line);
  return &g_array_index (study->lines, ZoeLine, study->lines->len - 1);
}

void
zoe_study_add_time (ZoeStudy *study, const char *caption, guint64 ns)
{
  zoe_study_add (study, ZOE_LINE_PLAIN, caption, g_strdup (zoe_format_duration (ns).text));
}

ZoeLine *
zoe_study_find_line (const ZoeStudy *study, ZoeLineKind kind)
{
  for (guint i = 0; i < study->lines->len; i++)
    if (g_array_index (study->lines, ZoeLine, i).kind == kind)
      return &g_array_index (study->lines, ZoeLine, i);
  return NULL;
}

static guint64
read_natural (ZoeBytes details, ZoeDetailKind kind)
{
  ZoeDetail detail;
  return zoe_details_find (details, kind, &detail) ? detail.natural : 0;
}

/* A fiber's last piece stands for the whole call. */
static guint64
measure_call (const ZoeZone *zone, ZoeBytes details)
{
  return zoe_time_between (zone->start, zone->end) + read_natural (details, ZOE_DETAIL_EARLIER_TIME);
}

static gboolean
is_call (const ZoeTrack *track, const ZoeZone *zone)
{
  return !(zone->flags & (ZOE_ZONE_UNFINISHED | ZOE_ZONE_SUSPENDED)) && !(track->flags & ZOE_TRACK_INVENTED);
}

typedef struct {
  ZoeSweep sweep;
  const ZoeTrack *track;
  guint64 length;
  guint64 calls;
  guint64 longer;
  double total;
} Ranker;

static gboolean
wants_peers (ZoeSweep *sweep, const ZoeTrack *track, const ZoeNodeRow *row)
{
  const ZoeTrack *own = ((Ranker *) sweep)->track;
  return row->key.lane < ZOE_LANE_MARKERS && track->kind == own->kind && track->flags == own->flags;
}

static void
visit_peer (ZoeSweep *sweep, const ZoePick *pick, ZoeBytes details)
{
  Ranker *ranker = (Ranker *) sweep;
  if (!is_call (ranker->track, &pick->found.zone))
    return;

  guint64 length = measure_call (&pick->found.zone, details);
  ranker->calls++;
  ranker->longer += length > ranker->length;
  ranker->total += (double) length;
}

char *
zoe_describe_rank (const ZoeCapture *capture, const ZoePick *pick, GCancellable *cancellable)
{
  const ZoeTrack *track = zoe_pick_get_track (pick, capture);
  g_autoptr (GError) error = NULL;

  zoe_blocking_begin ();
  g_autoptr (GBytes) details = zoe_track_dup_details (track, &pick->found);
  g_autoptr (GBytes) sites = zoe_match_sites (capture, capture->sites[pick->found.zone.site].name, TRUE);
  Ranker ranker = { { wants_peers, visit_peer, g_bytes_get_data (sites, NULL) },
                    track,
                    measure_call (&pick->found.zone, zoe_details_from_bytes (details)) };
  if (!zoe_blocking_end (&error) || !zoe_sweep_capture (&ranker.sweep, capture, cancellable, &error))
    return g_strdup (error->message);
  if (ranker.calls <= 1)
    return g_strdup (_ ("The only one"));

  g_autofree char *place = zoe_format_count (ranker.longer + 1), *calls = zoe_format_count (ranker.calls);
  /* Translators: a zone's place among those of its name, with 1 for the longest. */
  return g_strdup_printf (_ ("%s of %s, longest first\nMean %s"), place, calls,
                          zoe_format_duration ((guint64) (ranker.total / (double) ranker.calls)).text);
}

typedef struct {
  ZoeSweep sweep;
  const ZoeFound *parent;
  guint64 total;
} Summer;

static gboolean
wants_children (ZoeSweep *sweep, const ZoeTrack *track, const ZoeNodeRow *row)
{
  const ZoeFound *parent = ((Summer *) sweep)->parent;
  return row->key.lane == parent->row.lane && row->key.depth == parent->row.depth + 1 &&
         row->span.end > parent->zone.start && row->span.start < parent->zone.end;
}

static void
visit_child (ZoeSweep *sweep, const ZoePick *pick, ZoeBytes details)
{
  Summer *summer = (Summer *) sweep;
  summer->total += zoe_time_between (MAX (pick->found.zone.start, summer->parent->zone.start),
                                     MIN (pick->found.zone.end, summer->parent->zone.end));
}

static void
add_times (ZoeStudy *study, const ZoeTrack *track, ZoeBytes details, GCancellable *cancellable,
           GError **error)
{
  const ZoeZone *zone = &study->pick.found.zone;
  guint64 length = zoe_time_between (zone->start, zone->end), call = measure_call (zone, details);
  Summer summer = { { wants_children, visit_child }, &study->pick.found };

  if (call > length)
    zoe_study_add_time (study, _ ("All pieces"), call);
  if (zoe_sweep_track (&summer.sweep, track, cancellable, error))
    zoe_study_add_time (study, _ ("Self time"),
                        length - summer.total + read_natural (details, ZOE_DETAIL_EARLIER_SELF));
  if (is_call (track, zone))
    zoe_study_add (study, ZOE_LINE_RANK, _ ("Rank"), g_strdup ("…"));
}

static void
add_place (ZoeStudy *study, const ZoeTrack *track)
{
  const ZoeCapture *capture = study->capture;
  const ZoeZone *zone = &study->pick.found.zone;
  gint64 time =
      track ? zoe_zone_charged_at (zone, zoe_pick_is_zone (&study->pick) ? track->kind : ZOE_TRACK_CPU)
            : zone->start;
  gsize frame;

  zoe_study_add (study, ZOE_LINE_PLAIN, _ ("Start"),
                 g_strdup (zoe_format_seconds (zoe_time_between (capture->span.start, zone->start)).text));
  if (zoe_frame_at_time (capture, time, &frame))
    zoe_study_add (study, ZOE_LINE_TO_FRAME, _ ("Frame"),
                   g_strdup_printf ("#%" G_GUINT64_FORMAT, capture->frames[frame].number))
        ->target = zoe_pick_for_span (ZOE_PICK_EVENT, (ZoeSpan){ time, time });
  if (track && track->kind != ZOE_TRACK_SHARED)
    zoe_study_add (study, ZOE_LINE_PLAIN, _ ("Track"), g_strdup (track->name));
  if (track && capture->n_processes > 1)
    zoe_study_add (study, ZOE_LINE_PLAIN, _ ("Process"), g_strdup (capture->processes[track->process].name));
}

static void
add_site (ZoeStudy *study)
{
  const ZoeSiteInfo *sites = study->capture->sites, *site = &sites[study->pick.found.zone.site];

  if (site->category)
    zoe_study_add (study, ZOE_LINE_PLAIN, _ ("Category"), g_strdup (sites[site->category].name));
  if (site->function)
    zoe_study_add (study, ZOE_LINE_PLAIN, _ ("Function"), g_strdup (sites[site->function].name));
  if (site->file)
    zoe_study_add (study, zoe_is_sandboxed () ? ZOE_LINE_PLAIN : ZOE_LINE_TO_SOURCE, _ ("Source"),
                   g_strdup_printf ("%s:%u", site->file, site->line));
}

void
zoe_study_work (gpointer data, GCancellable *cancellable)
{
  ZoeStudy *study = data;
  const ZoePick *pick = &study->pick;
  const ZoeTrack *track = zoe_pick_get_track (pick, study->capture);
  g_autoptr (GError) error = NULL;

  zoe_blocking_begin ();
  g_autoptr (GBytes) bytes = track ? zoe_track_dup_details (track, &pick->found) : NULL;
  ZoeBytes details = zoe_details_from_bytes (bytes);
  g_auto (ZoeGist) gist = zoe_describe_pick (study->capture, pick, TRUE);

  study->title = g_steal_pointer (&gist.title);
  if (gist.kind)
    zoe_study_add (study, ZOE_LINE_PLAIN, _ ("Kind"), g_strdup (gist.kind));
  if (gist.figure)
    zoe_study_add (study, ZOE_LINE_PLAIN, gist.caption, g_steal_pointer (&gist.figure));
  if (track && zoe_pick_is_zone (pick))
    add_times (study, track, details, cancellable, &error);
  add_place (study, track);
  if (track)
    zoe_study_add_links (study, track, details);
  else if (pick->kind == ZOE_PICK_FLOW)
    zoe_study_add_flow_ends (study);
  add_site (study);
  zoe_study_add_details (study, details);

  if (zoe_blocking_end (error ? NULL : &error) && !error && track && zoe_pick_is_zone (pick))
    zoe_study_add_flows (study, track, &error);
  if (error)
    zoe_study_add (study, ZOE_LINE_PLAIN, _ ("Error"), g_strdup (error->message));
}
