#include "self/flat.h"

#include "store/walk.h"

/* A walk of the whole track would cost its whole history. */
static ZoeTrack *
narrow (const ZoeTrack *track, const ZoeFrame *frame)
{
  /* Later segments of a thread have the ends of the zones that enclose the frame's. */
  ZoeSpan span = { frame->start, track->kind == ZOE_TRACK_CPU ? G_MAXINT64 : frame->end };
  g_autoptr (GPtrArray) segments = zoe_track_list_segments (track, &span);

  return zoe_track_new (track, (ZoeNode *const *) segments->pdata, segments->len);
}

static void
list_track (const ZoeCapture *capture, const ZoeTrack *track, const ZoeFrame *frame, GArray *zones,
            GError **error)
{
  g_autoptr (ZoeTrack) part = narrow (track, frame);

  for (guint i = 0; i < part->n_lanes && part->lanes[i].lane < ZOE_LANE_MARKERS && *error == NULL; i++) {
    g_autoptr (ZoeWalk) walk = zoe_walk_new (part, part->lanes[i].lane);
    ZoeZone zone;

    zoe_walk_skip_before (walk, frame->start);
    for (guint32 depth; zoe_walk_next (walk, &zone, &depth, error) &&
                        (zone.start < frame->end || track->kind == ZOE_TRACK_GPU);) {
      ZoeFrameZone listed = {
        capture->sites[zone.site].name, track, zone.start, zone.end, depth, zone.flags
      };
      gint64 time = zoe_zone_charged_at (&zone, track->kind);

      if (time >= frame->start && time < frame->end)
        g_array_append_val (zones, listed);
    }
  }
}

GArray *
zoe_frame_list_zones (const ZoeCapture *capture, gsize frame, GError **error)
{
  g_return_val_if_fail (frame < capture->n_frames, NULL);

  g_autoptr (GArray) zones = g_array_new (FALSE, FALSE, sizeof (ZoeFrameZone));
  GError *failure = NULL;

  for (gsize i = 0; i < capture->n_tracks && capture->tracks[i]->kind <= ZOE_TRACK_GPU && failure == NULL;
       i++)
    list_track (capture, capture->tracks[i], &capture->frames[frame], zones, &failure);
  if (failure == NULL)
    return g_steal_pointer (&zones);
  g_propagate_error (error, failure);
  return NULL;
}

static void
add_rows (GArray *rows, const ZoeReportRow *row, guint depth)
{
  g_array_append_vals (rows, &(ZoeFlatRow){ row, depth }, 1);
  for (guint i = 0; i < row->n_children; i++)
    add_rows (rows, &row->children[i], depth + 1);
}

GArray *
zoe_frame_report_flatten (const ZoeFrameReport *report)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (ZoeFlatRow));

  if (report->gpu.frames > 0)
    add_rows (rows, &report->gpu.total, 0);
  add_rows (rows, &report->cpu.total, 0);
  return rows;
}
