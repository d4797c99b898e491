/* Shared by the files of the timeline. timeline.c is the widget, timeline-picture.c keeps its picture, and
 * timeline-overlay.c draws over that. The rest handle input. */
#pragma once

#include "render/painter.h"
#include "ui/timeline/search.h"
#include "ui/timeline/timeline.h"

typedef enum {
  ZOE_DRAG_NONE,
  ZOE_DRAG_PRESSED, /* a click, unless it moves */
  ZOE_DRAG_ZOOM,
  ZOE_DRAG_RANGE,
  ZOE_DRAG_FRAMES, /* along the frame bars */
  ZOE_DRAG_BAND,   /* to another place */
  ZOE_DRAG_PAN,
} ZoeDragKind;

struct _ZoeTimeline {
  GtkWidget parent_instance;

  ZoeView *view;
  GtkWidget *scrollbar;
  GtkAdjustment *scroll; /* in device pixels */

  ZoeSearch *search;
  GtkWidget *menu_button;
  GtkWidget *menu; /* these two are NULL until first shown */
  GtkWidget *note_editor;
  ZoeSpan noted; /* what the editor is for */
  int search_height;
  gboolean shows_flows;
  gboolean colors_by_category;

  char *program; /* these two are NULL until the capture has a process */
  ZoeArrangement *arrangement;
  ZoeCapture *laid_out;
  ZoeLayout *layout;
  const ZoeBand *band; /* the one that keys act on, or NULL. zoe_timeline_get_scene() brings it up to date */
  guint64 band_identity;
  ZoePick followed; /* the selection, as last scrolled to */

  /* Made when first needed, and dropped when the font, scale or theme changes. */
  double scale;
  ZoeStyle *style;
  ZoePainter *painter;

  GskRenderNode *picture;       /* NULL when out of date */
  cairo_surface_t *surfaces[2]; /* one for the picture on screen, and one for the next */

  ZoeSpan last_span;
  gint64 disturbed_at; /* when something but new data last asked for a repaint */

  gboolean has_pointer;
  graphene_point_t pointer; /* in device pixels */

  struct {
    ZoeDragKind kind;
    guint button;
    gboolean was_following;
    ZoeSpan span;  /* the view's, when the drag or pinch began */
    double scroll; /* likewise */
    ZoeSpan band;  /* the times dragged over */
  } drag;
};

void zoe_timeline_repaint (ZoeTimeline *self);
void zoe_timeline_restyle (ZoeTimeline *self);
void zoe_timeline_configure_scroll (ZoeTimeline *self);
void zoe_timeline_snapshot_picture (ZoeTimeline *self, const ZoeScene *scene, GtkSnapshot *snapshot);
void zoe_timeline_snapshot_overlay (ZoeTimeline *self, const ZoeScene *scene, GtkSnapshot *snapshot);

void zoe_timeline_class_init_bands (GtkWidgetClass *widget_class);
void zoe_timeline_ensure_layout (ZoeTimeline *self);
void zoe_timeline_drop_layout (ZoeTimeline *self);
void zoe_timeline_set_band (ZoeTimeline *self, const ZoeBand *band);
void zoe_timeline_scroll_to (ZoeTimeline *self, const ZoeBand *band, ZoeBox box);

/* These two act on the current band, and replace the layout. */
void zoe_timeline_toggle_band (ZoeTimeline *self, ZoeBandFlags flag);
void zoe_timeline_move_band (ZoeTimeline *self, const ZoeBand *to);

void zoe_timeline_class_init_selection (GtkWidgetClass *widget_class);
void zoe_timeline_follow_selection (ZoeTimeline *self);
void zoe_timeline_follow_frame (ZoeTimeline *self);
gboolean zoe_timeline_select_in_row (ZoeTimeline *self, const ZoeBand *band, guint row);
void zoe_timeline_announce (ZoeTimeline *self, const char *text); /* to a screen reader */

/* The selection's span, or else the selected frame's if it is in view, or else the view's. */
ZoeSpan zoe_timeline_get_subject (ZoeTimeline *self);

void zoe_timeline_class_init_menu (GtkWidgetClass *widget_class);
void zoe_timeline_show_menu (ZoeTimeline *self, double x, double y);

void zoe_timeline_init_tooltips (ZoeTimeline *self);

void zoe_timeline_init_pointer (ZoeTimeline *self);
gboolean zoe_timeline_cancel_drag (ZoeTimeline *self);
void zoe_timeline_zoom_at_pointer (ZoeTimeline *self, ZoeSpan from, double factor);

void zoe_timeline_class_init_keys (GtkWidgetClass *widget_class);
void zoe_timeline_init_keys (ZoeTimeline *self);
