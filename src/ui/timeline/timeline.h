/* The frame bars, the ruler and the tracks, and every way of moving around in them. */
#pragma once

#include "ui/timeline/view.h"

#include <gtk/gtk.h>

#define ZOE_TYPE_TIMELINE (zoe_timeline_get_type ())
G_DECLARE_FINAL_TYPE (ZoeTimeline, zoe_timeline, ZOE, TIMELINE, GtkWidget)

/* Call it once, before the widget is shown. */
void zoe_timeline_set_view (ZoeTimeline *self, ZoeView *view);

/* What it shows, in device pixels. It lasts until the main loop next runs. */
ZoeScene zoe_timeline_get_scene (ZoeTimeline *self);

/* Takes a step towards its picture, ahead of the frame that shows it. It must be mapped. Returns whether more
 * is left. */
gboolean zoe_timeline_prepare (ZoeTimeline *self);
