/* What the user is looking at, shared by the timeline, the details and the report. It has no widgets.
 *
 * Signals:
 *   "reset"              it shows another store, or none
 *   "changed"            the capture, the span, or whether it is live or following
 *   "selection-changed"
 *   "range-changed" */
#pragma once

#include "render/scene.h"
#include "store/frame-store.h"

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
