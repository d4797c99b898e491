#include "store/capture.h"

#include "store/spans.h"
#include "wire/chunk.h"

G_DEFINE_BOXED_TYPE (ZoeCapture, zoe_capture, zoe_capture_ref, zoe_capture_unref)

ZoeCapture *
zoe_capture_new (void)
{
  ZoeCapture *capture = g_atomic_rc_box_new0 (ZoeCapture);

  capture->notices = g_new0 (char *, 1);
  capture->owners = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  return capture;
}

ZoeCapture *
zoe_capture_copy_shallow (const ZoeCapture *capture)
{
  ZoeCapture *copy = zoe_capture_new ();
  GPtrArray *owners = copy->owners;

  g_strfreev (copy->notices);
  *copy = *capture;
  copy->owners = owners;
  copy->notices = g_strdupv (capture->notices);
  copy->tracks = g_new (ZoeTrack *, capture->n_tracks);
  for (gsize i = 0; i < capture->n_tracks; i++)
    copy->tracks[i] = zoe_track_ref (capture->tracks[i]);
  for (guint i = 0; i < capture->owners->len; i++)
    g_ptr_array_add (owners, g_bytes_ref (capture->owners->pdata[i]));
  return copy;
}

ZoeCapture *
zoe_capture_ref (ZoeCapture *capture)
{
  return g_atomic_rc_box_acquire (capture);
}

static void
clear_capture (gpointer data)
{
  ZoeCapture *capture = data;

  for (gsize i = 0; i < capture->n_tracks; i++)
    zoe_track_unref (capture->tracks[i]);
  g_free (capture->tracks);
  g_strfreev (capture->notices);
  g_ptr_array_unref (capture->owners);
}

void
zoe_capture_unref (ZoeCapture *capture)
{
  g_atomic_rc_box_release_full (capture, clear_capture);
}

gsize
zoe_capture_find_frame (const ZoeCapture *capture, gint64 time)
{
  return zoe_spans_find (capture->frames, capture->n_frames, sizeof (ZoeFrame), time);
}

gint64
zoe_capture_get_gpu_time (const ZoeCapture *capture, gsize frame)
{
  if (frame < capture->n_gpu_times)
    return capture->gpu_times[frame];
  return capture->n_queues > 0 ? ZOE_GPU_PENDING : ZOE_GPU_ABSENT;
}

gint64
zoe_capture_get_busy_time (const ZoeCapture *capture, gsize frame)
{
  return capture->frames[frame].end - capture->frames[frame].start -
         (frame < capture->n_wait_times ? capture->wait_times[frame] : 0);
}

const ZoeTrack *
zoe_capture_find_track (const ZoeCapture *capture, guint64 key)
{
  for (gsize i = 0; i < capture->n_tracks; i++)
    if (capture->tracks[i]->key == key)
      return capture->tracks[i];
  return NULL;
}

const char *
zoe_capture_find_fact (const ZoeCapture *capture, guint process, ZoeFactKind kind, const char *key)
{
  for (const ZoeFact *fact = capture->facts; fact < capture->facts + capture->n_facts; fact++)
    if (fact->process == process && fact->kind == kind && g_str_equal (fact->key, key))
      return fact->value;
  return NULL;
}

guint8 *
zoe_capture_list_waits (const ZoeCapture *capture)
{
  guint8 *waits = g_malloc0 (capture->n_sites);

  for (gsize i = 0; i < capture->n_sites; i++)
    waits[capture->sites[i].name_id] =
        (guint8) MAX (waits[capture->sites[i].name_id], capture->sites[i].waits);
  return waits;
}

gboolean
zoe_fact_get_note_range (const ZoeFact *fact, ZoeSpan *range)
{
  if (fact->kind != ZOE_FACT_NOTE)
    return FALSE;

  g_auto (GStrv) times = g_strsplit (fact->key, " ", 2);
  return g_strv_length (times) == 2 &&
         g_ascii_string_to_signed (times[0], 10, -ZOE_MAX_TIME, ZOE_MAX_TIME, &range->start, NULL) &&
         g_ascii_string_to_signed (times[1], 10, range->start, ZOE_MAX_TIME, &range->end, NULL);
}

gboolean
zoe_capture_touches_gap (const ZoeCapture *capture, gint64 start, gint64 end)
{
  gsize gap = zoe_spans_find (capture->gaps, capture->n_gaps, sizeof (ZoeSpan), start);
  return gap < capture->n_gaps && capture->gaps[gap].start < end;
}
