#include "ui/query.h"

#include "ui/chore.h"
#include "ui/settings.h"

#define REST_MS 400     /* between live updates: figures that change faster cannot be read */
#define REST_PER_WORK 4 /* a slow report rests for longer, so as not to take a whole core */
#define LATEST_TIME ((gint64) 2000000000) /* with no frames to go by */

/* A question, and in time its answer. The thread and the query share it. */
typedef struct {
  const ZoeQueryFuncs *funcs;
  ZoeQuestion question;
  gpointer answer;
  GError *error;
} Work;

struct _ZoeQuery {
  GObject parent_instance;

  GtkWidget *page;
  ZoeView *view;
  const ZoeQueryFuncs *funcs;

  Work *asked;
  Work *shown;
  GCancellable *working; /* set while a thread has `asked` */
  gint64 began;
  guint rest; /* a timeout */
  gint64 cleared_at;
  gboolean is_outdated; /* the question has changed since it was asked */
  gboolean is_paused;
};

G_DEFINE_FINAL_TYPE (ZoeQuery, zoe_query, G_TYPE_OBJECT)

enum {
  PROP_BUSY = 1,
  PROP_PAUSED,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];

static void update (ZoeQuery *self);

static void
work_clear (gpointer data)
{
  Work *work = data;
  if (work->answer)
    work->funcs->free_answer (work->answer);
  if (work->question.options)
    work->funcs->free_options (work->question.options);
  g_clear_error (&work->error);
  zoe_capture_unref (work->question.capture);
}

static void
work_unref (gpointer work)
{
  g_atomic_rc_box_release_full (work, work_clear);
}

static void
stop_work (ZoeQuery *self)
{
  g_cancellable_cancel (self->working);
  g_clear_object (&self->working);
  g_clear_handle_id (&self->rest, g_source_remove);
}

static void
on_rested (gpointer user_data)
{
  ZoeQuery *self = user_data;
  self->rest = 0;
  update (self);
}

static void
on_answered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return; /* cancelled, and the query may be gone */

  ZoeQuery *self = user_data;
  Work *older = self->shown, *work = self->shown = g_atomic_rc_box_acquire (self->asked);
  gint64 work_ms = (g_get_monotonic_time () - self->began) / 1000;
  g_clear_object (&self->working);
  self->rest = g_timeout_add_once (MAX (REST_MS, REST_PER_WORK * work_ms), on_rested, self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);

  self->funcs->show (self->page, &work->question, work->answer, work->error);
  g_clear_pointer (&older, work_unref);
}

static void
answer_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Work *work = data;

  work->answer = work->funcs->answer (&work->question, cancellable, &work->error);
  g_task_return_boolean (task, TRUE);
}

static ZoeSpan
find_latest (ZoeQuery *self, const ZoeCapture *capture)
{
  gsize settled = capture->n_settled_frames;
  gsize count = MIN (g_settings_get_uint (zoe_settings_get (), "averaged-frames"), settled);
  ZoeSpan span = { capture->span.end - LATEST_TIME, capture->span.end + 1 };
  if (count > 0)
    span = (ZoeSpan){ capture->frames[settled - count].start, capture->frames[settled - 1].end };
  span.start = CLAMP (self->cleared_at, span.start, span.end);
  return span;
}

/* Whether newer data could change the figures, and the user wants them changed. */
static gboolean
wants_newer_data (ZoeQuery *self)
{
  const ZoeQuestion *old = &self->asked->question;
  gsize settled = old->capture->n_settled_frames;
  if (self->working || self->rest || old->capture == zoe_view_get_capture (self->view))
    return FALSE;
  if (old->coverage == ZOE_COVERS_LATEST)
    return zoe_view_is_following (self->view) && !self->is_paused;
  return !zoe_view_is_live (self->view) ||
         (settled > 0 ? old->capture->frames[settled - 1].end : old->capture->span.end - LATEST_TIME) <
             old->range.end;
}

