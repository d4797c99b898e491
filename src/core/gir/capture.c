#include "gir/script-private.h"

#include "report/identity.h"
#include "store/reframe.h"

G_DEFINE_FINAL_TYPE (ZoeScriptCapture, zoe_script_capture, G_TYPE_OBJECT)
G_DEFINE_BOXED_TYPE (ZoeScriptFrame, zoe_script_frame, g_atomic_rc_box_acquire, g_atomic_rc_box_release)

static void
clear_track (gpointer data)
{
  g_object_unref (((ZoeScriptTrack *) data)->owner);
}

static void
release_track (gpointer track)
{
  g_atomic_rc_box_release_full (track, clear_track);
}

G_DEFINE_BOXED_TYPE (ZoeScriptTrack, zoe_script_track, g_atomic_rc_box_acquire, release_track)

static void
finalize (GObject *object)
{
  ZoeScriptCapture *self = ZOE_SCRIPT_CAPTURE (object);

  g_clear_pointer (&self->capture, zoe_capture_unref);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (zoe_script_capture_parent_class)->finalize (object);
}

static void
zoe_script_capture_class_init (ZoeScriptCaptureClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
}

static void
zoe_script_capture_init (ZoeScriptCapture *self)
{
  self->session = zoe_session_new ();
  self->capture = zoe_frame_store_dup_capture (zoe_session_get_store (self->session));
}

/* Takes over the capture. */
static ZoeScriptCapture *
wrap (ZoeSession *session, ZoeCapture *capture)
{
  ZoeScriptCapture *self = g_object_new (zoe_script_capture_get_type (), NULL);

  g_set_object (&self->session, session);
  zoe_capture_unref (self->capture);
  self->capture = capture;
  return self;
}

/**
 * zoe_script_capture_open: (constructor)
 * @path: (type filename): a capture or a Chrome trace
 *
 * Returns: (transfer full): as much of it as is sound
 */
ZoeScriptCapture *
zoe_script_capture_open (const char *path, GError **error)
{
  g_autoptr (ZoeSession) session = zoe_session_new ();
  ZoeFrameStore *store = zoe_session_get_store (session);

  g_object_set (store, "drawable", FALSE, NULL);
  if (!zoe_session_load (session, path, NULL, error))
    return NULL;
  return wrap (session, zoe_frame_store_dup_capture (store));
}

/**
 * zoe_script_capture_reframe:
 * @name: that of a frame set, a zone or a marker
 *
 * Returns: (transfer full): the same capture, with those as its frames
 */
ZoeScriptCapture *
zoe_script_capture_reframe (ZoeScriptCapture *self, const char *name, GError **error)
{
  ZoeCapture *capture = zoe_capture_reframe (self->capture, name, NULL, error);
  return capture != NULL ? wrap (self->session, capture) : NULL;
}

/**
 * zoe_script_capture_is_complete:
 *
 * Returns: %FALSE if the file was cut or damaged
 */
gboolean
zoe_script_capture_is_complete (ZoeScriptCapture *self)
{
  return self->capture->complete;
}

/**
 * zoe_script_capture_get_notices:
 *
 * Returns: (transfer none) (array zero-terminated=1): a sentence for each thing that was dropped or repaired
 */
const char *const *
zoe_script_capture_get_notices (ZoeScriptCapture *self)
{
  return (const char *const *) self->capture->notices;
}

/**
 * zoe_script_capture_list_frames:
 *
 * Returns: (transfer container) (element-type ZoeScriptFrame): the finished frames, in order
 */
GPtrArray *
zoe_script_capture_list_frames (ZoeScriptCapture *self)
{
  const ZoeCapture *capture = self->capture;
  GPtrArray *frames = g_ptr_array_new_with_free_func (g_atomic_rc_box_release);

  for (gsize i = 0; i < capture->n_frames; i++) {
    ZoeScriptFrame frame = { capture->frames[i].number, capture->frames[i].start, capture->frames[i].end,
                             zoe_capture_get_busy_time (capture, i), zoe_capture_get_gpu_time (capture, i) };
    g_ptr_array_add (frames, g_atomic_rc_box_dup (sizeof frame, &frame));
  }
  return frames;
}

/**
 * zoe_script_capture_list_tracks:
 *
 * Returns: (transfer container) (element-type ZoeScriptTrack): threads, then GPU queues, then async spans
 */
GPtrArray *
zoe_script_capture_list_tracks (ZoeScriptCapture *self)
{
  const ZoeCapture *capture = self->capture;
  GPtrArray *tracks = g_ptr_array_new_with_free_func (release_track);

  for (gsize i = 0; i < capture->n_tracks; i++) {
    const ZoeTrack *track = capture->tracks[i];
    if (track->kind == ZOE_TRACK_SHARED)
      continue;

    ZoeScriptTrack listed = { track->name,
                              capture->processes[track->process].name,
                              zoe_track_kind_get_key (track->kind),
                              track->zones,
                              g_object_ref (self),
                              track };
    g_ptr_array_add (tracks, g_atomic_rc_box_dup (sizeof listed, &listed));
  }
  return tracks;
}
