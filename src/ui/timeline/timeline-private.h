/* Shared by the files of the timeline: timeline.c keeps the picture, timeline-overlay.c draws over it, and
 * timeline-pointer.c and timeline-keys.c handle input. */
#pragma once

#include "render/painter.h"
#include "ui/timeline/timeline.h"

typedef enum {
  ZOE_DRAG_NONE,
  ZOE_DRAG_PRESSED, /* a click, unless it moves */
  ZOE_DRAG_ZOOM,
  ZOE_DRAG_RANGE,
  ZOE_DRAG_FRAMES, /* along the frame bars */
  ZOE_DRAG_PAN,
} ZoeDragKind;

struct _ZoeTimeline {
  GtkWidget parent_instance;

  ZoeView *view;
  GtkWidget *scrollbar;
  GtkAdjustment *scroll; /* in device pixels */

  /* Made when first needed, and dropped when the font, scale or theme changes. */
  double scale;
  ZoeStyle *style;
  ZoePainter *painter;

  GdkTexture *picture;          /* NULL when out of date */
  cairo_surface_t *surfaces[2]; /* one for the picture on screen, and one for the next */

  gboolean has_pointer;
  graphene_point_t pointer; /* in device pixels */

  struct {
    ZoeDragKind kind;
    gboolean was_following;
    ZoeSpan span;  /* the view's, when the drag or pinch began */
    double scroll; /* likewise */
    ZoeSpan band;  /* the times dragged over */
  } drag;
};

void zoe_timeline_snapshot_overlay (ZoeTimeline *self, const ZoeScene *scene, GtkSnapshot *snapshot);

void zoe_timeline_init_pointer (ZoeTimeline *self);
gboolean zoe_timeline_cancel_drag (ZoeTimeline *self);
void zoe_timeline_zoom_at_pointer (ZoeTimeline *self, ZoeSpan from, double factor);

void zoe_timeline_class_init_keys (GtkWidgetClass *widget_class);
void zoe_timeline_init_keys (ZoeTimeline *self);
