/* The mouse, the touchpad and touch. */
#include "ui/timeline/timeline-private.h"

#include <math.h>

#define DRAG_THRESHOLD 5    /* pixels */
#define PIXELS_PER_NOTCH 60 /* of a wheel */
#define ZOOM_PER_NOTCH 1.3

static void
track_pointer (ZoeTimeline *self, double x, double y)
{
  self->has_pointer = TRUE;
  self->pointer = GRAPHENE_POINT_INIT ((float) (x * self->scale), (float) (y * self->scale));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_leave (ZoeTimeline *self)
{
  self->has_pointer = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
zoe_timeline_zoom_at_pointer (ZoeTimeline *self, ZoeSpan from, double factor)
{
  ZoeScene scene = zoe_timeline_get_scene (self);
  ZoeViewport view = zoe_scene_get_viewport (&scene);
  double anchor = self->has_pointer ? ((double) self->pointer.x - view.left) / view.width : 0.5;
  zoe_view_move (self->view, zoe_span_zoom (from, factor, CLAMP (anchor, 0, 1)));
}

static void
pan_by_pixels (ZoeTimeline *self, ZoeSpan from, double pixels)
{
  ZoeScene scene = zoe_timeline_get_scene (self);
  zoe_view_move (self->view,
                 zoe_span_pan (from, pixels * self->scale / zoe_scene_get_viewport (&scene).width));
}

/* The band under the pointer becomes the current one. Returns whether something is selected there. */
static gboolean
select_at_pointer (ZoeTimeline *self)
{
  ZoeScene scene = zoe_timeline_get_scene (self);
  ZoePick pick;
  gboolean has_pick = zoe_scene_pick (&scene, (int) self->pointer.x, (int) self->pointer.y, &pick);

  zoe_timeline_set_band (self, zoe_scene_find_band (&scene, (int) self->pointer.y));
  zoe_view_set_selection (self->view, has_pick ? &pick : NULL);
  return has_pick;
}

static void
click (ZoeTimeline *self)
{
  ZoeScene scene = zoe_timeline_get_scene (self);
  int x = (int) self->pointer.x, y = (int) self->pointer.y;
  gsize frame;

  if (zoe_painter_pick_frame (self->painter, &scene, x, y, &frame)) {
    zoe_view_go_to_frame (self->view, frame);
    return;
  }
  if (select_at_pointer (self))
    return;

  if (self->band && (x < scene.style->name_left || self->band->kind == ZOE_BAND_PROCESS))
    zoe_timeline_toggle_band (self, ZOE_BAND_COLLAPSED);
  else if (x < scene.style->gutter_width && y >= scene.style->ruler_top && y < scene.style->tracks_top &&
           scene.layout->n_hidden)
    gtk_widget_activate_action (GTK_WIDGET (self), "timeline.show-hidden", NULL);
  zoe_view_set_following (self->view, self->drag.was_following);
}

static void
on_pressed (ZoeTimeline *self, int presses, double x, double y)
{
  ZoeScene scene = zoe_timeline_get_scene (self);
  const ZoePick *pick = zoe_view_get_selection (self->view);
  if (presses != 2 || self->drag.kind != ZOE_DRAG_PRESSED || y * self->scale < scene.style->tracks_top)
    return;

  /* The first click has selected the zone or the band. */
  if (pick) {
    self->drag.kind = ZOE_DRAG_NONE;
    gtk_widget_activate_action (GTK_WIDGET (self),
                                pick->kind == ZOE_PICK_NOTE ? "timeline.note" : "timeline.fit", NULL);
  } else if (self->band && self->band->kind != ZOE_BAND_PROCESS &&
             x * self->scale >= scene.style->name_left && x * self->scale < scene.style->gutter_width) {
    zoe_timeline_toggle_band (self, ZOE_BAND_COLLAPSED);
  }
}

static void
on_drag_begin (ZoeTimeline *self, double x, double y, GtkGestureSingle *gesture)
{
  if (gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT) != GTK_WIDGET (self))
    return;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  track_pointer (self, x, y);
  self->drag.was_following = zoe_view_is_following (self->view);
  self->drag.span = zoe_view_get_span (self->view);
  self->drag.scroll = gtk_adjustment_get_value (self->scroll);
  self->drag.kind = ZOE_DRAG_PRESSED;
  self->drag.button = gtk_gesture_single_get_current_button (gesture);
  if (self->drag.button != GDK_BUTTON_PRIMARY) {
    self->drag.kind = ZOE_DRAG_PAN;
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grabbing");
  }

  /* What is under the pointer must stay there until the button comes up. */
  zoe_view_set_following (self->view, FALSE);
}

static ZoeDragKind
choose_drag (ZoeTimeline *self, GtkGestureDrag *gesture, double start_y)
{
  if (start_y * self->scale < self->style->ruler_top)
    return ZOE_DRAG_FRAMES;
  GdkModifierType modifiers = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  return modifiers & GDK_SHIFT_MASK ? ZOE_DRAG_RANGE : ZOE_DRAG_ZOOM;
}

static void
on_drag_update (ZoeTimeline *self, double dx, double dy, GtkGestureDrag *gesture)
{
  ZoeScene scene = zoe_timeline_get_scene (self);
  ZoeViewport view = zoe_scene_get_viewport (&scene);
  double x, y;
  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  double left = CLAMP (MIN (x, x + dx) * self->scale, view.left, scene.width);
  double right = CLAMP (MAX (x, x + dx) * self->scale, view.left, scene.width);

  if (self->drag.kind == ZOE_DRAG_PRESSED && x * self->scale < view.left &&
      fabs (dy) >= MAX (DRAG_THRESHOLD, fabs (dx))) {
    zoe_timeline_set_band (self, zoe_scene_find_band (&scene, (int) (y * self->scale)));
    self->drag.kind = ZOE_DRAG_BAND;
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grabbing");
  } else if (self->drag.kind == ZOE_DRAG_PRESSED && fabs (dx) >= DRAG_THRESHOLD && left < right) {
    self->drag.kind = choose_drag (self, gesture, y);
  }

  gsize frame;
  if (self->drag.kind == ZOE_DRAG_PAN) {
    pan_by_pixels (self, self->drag.span, -dx);
    gtk_adjustment_set_value (self->scroll, self->drag.scroll - dy * self->scale);
  } else if (self->drag.kind == ZOE_DRAG_FRAMES) {
    if (zoe_painter_pick_frame (self->painter, &scene, (int) ((x + dx) * self->scale), 0, &frame))
      zoe_view_move (self->view,
                     (ZoeSpan){ scene.capture->frames[frame].start, scene.capture->frames[frame].end });
  } else {
    self->drag.band = (ZoeSpan){ zoe_viewport_time (&view, left), zoe_viewport_time (&view, right) };
    gtk_widget_queue_draw (GTK_WIDGET (self));
  }
}

static ZoeDragKind
stop_drag (ZoeTimeline *self)
{
  ZoeDragKind kind = self->drag.kind;
  self->drag.kind = ZOE_DRAG_NONE;
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return kind;
}

static void
on_drag_end (ZoeTimeline *self, double dx, double dy)
{
  ZoeDragKind kind = stop_drag (self);
  ZoeScene scene = zoe_timeline_get_scene (self);
  const ZoeBand *band = zoe_scene_find_band (&scene, (int) self->pointer.y);

  if (kind == ZOE_DRAG_PAN && self->drag.button == GDK_BUTTON_SECONDARY && hypot (dx, dy) < DRAG_THRESHOLD) {
    if (!select_at_pointer (self))
      zoe_view_set_following (self->view, self->drag.was_following);
    zoe_timeline_show_menu (self, self->pointer.x, self->pointer.y);
  }
  if (kind == ZOE_DRAG_BAND && band)
    zoe_timeline_move_band (self, band);
  if (kind == ZOE_DRAG_PRESSED)
    click (self);
  else if (kind == ZOE_DRAG_ZOOM && fabs (dx) >= DRAG_THRESHOLD)
    zoe_view_jump (self->view, self->drag.band);
  else if (kind == ZOE_DRAG_RANGE)
    zoe_view_set_range (self->view, &self->drag.band);
}

gboolean
zoe_timeline_cancel_drag (ZoeTimeline *self)
{
  if (stop_drag (self) == ZOE_DRAG_NONE)
    return FALSE;
  zoe_view_move (self->view, self->drag.span);
  zoe_view_set_following (self->view, self->drag.was_following);
  return TRUE;
}

static gboolean
on_scroll (ZoeTimeline *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  double pixels =
      gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? PIXELS_PER_NOTCH : 1;
  ZoeSpan span = zoe_view_get_span (self->view);
  gboolean can_scroll = gtk_widget_get_child_visible (self->scrollbar);

  if (modifiers & GDK_CONTROL_MASK)
    zoe_timeline_zoom_at_pointer (self, span, pow (ZOOM_PER_NOTCH, dy * pixels / PIXELS_PER_NOTCH));
  else if (fabs (dx) > fabs (dy))
    pan_by_pixels (self, span, dx * pixels);
  else if (modifiers & GDK_SHIFT_MASK || !can_scroll)
    pan_by_pixels (self, span, dy * pixels);
  else
    gtk_adjustment_set_value (self->scroll,
                              gtk_adjustment_get_value (self->scroll) + dy * pixels * self->scale);
  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (ZoeTimeline *self, GdkEventSequence *sequence, GtkGesture *gesture)
{
  double x, y;
  stop_drag (self);
  self->drag.span = zoe_view_get_span (self->view);
  if (gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    track_pointer (self, x, y);
}

static void
on_pinch (ZoeTimeline *self, double scale)
{
  if (scale > 0)
    zoe_timeline_zoom_at_pointer (self, self->drag.span, 1 / scale);
}

static gpointer
add_controller (ZoeTimeline *self, gpointer controller)
{
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  return controller;
}

void
zoe_timeline_init_pointer (ZoeTimeline *self)
{
  gpointer motion = add_controller (self, gtk_event_controller_motion_new ());
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (track_pointer), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (track_pointer), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);

  /* The controller added last runs first, and a double click must be able to undo the drag's start. */
  gpointer clicks = add_controller (self, gtk_gesture_click_new ());
  g_signal_connect_swapped (clicks, "pressed", G_CALLBACK (on_pressed), self);

  gpointer drag = add_controller (self, gtk_gesture_drag_new ());
  gtk_gesture_single_set_button (drag, 0);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (zoe_timeline_cancel_drag), self);

  gpointer scroll =
      add_controller (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES));
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);

  gpointer pinch = add_controller (self, gtk_gesture_zoom_new ());
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
}
