#include "render/frames.h"
#include "store/reframe.h"
#include "ui/timeline/view-private.h"

#include <math.h>

gboolean
zoe_view_get_frame (ZoeView *self, gsize *frame)
{
  *frame = self->frame;
  return self->has_frame && self->frame < self->capture->n_frames;
}

void
zoe_view_go_to_frame (ZoeView *self, gsize frame)
{
  g_return_if_fail (frame < self->capture->n_frames);

  self->has_frame = TRUE;
  self->frame = frame;
  zoe_view_fit (self, (ZoeSpan){ self->capture->frames[frame].start, self->capture->frames[frame].end });
  g_signal_emit_by_name (self, "frame-changed");
}

void
zoe_view_clear_frame (ZoeView *self)
{
  self->has_frame = FALSE;
  g_signal_emit_by_name (self, "frame-changed");
}

/* From the selected frame while it is in view, and otherwise from the first or the last that is. */
gboolean
zoe_view_step_frame (ZoeView *self, int direction, gboolean only_slow)
{
  ZoeFrameRange shown = zoe_frames_in_span (self->capture, self->span);
  gsize frame = direction > 0 ? shown.first : shown.end - 1;

  if (self->has_frame && self->frame >= shown.first && self->frame < shown.end)
    frame = self->frame + direction;
  for (; frame < self->capture->n_frames; frame += direction)
    if (!only_slow || zoe_frame_is_slow (self->capture, frame, zoe_view_get_budget (self))) {
      zoe_view_go_to_frame (self, frame);
      return TRUE;
    }
  return FALSE;
}

gint64
zoe_view_get_budget (ZoeView *self)
{
  return zoe_budget_or_default (llround (self->budget_ms * 1e6));
}

typedef struct {
  ZoeCapture *unframed;
  char *name;
  GTask *task; /* NULL when it only keeps up with the store */
  ZoeCapture *reframed;
  GError *error;
} Reframing;

static void
reframe (gpointer data, GCancellable *cancellable)
{
  Reframing *job = data;
  job->reframed = job->name ? zoe_capture_reframe (job->unframed, job->name, cancellable, &job->error)
                            : zoe_capture_ref (job->unframed);
}

static void
on_reframed (gpointer owner, gpointer data)
{
  ZoeView *self = owner;
  Reframing *job = data;
  g_autoptr (GTask) task = g_steal_pointer (&job->task);

  if (job->reframed || !task) {
    zoe_view_clear_marker (self);
    self->frame_marker = g_steal_pointer (&job->name);
    self->unframed = self->frame_marker ? g_steal_pointer (&job->unframed) : NULL;
  }
  if (job->reframed) {
    self->has_frame &= !task;
    zoe_view_show_capture (self, g_steal_pointer (&job->reframed));
  }
  if (task && job->error) {
    g_task_return_error (task, g_steal_pointer (&job->error));
  } else if (task) {
    g_signal_emit_by_name (self, "reframed");
    zoe_view_clear_frame (self);
    g_task_return_boolean (task, TRUE);
  }
  zoe_view_catch_up (self);
}

static void
free_reframing (gpointer data)
{
  Reframing *job = data;
  if (job->task)
    g_task_return_new_error (job->task, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                             "The choice of frames was replaced");
  g_clear_object (&job->task);
  g_clear_pointer (&job->unframed, zoe_capture_unref);
  g_clear_pointer (&job->reframed, zoe_capture_unref);
  g_clear_error (&job->error);
  g_free (job->name);
  g_free (job);
}

static void
start_reframing (ZoeView *self, const char *name, GTask *task)
{
  static const ZoeChoreKind kind = { reframe, on_reframed, free_reframing };
  Reframing job = { self->store ? zoe_frame_store_dup_capture (self->store) : zoe_capture_new (),
                    g_strdup (name), task };
  zoe_chore_start (&self->reframing, &kind, self, g_memdup2 (&job, sizeof job));
}

void
zoe_view_update_reframed (ZoeView *self)
{
  g_autoptr (ZoeCapture) newest = self->store ? zoe_frame_store_dup_capture (self->store) : NULL;
  if (newest && newest != self->unframed && !self->reframing)
    start_reframing (self, self->frame_marker, NULL);
}

void
zoe_view_clear_marker (ZoeView *self)
{
  zoe_chore_cancel (&self->reframing);
  g_clear_pointer (&self->frame_marker, g_free);
  g_clear_pointer (&self->unframed, zoe_capture_unref);
}

void
zoe_view_reframe_async (ZoeView *self, const char *name, GAsyncReadyCallback callback, gpointer data)
{
  start_reframing (self, name, g_task_new (self, NULL, callback, data));
}

gboolean
zoe_view_reframe_finish (ZoeView *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

const char *
zoe_view_get_frame_marker (ZoeView *self)
{
  return self->frame_marker;
}