static void
update (ZoeQuery *self)
{
  if (!gtk_widget_get_mapped (self->page))
    return;

  const ZoeSpan *range = zoe_view_get_range (self->view);
  const ZoeQuestion *old = self->asked ? &self->asked->question : NULL;
  ZoeQuestion question = {
    .capture = zoe_view_get_capture (self->view),
    .coverage = range                           ? ZOE_COVERS_RANGE
                : zoe_view_is_live (self->view) ? ZOE_COVERS_LATEST
                                                : ZOE_COVERS_EVERYTHING,
    .range = range ? *range : (ZoeSpan){ G_MININT64, G_MAXINT64 },
  };
  question.is_update = old && !self->is_outdated && question.coverage == old->coverage;
  if (question.is_update && !wants_newer_data (self))
    return;

  /* Changing an option must not move figures that are being held still. */
  if (question.coverage == ZOE_COVERS_LATEST) {
    gboolean is_held = old && old->coverage == ZOE_COVERS_LATEST && self->is_paused;
    question.capture = is_held ? old->capture : question.capture;
    question.range = find_latest (self, question.capture);
  }
  question.options = self->funcs->copy_options ? self->funcs->copy_options (self->page) : NULL;
  zoe_capture_ref (question.capture);

  stop_work (self);
  g_clear_pointer (&self->asked, work_unref);
  self->asked = g_atomic_rc_box_new (Work);
  *self->asked = (Work){ self->funcs, question };
  self->working = g_cancellable_new ();
  self->began = g_get_monotonic_time ();
  self->is_outdated = FALSE;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);

  g_autoptr (GTask) task = g_task_new (NULL, self->working, on_answered, self);
  g_task_set_task_data (task, g_atomic_rc_box_acquire (self->asked), work_unref);
  g_task_set_priority (task,
                       G_PRIORITY_DEFAULT_IDLE); /* a quick answer must not lengthen the frame that is due */
  zoe_task_run_behind (task, answer_in_thread);
}

void
zoe_query_ask_again (ZoeQuery *self)
{
  self->is_outdated = TRUE;
  update (self);
}

void
zoe_query_clear (ZoeQuery *self)
{
  self->cleared_at = zoe_view_get_capture (self->view)->span.end;
  zoe_query_ask_again (self);
}

static void
on_unmapped (ZoeQuery *self)
{
  self->is_outdated |= self->working != NULL;
  stop_work (self);
}

static void
forget (ZoeQuery *self)
{
  stop_work (self);
  self->cleared_at = G_MININT64;
  g_clear_pointer (&self->asked, work_unref);
  g_clear_pointer (&self->shown, work_unref);
}

static void
on_view_reset (ZoeQuery *self)
{
  self->funcs->show (self->page, NULL, NULL, NULL);
  forget (self);
  g_object_set (self, "paused", FALSE, NULL);
}

/* The view's "changed" follows. */
static void
on_reframed (ZoeQuery *self)
{
  self->is_outdated = TRUE;
  self->is_paused = FALSE;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PAUSED]);
}

ZoeQuery *
zoe_query_new (GtkWidget *page, ZoeView *view, const ZoeQueryFuncs *funcs)
{
  ZoeQuery *self = g_object_new (ZOE_TYPE_QUERY, NULL);
  GCallback ask_again = G_CALLBACK (zoe_query_ask_again);
  self->page = page;
  self->view = g_object_ref (view);
  self->funcs = funcs;
  g_signal_connect_object (view, "reset", G_CALLBACK (on_view_reset), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "reframed", G_CALLBACK (on_reframed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "range-changed", ask_again, self, G_CONNECT_SWAPPED);
  g_signal_connect_object (zoe_settings_get (), "changed::averaged-frames", ask_again, self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "map", G_CALLBACK (update), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (page, "unmap", G_CALLBACK (on_unmapped), self, G_CONNECT_SWAPPED);
  return self;
}

static void
zoe_query_get_property (GObject *object, guint property, GValue *value, GParamSpec *pspec)
{
  ZoeQuery *self = ZOE_QUERY (object);
  g_value_set_boolean (value, property == PROP_PAUSED ? self->is_paused
                                                      : self->working && !self->asked->question.is_update);
}

static void
zoe_query_set_property (GObject *object, guint property, const GValue *value, GParamSpec *pspec)
{
  ZoeQuery *self = ZOE_QUERY (object);
  self->is_paused = g_value_get_boolean (value);
  if (self->asked)
    update (self);
}

static void
zoe_query_finalize (GObject *object)
{
  forget (ZOE_QUERY (object));
  g_object_unref (ZOE_QUERY (object)->view);
  G_OBJECT_CLASS (zoe_query_parent_class)->finalize (object);
}

static void
zoe_query_class_init (ZoeQueryClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  object_class->get_property = zoe_query_get_property;
  object_class->set_property = zoe_query_set_property;
  object_class->finalize = zoe_query_finalize;
  properties[PROP_BUSY] = g_param_spec_boolean ("busy", NULL, NULL, FALSE, G_PARAM_READABLE);
  properties[PROP_PAUSED] = g_param_spec_boolean ("paused", NULL, NULL, FALSE, G_PARAM_READWRITE);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
zoe_query_init (ZoeQuery *self)
{
  self->cleared_at = G_MININT64;
}
