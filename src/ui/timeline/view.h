/* What the user is looking at, shared by the timeline, the details and the report. It has no widgets.
 *
 * Signals:
 *   "reset"              it shows another store, or none
 *   "changed"            the capture, the span, or whether it is live or following
 *   "selection-changed"
 *   "range-changed"
 *   "frame-changed"      the selected frame
 *   "highlight-changed"
 *   "reframed"           it goes by other frames
 *   "studied"            zoe_view_get_study() has the selection's
 *   "ranked"             and that has its rank
 *   "note-set"           (const ZoeSpan *span, const char *text): the user wrote a note, or emptied one */
#pragma once

#include "render/scene.h"
#include "store/frame-store.h"
#include "ui/timeline/matches.h"
#include "ui/timeline/study.h"

#define ZOE_TYPE_VIEW (zoe_view_get_type ())
G_DECLARE_FINAL_TYPE (ZoeView, zoe_view, ZOE, VIEW, GObject)

ZoeView *zoe_view_new (void);

/* Forgets the zoom and the selection, and shows everything. */
void zoe_view_set_store (ZoeView *self, ZoeFrameStore *store);

/* Never NULL. It lasts until the next "changed". */
ZoeCapture *zoe_view_get_capture (ZoeView *self);

/* Going live starts following. */
void zoe_view_set_live (ZoeView *self, gboolean live);
gboolean zoe_view_is_live (ZoeView *self);
void zoe_view_set_following (ZoeView *self, gboolean following);
gboolean zoe_view_is_following (ZoeView *self);

/* Each of these stops following. Only a jump can be undone: moves are the small steps of a gesture. */
ZoeSpan zoe_view_get_span (ZoeView *self);
void zoe_view_move (ZoeView *self, ZoeSpan span);
void zoe_view_jump (ZoeView *self, ZoeSpan span);
void zoe_view_fit (ZoeView *self, ZoeSpan span); /* a jump, with a margin on each side */
void zoe_view_go_back (ZoeView *self);

/* Both are NULL for none. Selecting a zone stops following. */
const ZoePick *zoe_view_get_selection (ZoeView *self);
void zoe_view_set_selection (ZoeView *self, const ZoePick *pick);
const ZoeSpan *zoe_view_get_range (ZoeView *self);
void zoe_view_set_range (ZoeView *self, const ZoeSpan *range);

/* Also brings it into view. Returns FALSE if there is no such zone. */
gboolean zoe_view_select_relative (ZoeView *self, ZoeRelative relative);

/* NULL until a thread has worked it out. */
const ZoeStudy *zoe_view_get_study (ZoeView *self);

/* Selects it and pans to it, zooming only if it would be too thin to see. */
void zoe_view_reveal (ZoeView *self, const ZoePick *pick);

/* Selects and fits the zone of that name that starts at that time, once a thread has found it. `track` is an
 * id, or ZOE_ANY_TRACK. For a site, pass its name. */
void zoe_view_go_to_zone (ZoeView *self, guint track, const char *name, gint64 start);

/* Zones of other names are dimmed. NULL for none. */
const char *zoe_view_get_highlight (ZoeView *self);
void zoe_view_set_highlight (ZoeView *self, const char *name);

/* Frames are indices into the capture's. Going to one selects and fits it. */
gboolean zoe_view_get_frame (ZoeView *self, gsize *frame);
void zoe_view_go_to_frame (ZoeView *self, gsize frame);
void zoe_view_clear_frame (ZoeView *self);

/* `direction` is 1 or -1. Returns FALSE if there is no such frame. */
gboolean zoe_view_step_frame (ZoeView *self, int direction, gboolean only_slow);

/* In nanoseconds. It is also the property "budget-ms", a double, and it outlasts the store. */
gint64 zoe_view_get_budget (ZoeView *self);

/* From now on the capture goes by the frames of zoe_capture_reframe(), or by its own if `name` is NULL. On an
 * error nothing changes. A newer call cancels an older. */
void zoe_view_reframe_async (ZoeView *self, const char *name, GAsyncReadyCallback callback, gpointer data);
gboolean zoe_view_reframe_finish (ZoeView *self, GAsyncResult *result, GError **error);
const char *zoe_view_get_frame_marker (ZoeView *self);
