/* The actions that choose or use the selection, and what the timeline does when it changes. */
#include "ui/settings.h"
#include "ui/timeline/describe.h"
#include "ui/timeline/editor.h"
#include "ui/timeline/timeline-private.h"

#include <glib/gi18n.h>

void
zoe_timeline_announce (ZoeTimeline *self, const char *text)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

ZoeSpan
zoe_timeline_get_subject (ZoeTimeline *self)
{
  const ZoePick *pick = zoe_view_get_selection (self->view);
  const ZoeFrame *frame = zoe_timeline_get_scene (self).chosen_frame;
  ZoeSpan shown = zoe_view_get_span (self->view);

  if (pick)
    return zoe_pick_get_span (pick);
  return frame && frame->start >= shown.start && frame->end <= shown.end
             ? (ZoeSpan){ frame->start, frame->end }
             : shown;
}

static void
expand_process (ZoeTimeline *self, const ZoeTrack *track)
{
  for (const ZoeBand *band = self->layout->bands; track && band < self->layout->bands + self->layout->n_bands;
       band++)
    if (band->kind == ZOE_BAND_PROCESS && band->index == track->process &&
        band->placement.flags & ZOE_BAND_COLLAPSED) {
      zoe_timeline_set_band (self, band);
      zoe_timeline_toggle_band (self, ZOE_BAND_COLLAPSED);
      return;
    }
}

/* A collapsed track or process opens to show it. */
static void
scroll_to_pick (ZoeTimeline *self, const ZoePick *pick)
{
  ZoeScene scene = zoe_timeline_get_scene (self);
  ZoeBox box;

  if (!zoe_layout_find_pick (scene.layout, pick)) {
    expand_process (self, zoe_pick_get_track (pick, scene.capture));
    scene = zoe_timeline_get_scene (self);
  }
  zoe_timeline_set_band (self, zoe_layout_find_pick (scene.layout, pick));
  if (self->band && !zoe_scene_locate (&scene, pick, &box) &&
      self->band->placement.flags & ZOE_BAND_COLLAPSED) {
    zoe_timeline_toggle_band (self, ZOE_BAND_COLLAPSED);
    scene = zoe_timeline_get_scene (self);
  }
  if (self->band && zoe_scene_locate (&scene, pick, &box))
    zoe_timeline_scroll_to (self, self->band, box);
}

void
zoe_timeline_follow_selection (ZoeTimeline *self)
{
  const ZoePick *pick = zoe_view_get_selection (self->view);
  g_autofree char *summary = pick ? zoe_summarize_pick (zoe_view_get_capture (self->view), pick) : NULL;

  /* One that is still running changes with each snapshot, and must not pull the tracks back each time. */
  if (pick &&
      !(pick->found.zone.flags & ZOE_ZONE_UNFINISHED && zoe_matches_compare (pick, &self->followed) == 0))
    scroll_to_pick (self, pick);
  self->followed = pick ? *pick : zoe_matches_before (0, ZOE_ANY_TRACK);
  zoe_timeline_announce (self, summary ? summary : "");
  zoe_timeline_repaint (self);
}

void
zoe_timeline_follow_frame (ZoeTimeline *self)
{
  gsize frame;
  if (zoe_view_get_frame (self->view, &frame)) {
    g_autofree char *summary =
        zoe_summarize_frame (zoe_view_get_capture (self->view), frame, zoe_view_get_budget (self->view));
    zoe_timeline_announce (self, summary);
  }
  zoe_timeline_repaint (self);
}

gboolean
zoe_timeline_select_in_row (ZoeTimeline *self, const ZoeBand *band, guint row)
{
  ZoeScene scene = zoe_timeline_get_scene (self);
  ZoeSpan subject = zoe_timeline_get_subject (self);
  ZoeSpan near = { MAX (subject.start, scene.span.start), MIN (subject.end, scene.span.end) };
  ZoePick pick;

  if (!(near.start <= near.end && zoe_scene_pick_in_row (&scene, band, row, near, &pick)) &&
      !zoe_scene_pick_in_row (&scene, band, row, scene.span, &pick))
    return FALSE;
  zoe_view_set_selection (self->view, &pick);
  return TRUE;
}

