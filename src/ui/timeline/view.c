#include "ui/timeline/view-private.h"

#include "render/format.h"
#include "render/frames.h"

#define FRAMES_FOLLOWED 3
#define FRAMES_TO_MEASURE 16
#define TIME_FOLLOWED 1000000000 /* with no frames to go by */
#define MOST_HISTORY 100
#define FIT_ZOOM 1.1

/* Between snapshots. Every repaint takes time from the program being profiled, if it is on this machine. */
#define FOLLOWING_REST_MS 33
#define PAUSED_REST_MS 200

G_DEFINE_FINAL_TYPE (ZoeView, zoe_view, G_TYPE_OBJECT)

enum {
  PROP_BUDGET_MS = 1
};

/* A new store emits these, in this order. */
static const char *const state_signals[] = { "reset",         "changed",       "selection-changed",
                                             "range-changed", "frame-changed", "highlight-changed" };

/* Ending on a frame's boundary makes like frames fall on one another, so the picture holds still. */
static ZoeSpan
find_latest (ZoeView *self)
{
  const ZoeCapture *capture = self->capture;
  ZoeSpan all = zoe_span_confine (capture->span, capture->span);
  gint64 end = all.end;
  gsize settled = capture->n_settled_frames;

  if (settled > 0 && zoe_time_between (capture->frames[settled - 1].end, end) < TIME_FOLLOWED)
    end = MIN (capture->frames[settled - 1].end, end);
  if (self->follow_length == 0 && settled > FRAMES_TO_MEASURE) {
    guint64 measured = zoe_time_between (capture->frames[settled - FRAMES_TO_MEASURE].start,
                                         capture->frames[settled - 1].end);
    self->follow_length =
        (gint64) MIN (measured / FRAMES_TO_MEASURE * FRAMES_FOLLOWED, 10ULL * TIME_FOLLOWED);
  }
  return (ZoeSpan){ end - (self->follow_length ? self->follow_length : TIME_FOLLOWED), end };
}

static void
show (ZoeView *self, ZoeSpan span)
{
  self->span = zoe_span_confine (span, self->capture->span);
  g_signal_emit_by_name (self, "changed");
}

void
zoe_view_show_capture (ZoeView *self, ZoeCapture *capture)
{
  zoe_capture_unref (self->capture);
  self->capture = capture;
  zoe_view_update_selection (self);
  show (self, self->is_following ? find_latest (self) : self->shows_all ? capture->span : self->span);
}

static void
refresh (ZoeView *self)
{
  self->is_stale = FALSE;
  if (self->frame_marker)
    zoe_view_update_reframed (self);
  zoe_view_show_capture (self, self->store && !self->frame_marker ? zoe_frame_store_dup_capture (self->store)
                                                                  : zoe_capture_ref (self->capture));
}

static void
on_rested (gpointer user_data)
{
  ZoeView *self = user_data;
  self->rest = 0;
  if (self->is_stale)
    zoe_view_catch_up (self);
}

void
zoe_view_catch_up (ZoeView *self)
{
  self->is_stale = TRUE;
  if (!self->rest) {
    self->rest = g_timeout_add_once (
        self->is_following && !self->frame_marker ? FOLLOWING_REST_MS : PAUSED_REST_MS, on_rested, self);
    refresh (self);
  }
}

void
zoe_view_set_store (ZoeView *self, ZoeFrameStore *store)
{
  if (self->store)
    g_signal_handlers_disconnect_by_data (self->store, self);
  g_set_object (&self->store, store);
  if (store)
    g_signal_connect_object (store, "changed", G_CALLBACK (zoe_view_catch_up), self, G_CONNECT_SWAPPED);

  zoe_view_clear_selections (self);
  zoe_view_clear_marker (self);
  g_clear_pointer (&self->capture, zoe_capture_unref);
  self->capture = store ? zoe_frame_store_dup_capture (store) : zoe_capture_new ();
  self->span = zoe_span_confine (self->capture->span, self->capture->span);
  self->is_live = self->is_following = self->is_moving = self->is_stale = FALSE;
  self->shows_all = TRUE;
  self->follow_length = 0;
  g_array_set_size (self->history, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (state_signals); i++)
    g_signal_emit_by_name (self, state_signals[i]);
}

