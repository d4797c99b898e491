#include "ui/pages/compared-run.h"

#include "store/reframe.h"

#define RUN_MEMORY ((guint64) 64 << 20) /* the rest of a run's zones are read back when they are needed */

ZoeComparedRun *
zoe_compared_run_new (const char *path, gboolean is_beside)
{
  ZoeComparedRun *run = g_atomic_rc_box_new0 (ZoeComparedRun);

  g_mutex_init (&run->lock);
  run->is_beside = is_beside;
  if (path) {
    run->name = g_filename_display_basename (path);
    run->session = zoe_session_new ();
    g_object_set (zoe_session_get_store (run->session), "memory-cap", RUN_MEMORY, "drawable", FALSE, NULL);
  }
  return run;
}

ZoeComparedRun *
zoe_compared_run_ref (ZoeComparedRun *run)
{
  return g_atomic_rc_box_acquire (run);
}

static void
forget_sums (ZoeComparedRun *run)
{
  g_clear_pointer (&run->profile, zoe_run_profile_unref);
  g_clear_pointer (&run->extent.capture, zoe_capture_unref);
  g_clear_pointer (&run->extent.frame_marker, g_free);
}

static void
clear_run (gpointer data)
{
  ZoeComparedRun *run = data;
  forget_sums (run);
  g_mutex_clear (&run->lock);
  g_clear_object (&run->session);
  g_free (run->name);
}

void
zoe_compared_run_unref (ZoeComparedRun *run)
{
  g_atomic_rc_box_release_full (run, clear_run);
}

static gboolean
is_same_extent (const ZoeRunExtent *a, const ZoeRunExtent *b)
{
  return a->capture == b->capture && g_strcmp0 (a->frame_marker, b->frame_marker) == 0 &&
         a->range.start == b->range.start && a->range.end == b->range.end && a->skipped == b->skipped;
}

static ZoeRunProfile *
add_up (const ZoeRunExtent *extent, GCancellable *cancellable, GError **error)
{
  g_autoptr (ZoeCapture) capture =
      extent->frame_marker ? zoe_capture_reframe (extent->capture, extent->frame_marker, cancellable, error)
                           : zoe_capture_ref (extent->capture);
  ZoeScope scope = { extent->range };

  return capture && zoe_range_skip_frames (capture, extent->skipped, &scope.range, error)
             ? zoe_run_profile_new (capture, &scope, cancellable, error)
             : NULL;
}

/* A newer question waits for an older one here, which has been cancelled, and may find its sums done. */
ZoeRunProfile *
zoe_compared_run_sum_up (ZoeComparedRun *run, const ZoeRunExtent *extent, GCancellable *cancellable,
                         GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&run->lock);

  if (!is_same_extent (&run->extent, extent)) {
    ZoeRunProfile *profile = add_up (extent, cancellable, error);
    if (!profile)
      return NULL;

    forget_sums (run);
    run->profile = profile;
    run->extent = (ZoeRunExtent){ zoe_capture_ref (extent->capture), g_strdup (extent->frame_marker),
                                  extent->range, extent->skipped };
  }
  return zoe_run_profile_ref (run->profile);
}
