#include "store/reframe.h"

#include "store/gpu-log.h"
#include "store/spans.h"
#include "store/wait-log.h"
#include "store/walk.h"

typedef struct {
  const ZoeCapture *capture;
  const char *name; /* the capture's own copy, so that it is compared by address */
  GArray *zones;    /* these two are of ZoeFrame, from the track that has had the most */
  GArray *markers;
  ZoeWaitLog *waits;
  ZoeGpuLog *gpu;
} Search;

static void
clear_search (Search *search)
{
  g_array_unref (search->zones);
  g_array_unref (search->markers);
  zoe_wait_log_free (search->waits);
  zoe_gpu_log_free (search->gpu);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, clear_search)

static gboolean
search_lane (Search *search, const ZoeTrack *track, guint32 lane, GArray *found, GCancellable *cancellable,
             GError **error)
{
  g_autoptr (ZoeWalk) walk = zoe_walk_new (track, lane);
  g_autoptr (GError) failure = NULL;
  ZoeZone zone;
  guint32 depth;

  while (!g_cancellable_set_error_if_cancelled (cancellable, &failure) &&
         zoe_walk_next (walk, &zone, &depth, &failure)) {
    const ZoeSiteInfo *site = &search->capture->sites[zone.site];
    ZoeSpan span = { zone.start, zone.end };

    if (site->name == search->name && !(zone.flags & ZOE_ZONE_UNFINISHED))
      g_array_append_vals (found, &(ZoeFrame){ span.start, span.end, .thread = track->key }, 1);
    if (site->waits != ZOE_WAITS_NOT)
      zoe_wait_log_add (search->waits, track->key, span);
    if (track->kind == ZOE_TRACK_GPU && depth == 0 && lane < ZOE_LANE_MARKERS &&
        !(track->flags & ZOE_TRACK_INVENTED))
      zoe_gpu_log_add_work (search->gpu, zoe_zone_charged_at (&zone, track->kind), span);
  }
  if (failure == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

static void
keep_longer (GArray **best, GArray *found)
{
  if (found->len > (*best)->len) {
    g_array_unref (*best);
    *best = g_array_ref (found);
  }
}

static gboolean
search_track (Search *search, const ZoeTrack *track, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) zones = g_array_new (FALSE, FALSE, sizeof (ZoeFrame));
  g_autoptr (GArray) markers = g_array_new (FALSE, FALSE, sizeof (ZoeFrame));

  for (guint i = 0; i < track->n_lanes && track->lanes[i].lane <= ZOE_LANE_MARKERS; i++) {
    guint32 lane = track->lanes[i].lane;
    if (!search_lane (search, track, lane, lane == ZOE_LANE_MARKERS ? markers : zones, cancellable, error))
      return FALSE;
  }

  /* Threads come first, and a GPU's copy of a step is only used if they have none. */
  if (track->kind == ZOE_TRACK_CPU || search->zones->len == 0)
    keep_longer (&search->zones, zones);
  keep_longer (&search->markers, markers);
  return TRUE;
}

/* A zone inside another of the name, or one that overlaps the last frame, is not a frame. */
static GArray *
frames_of (GArray *found, gboolean are_markers)
{
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (ZoeFrame));
  gint64 free_from = G_MININT64;

  g_array_sort (found, zoe_compare_starts);
  for (guint i = 0; i + (are_markers ? 1 : 0) < found->len; i++) {
    ZoeFrame frame = g_array_index (found, ZoeFrame, i);

    frame.end = are_markers ? g_array_index (found, ZoeFrame, i + 1).start : frame.end;
    frame.number = frames->len;
    if (frame.start >= free_from) {
      g_array_append_val (frames, frame);
      free_from = frame.end;
    }
  }
  return frames;
}

/* The GPU's results are known, and lost, for the times that they are in the capture's own frames. */
static void
time_gpu (ZoeGpuLog *log, const ZoeCapture *capture, ZoeCapture *copy)
{
  gboolean is_all_known = capture->complete || capture->n_frames == 0;
  gint64 known_until = capture->n_gpu_times > 0 ? capture->frames[capture->n_gpu_times - 1].end : G_MININT64;

  if (capture->n_queues > 0)
    zoe_gpu_log_settle_queue (log, zoe_gpu_log_add_queue (log), is_all_known ? G_MAXINT64 : known_until,
                              capture->gpu_alignment);
  for (gsize i = 0; i < capture->n_gpu_times; i++)
    if (capture->gpu_times[i] == ZOE_GPU_INCOMPLETE)
      zoe_gpu_log_add_loss (log, (ZoeSpan){ capture->frames[i].start, capture->frames[i].end - 1 });
  zoe_gpu_log_time_frames (log, copy->frames, copy->n_settled_frames);
  zoe_gpu_log_share (log, copy);
}

static const ZoeFrameSet *
find_set (const ZoeCapture *capture, const char *name)
{
  for (gsize i = 0; i < capture->n_frame_sets; i++)
    if (g_str_equal (capture->frame_sets[i].name, name))
      return &capture->frame_sets[i];
  return NULL;
}

ZoeCapture *
zoe_capture_reframe (ZoeCapture *capture, const char *name, GCancellable *cancellable, GError **error)
{
  g_auto (Search) search = { capture,
                             NULL,
                             g_array_new (FALSE, FALSE, sizeof (ZoeFrame)),
                             g_array_new (FALSE, FALSE, sizeof (ZoeFrame)),
                             zoe_wait_log_new (),
                             zoe_gpu_log_new () };
  const ZoeFrameSet *set = find_set (capture, name);

  for (gsize i = 0; set == NULL && search.name == NULL && i < capture->n_sites; i++)
    if (g_str_equal (capture->sites[i].name, name))
      search.name = capture->sites[i].name;
  for (gsize i = 0; i < capture->n_tracks; i++)
    if (!search_track (&search, capture->tracks[i], cancellable, error))
      return NULL;
  if (set == NULL && search.zones->len + search.markers->len == 0) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 "No frame set, finished zone or marker is named “%s”", name);
    return NULL;
  }

  ZoeCapture *copy = zoe_capture_copy_shallow (capture);
  if (set != NULL) {
    copy->frames = set->frames;
    copy->n_frames = set->n_frames;
    copy->n_settled_frames = set->n_settled_frames;
  } else {
    GArray *frames =
        search.zones->len > 0 ? frames_of (search.zones, FALSE) : frames_of (search.markers, TRUE);

    copy->frames = (const ZoeFrame *) frames->data;
    copy->n_frames = copy->n_settled_frames = frames->len;
    g_ptr_array_add (copy->owners,
                     g_bytes_new_with_free_func (NULL, 0, (GDestroyNotify) g_array_unref, frames));
  }
  zoe_wait_log_time_frames (search.waits, copy->frames, copy->n_settled_frames);
  zoe_wait_log_share (search.waits, copy);
  time_gpu (search.gpu, capture, copy);
  return copy;
}
