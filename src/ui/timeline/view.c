#include "ui/timeline/view.h"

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

struct _ZoeView {
  GObject parent_instance;

  ZoeFrameStore *store;
  ZoeCapture *capture;
  guint rest;        /* a timeout */
  gboolean is_stale; /* the store changed during it */

  ZoeSpan span;
  GArray *history;    /* of ZoeSpan */
  gboolean is_moving; /* the last change of span was a move */
  gboolean is_live;
  gboolean is_following;
  gint64 follow_length; /* 0 until there are frames enough to choose it */

  gboolean has_selection;
  ZoePick selection;
  gboolean has_range;
  ZoeSpan range;
};

G_DEFINE_FINAL_TYPE (ZoeView, zoe_view, G_TYPE_OBJECT)

enum {
  RESET,
  CHANGED,
  SELECTION_CHANGED,
  RANGE_CHANGED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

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
  g_signal_emit (self, signals[CHANGED], 0);
}

/* A zone that was selected while it ran may have grown or ended since. */
static void
update_selection (ZoeView *self)
{
  const ZoeFound *old = &self->selection.found;
  if (!self->has_selection || !(old->zone.flags & ZOE_ZONE_UNFINISHED))
    return;

  const ZoeTrack *track = zoe_pick_get_track (&self->selection, self->capture);
  ZoeFound found;
  if (track && zoe_track_find_longest (track, old->row, (ZoeSpan){ old->zone.end, old->zone.end }, &found) &&
      found.zone.start == old->zone.start) {
    self->selection.found = found;
    g_signal_emit (self, signals[SELECTION_CHANGED], 0);
  }
}

static void
take_snapshot (ZoeView *self)
{
  self->is_stale = FALSE;
  g_clear_pointer (&self->capture, zoe_capture_unref);
  self->capture = self->store ? zoe_frame_store_dup_capture (self->store) : zoe_capture_new ();
}

static void
refresh (ZoeView *self)
{
  take_snapshot (self);
  update_selection (self);
  show (self, self->is_following ? find_latest (self) : self->span);
}

static void on_store_changed (ZoeView *self);

static void
on_rested (gpointer user_data)
{
  ZoeView *self = user_data;
  self->rest = 0;
  if (self->is_stale)
    on_store_changed (self);
}

static void
on_store_changed (ZoeView *self)
{
  self->is_stale = TRUE;
  if (!self->rest) {
    self->rest =
        g_timeout_add_once (self->is_following ? FOLLOWING_REST_MS : PAUSED_REST_MS, on_rested, self);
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
    g_signal_connect_object (store, "changed", G_CALLBACK (on_store_changed), self, G_CONNECT_SWAPPED);

  take_snapshot (self);
  self->span = zoe_span_confine (self->capture->span, self->capture->span);
  self->is_live = self->is_following = self->is_moving = self->has_selection = self->has_range = FALSE;
  self->follow_length = 0;
  g_array_set_size (self->history, 0);
  for (guint signal = RESET; signal < N_SIGNALS; signal++)
    g_signal_emit (self, signals[signal], 0);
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
  self->is_following = FALSE;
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

const ZoePick *
zoe_view_get_selection (ZoeView *self)
{
  return self->has_selection ? &self->selection : NULL;
}

void
zoe_view_set_selection (ZoeView *self, const ZoePick *pick)
{
  self->has_selection = pick != NULL;
  if (pick) {
    self->selection = *pick;
    zoe_view_set_following (self, FALSE);
  }
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

gboolean
zoe_view_select_relative (ZoeView *self, ZoeRelative relative)
{
  const ZoeTrack *track = self->has_selection ? zoe_pick_get_track (&self->selection, self->capture) : NULL;
  ZoePick next = self->selection;
  if (!track || !zoe_track_find_relative (track, &self->selection.found, relative, &next.found))
    return FALSE;

  const ZoeZone *zone = &next.found.zone;
  if (zone->end <= self->span.start || zone->start >= self->span.end) {
    ZoeSpan target = zoe_span_confine ((ZoeSpan){ zone->start, zone->end }, self->capture->span);
    gint64 length = self->span.end - self->span.start;
    gint64 start = target.start + (target.end - target.start - length) / 2;
    zoe_view_move (self, (ZoeSpan){ start, start + length });
  }
  zoe_view_set_selection (self, &next);
  return TRUE;
}

const ZoeSpan *
zoe_view_get_range (ZoeView *self)
{
  return self->has_range ? &self->range : NULL;
}

void
zoe_view_set_range (ZoeView *self, const ZoeSpan *range)
{
  self->has_range = range != NULL;
  if (range)
    self->range = *range;
  g_signal_emit (self, signals[RANGE_CHANGED], 0);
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
  g_clear_object (&self->store);
  zoe_capture_unref (self->capture);
  g_array_unref (self->history);
  G_OBJECT_CLASS (zoe_view_parent_class)->finalize (object);
}

static void
zoe_view_class_init (ZoeViewClass *klass)
{
  static const char *const names[N_SIGNALS] = { "reset", "changed", "selection-changed", "range-changed" };
  G_OBJECT_CLASS (klass)->finalize = zoe_view_finalize;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] =
        g_signal_new (names[i], ZOE_TYPE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
zoe_view_init (ZoeView *self)
{
  self->history = g_array_new (FALSE, FALSE, sizeof (ZoeSpan));
  zoe_view_set_store (self, NULL);
}