/* Gives the keyboard somewhere to start: the longest outermost zone of the first track in sight. */
static void
select_something (ZoeTimeline *self)
{
  ZoeScene scene = zoe_timeline_get_scene (self);
  const ZoeBand *end = scene.layout->bands + scene.layout->n_bands;

  for (const ZoeBand *band = self->band ? self->band : zoe_scene_find_band (&scene, scene.style->tracks_top);
       band && band < end && zoe_scene_get_band_box (&scene, band).top < scene.height; band++)
    if (band->kind == ZOE_BAND_TRACK && zoe_timeline_select_in_row (self, band, 0))
      return;
}

static void
select_relative (GtkWidget *widget, const char *action, GVariant *relative)
{
  ZoeTimeline *self = ZOE_TIMELINE (widget);
  if (zoe_view_get_selection (self->view))
    zoe_view_select_relative (self->view, g_variant_get_int32 (relative));
  else
    select_something (self);
}

/* This is how the keyboard reaches extra lanes, markers and messages. */
static void
step_row (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ZoeTimeline *self = ZOE_TIMELINE (widget);
  const ZoePick *pick = zoe_view_get_selection (self->view);
  const ZoeBand *band = pick ? zoe_layout_find_pick (zoe_timeline_get_scene (self).layout, pick) : NULL;
  int direction = g_variant_get_int32 (parameter);

  if (band && band->kind == ZOE_BAND_TRACK)
    for (guint row = zoe_band_get_row (band, pick->found.row) + direction; row < band->n_rows;
         row += direction)
      if (zoe_timeline_select_in_row (self, band, row))
        return;
  gtk_widget_activate_action (widget, "timeline.step-track", "i", direction);
}

static void
step_frame (GtkWidget *widget, const char *action, GVariant *direction)
{
  if (!zoe_view_step_frame (ZOE_TIMELINE (widget)->view, g_variant_get_int32 (direction),
                            g_str_has_suffix (action, "slow-frame")))
    gtk_widget_error_bell (widget);
}

static void
select_range (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ZoeSpan span = zoe_timeline_get_subject (ZOE_TIMELINE (widget));
  if (span.start < span.end)
    zoe_view_set_range (ZOE_TIMELINE (widget)->view, &span);
}

static const ZoeSiteInfo *
find_selected_site (ZoeView *view)
{
  const ZoePick *pick = zoe_view_get_selection (view);
  return pick && pick->kind == ZOE_PICK_EVENT ? &zoe_view_get_capture (view)->sites[pick->found.zone.site]
                                              : NULL;
}

static void
highlight (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ZoeView *view = ZOE_TIMELINE (widget)->view;
  const ZoeSiteInfo *site = find_selected_site (view);
  zoe_view_set_highlight (
      view, site && g_strcmp0 (site->name, zoe_view_get_highlight (view)) != 0 ? site->name : NULL);
}

static void
open_source (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const ZoeSiteInfo *site = find_selected_site (ZOE_TIMELINE (widget)->view);
  if (zoe_is_sandboxed ())
    gtk_widget_error_bell (widget);
  else if (site && site->file)
    zoe_editor_open (widget, site);
  else
    gtk_widget_activate_action (widget, "win.toast", "s", _ ("Select a zone that has a source location"));
}

void
zoe_timeline_class_init_selection (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "timeline.select", "i", select_relative);
  gtk_widget_class_install_action (widget_class, "timeline.step-row", "i", step_row);
  gtk_widget_class_install_action (widget_class, "timeline.step-frame", "i", step_frame);
  gtk_widget_class_install_action (widget_class, "timeline.step-slow-frame", "i", step_frame);
  gtk_widget_class_install_action (widget_class, "timeline.select-range", NULL, select_range);
  gtk_widget_class_install_action (widget_class, "timeline.highlight", NULL, highlight);
  gtk_widget_class_install_action (widget_class, "timeline.open-source", NULL, open_source);
}
