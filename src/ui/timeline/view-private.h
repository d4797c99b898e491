/* Shared by the files of the view: view.c keeps the snapshot and the span, view-selection.c what is selected,
 * and view-frames.c what goes by frames. */
#pragma once

#include "ui/chore.h"
#include "ui/timeline/view.h"

struct _ZoeView {
  GObject parent_instance;

  ZoeFrameStore *store;
  ZoeCapture *capture;
  guint rest;        /* a timeout */
  gboolean is_stale; /* the store changed during it */

  ZoeSpan span;
  GArray *history;    /* of ZoeSpan */
  gboolean is_moving; /* the last change of span was a move */
  gboolean shows_all; /* until the user moves, the span grows with a file that is still loading */
  gboolean is_live;
  gboolean is_following;
  gint64 follow_length; /* 0 until there are frames enough to choose it */

  gboolean has_selection;
  ZoePick selection;
  ZoeStudy *study;
  GCancellable *studying;
  GCancellable *seeking; /* a zone to go to */
  char *highlight;
  gboolean has_range;
  ZoeSpan range;

  gboolean has_frame;
  gsize frame;
  double budget_ms;
  char *frame_marker;
  ZoeCapture *unframed; /* with a marker, the store's snapshot that the capture was made from */
  GCancellable *reframing;
};

/* Takes over the reference. */
void zoe_view_show_capture (ZoeView *self, ZoeCapture *capture);
void zoe_view_catch_up (ZoeView *self);
void zoe_view_update_selection (ZoeView *self);
void zoe_view_update_reframed (ZoeView *self);
void zoe_view_clear_selections (ZoeView *self);
void zoe_view_clear_marker (ZoeView *self);