ZoeCapture *
zoe_view_get_capture (ZoeView *self)
{
  return self->capture;
}

void
zoe_view_set_live (ZoeView *self, gboolean live)
{
  if (live == self->is_live)
    return;

  /* The last of the data may not have been announced yet. */
  refresh (self);
  self->is_live = self->is_following = live;
  self->shows_all = FALSE;
  refresh (self);
}

gboolean
zoe_view_is_live (ZoeView *self)
{
  return self->is_live;
}

void
zoe_view_set_following (ZoeView *self, gboolean following)
{
  self->is_following = following && self->is_live;
  self->is_moving = FALSE;
  if (self->is_following)
    self->follow_length = 0;
  show (self, self->is_following ? find_latest (self) : self->span);
}

gboolean
zoe_view_is_following (ZoeView *self)
{
  return self->is_following;
}

ZoeSpan
zoe_view_get_span (ZoeView *self)
{
  return self->span;
}

static void
go_to (ZoeView *self, ZoeSpan span, gboolean is_move)
{
  gboolean differs = !zoe_span_equal (zoe_span_confine (span, self->capture->span), self->span);

  /* A run of moves counts as one step back. */
  if (differs && !(is_move && self->is_moving)) {
    if (self->history->len == MOST_HISTORY)
      g_array_remove_index (self->history, 0);
    g_array_append_val (self->history, self->span);
    self->is_moving = is_move;
  }
  self->is_following = self->shows_all = FALSE;
  show (self, span);
}

void
zoe_view_move (ZoeView *self, ZoeSpan span)
{
  go_to (self, span, TRUE);
}

void
zoe_view_jump (ZoeView *self, ZoeSpan span)
{
  go_to (self, span, FALSE);
}

void
zoe_view_fit (ZoeView *self, ZoeSpan span)
{
  zoe_view_jump (self, zoe_span_zoom (zoe_span_confine (span, self->capture->span), FIT_ZOOM, 0.5));
}

void
zoe_view_go_back (ZoeView *self)
{
  if (self->history->len == 0)
    return;

  ZoeSpan span = g_array_index (self->history, ZoeSpan, self->history->len - 1);
  g_array_set_size (self->history, self->history->len - 1);
  self->is_following = self->is_moving = FALSE;
  show (self, span);
}

ZoeView *
zoe_view_new (void)
{
  return g_object_new (ZOE_TYPE_VIEW, NULL);
}

static void
zoe_view_finalize (GObject *object)
{
  ZoeView *self = ZOE_VIEW (object);
  g_clear_handle_id (&self->rest, g_source_remove);
  zoe_view_clear_selections (self);
  zoe_view_clear_marker (self);
  g_clear_object (&self->store);
  zoe_capture_unref (self->capture);
  g_array_unref (self->history);
  G_OBJECT_CLASS (zoe_view_parent_class)->finalize (object);
}

static void
zoe_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_double (value, ZOE_VIEW (object)->budget_ms);
}

static void
zoe_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  ZOE_VIEW (object)->budget_ms = g_value_get_double (value);
}

static void
add_signal (const char *name)
{
  g_signal_new (name, ZOE_TYPE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
zoe_view_class_init (ZoeViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  object_class->finalize = zoe_view_finalize;
  object_class->get_property = zoe_view_get_property;
  object_class->set_property = zoe_view_set_property;
  g_object_class_install_property (
      object_class, PROP_BUDGET_MS,
      g_param_spec_double ("budget-ms", NULL, NULL, 0, 1e9, ZOE_DEFAULT_BUDGET / 1e6,
                           G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS));

  for (gsize i = 0; i < G_N_ELEMENTS (state_signals); i++)
    add_signal (state_signals[i]);
  add_signal ("reframed");
  add_signal ("studied");
  add_signal ("ranked");
  g_signal_new ("note-set", ZOE_TYPE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_POINTER, G_TYPE_STRING);
}

static void
zoe_view_init (ZoeView *self)
{
  self->history = g_array_new (FALSE, FALSE, sizeof (ZoeSpan));
  zoe_view_set_store (self, NULL);
}
