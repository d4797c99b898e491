/* The timeline's menu, and the popover in which a note is written. */
#include "ui/settings.h"
#include "ui/timeline/describe.h"
#include "ui/timeline/timeline-private.h"
#include "wire/chunk.h"

#include <glib/gi18n.h>

#define MOST_NOTE_CHARACTERS (ZOE_MAX_TEXT / 4)
#define MOST_HEADING_CHARACTERS 30

/* Each is kept until the next, since a menu's action runs after it has closed. */
static void
pop_up (ZoeTimeline *self, GtkWidget **slot, GtkWidget *popover, double x, double y)
{
  g_clear_pointer (slot, gtk_widget_unparent);
  *slot = popover;
  gtk_widget_set_parent (popover, GTK_WIDGET (self));
  gtk_popover_set_pointing_to (GTK_POPOVER (popover),
                               &(GdkRectangle){ (int) (x / self->scale), (int) (y / self->scale), 1, 1 });
  g_signal_connect_swapped (popover, "closed", G_CALLBACK (gtk_widget_grab_focus), self);
  gtk_popover_popup (GTK_POPOVER (popover));
}

/* A selected note comes first, so that it can be edited while there is a range. */
static gboolean
choose_noted_span (ZoeTimeline *self, ZoeSpan *span)
{
  const ZoePick *pick = zoe_view_get_selection (self->view);
  const ZoeSpan *range = zoe_view_get_range (self->view);

  if (range && !(pick && pick->kind == ZOE_PICK_NOTE)) {
    *span = *range;
    return TRUE;
  }
  *span = zoe_timeline_get_subject (self);
  return pick != NULL;
}

static void
on_note_written (ZoeTimeline *self, GtkEditable *entry)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (entry)));
  gtk_popover_popdown (GTK_POPOVER (self->note_editor));
  g_signal_emit_by_name (self->view, "note-set", &self->noted, text);
  zoe_timeline_repaint (self);
}

static void
edit_note (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ZoeTimeline *self = ZOE_TIMELINE (widget);
  zoe_view_set_following (self->view, FALSE);
  choose_noted_span (self, &self->noted);

  ZoeScene scene = zoe_timeline_get_scene (self);
  ZoeViewport view = zoe_scene_get_viewport (&scene);
  const char *old = zoe_capture_find_note (scene.capture, self->noted);
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "text", old ? old : "", "width-chars", 32, "max-length",
                    MOST_NOTE_CHARACTERS, "placeholder-text",
                    old ? _ ("Press Enter to remove the note") : _ ("Write a note, and press Enter"), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Note"), -1);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (on_note_written), self);
  pop_up (self, &self->note_editor, g_object_new (GTK_TYPE_POPOVER, "child", entry, "has-arrow", FALSE, NULL),
          (zoe_viewport_column (&view, self->noted.start) + zoe_viewport_column (&view, self->noted.end)) /
              2.0,
          scene.style->tracks_top);
}

static GMenu *
add_section (GMenu *menu, const char *heading)
{
  g_autoptr (GMenu) section = g_menu_new ();
  g_menu_append_section (menu, heading, G_MENU_MODEL (section));
  return section;
}

static void
add_item (GMenu *section, const char *label, const char *action, const char *keys)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, action);
  if (keys)
    g_menu_item_set_attribute (item, "accel", "s", keys);
  g_menu_append_item (section, item);
}

static void
add_toggle (GMenu *section, const ZoeBand *band, ZoeBandFlags flag, const char *set, const char *unset,
            const char *keys)
{
  g_autofree char *action = g_strdup_printf ("timeline.toggle-track(%d)", flag);
  if (zoe_band_can_take (band, flag))
    add_item (section, band->placement.flags & flag ? unset : set, action, keys);
}

static void
add_band_items (GMenu *menu, const ZoeBand *band)
{
  g_autofree char *name = zoe_abridge (band->name, MOST_HEADING_CHARACTERS);
  GMenu *section = add_section (menu, name);

  add_toggle (section, band, ZOE_BAND_COLLAPSED, _ ("_Collapse"), _ ("_Expand"), "c");
  add_toggle (section, band, ZOE_BAND_PINNED, _ ("_Pin to Top"), _ ("Un_pin"), "p");
  add_toggle (section, band, ZOE_BAND_HIDDEN, _ ("_Hide"), NULL, "h");
  add_item (section, _ ("Move _Up"), "timeline.move-track(-1)", "<Alt>Up");
  add_item (section, _ ("Move _Down"), "timeline.move-track(1)", "<Alt>Down");
}

/* NULL if frames cannot go by it. */
static const char *
find_frame_marker (const ZoeCapture *capture, const ZoePick *pick)
{
  if (pick->kind == ZOE_PICK_SET_FRAME)
    return capture->frame_sets[pick->track].name;
  return pick->kind == ZOE_PICK_EVENT && pick->found.row.lane <= ZOE_LANE_MARKERS
             ? capture->sites[pick->found.zone.site].name
             : NULL;
}

static void
add_selection_items (ZoeTimeline *self, GMenu *menu, const ZoeCapture *capture)
{
  const ZoePick *pick = zoe_view_get_selection (self->view);
  GMenu *section = add_section (menu, NULL);
  ZoeSpan span;

  if (pick && zoe_pick_is_zone (pick)) {
    add_item (section, _ ("_Zoom to Fit"), "timeline.fit", "f");
    add_item (section, _ ("Highlight This _Name"), "timeline.highlight", "m");
  }
  if (pick && find_frame_marker (capture, pick)) {
    g_autoptr (GMenuItem) item = g_menu_item_new (_ ("Use as _Frames"), NULL);
    g_menu_item_set_action_and_target (item, "win.reframe", "s", find_frame_marker (capture, pick));
    g_menu_append_item (section, item);
  }
  if (pick && capture->sites[pick->found.zone.site].file && !zoe_is_sandboxed ())
    add_item (section, _ ("_Open Source"), "timeline.open-source", "e");
  add_item (section, _ ("Select as _Range"), "timeline.select-range", "r");
  add_item (section,
            choose_noted_span (self, &span) && zoe_capture_find_note (capture, span) ? _ ("Edit No_te…")
                                                                                     : _ ("Add No_te…"),
            "timeline.note", "n");
}

void
zoe_timeline_show_menu (ZoeTimeline *self, double x, double y)
{
  ZoeScene scene = zoe_timeline_get_scene (self);
  g_autoptr (GMenu) menu = g_menu_new ();

  if (x >= scene.style->gutter_width)
    add_selection_items (self, menu, scene.capture);
  if (self->band && y >= scene.style->tracks_top)
    add_band_items (menu, self->band);

  GMenu *section = add_section (menu, NULL);
  if (scene.layout->n_hidden > 0)
    add_item (section, _ ("_Show Hidden Tracks"), "timeline.show-hidden", "<Shift>h");
  add_item (section, _ ("Reset Trac_ks"), "timeline.reset-tracks", NULL);
  add_item (section, _ ("Flow _Arrows"), "timeline.shows-flows", NULL);
  add_item (section, _ ("Color by Cate_gory"), "timeline.colors-by-category", NULL);

  GtkWidget *popover = gtk_popover_menu_new_from_model (G_MENU_MODEL (menu));
  g_object_set (popover, "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
  pop_up (self, &self->menu, popover, x, y);
}

static void
show_menu (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ZoeTimeline *self = ZOE_TIMELINE (widget);
  ZoeScene scene = zoe_timeline_get_scene (self);
  int y = self->band ? zoe_scene_get_row_top (&scene, self->band, 1) : 0;

  zoe_timeline_show_menu (self, scene.style->gutter_width, CLAMP (y, scene.style->tracks_top, scene.height));
}

void
zoe_timeline_class_init_menu (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "timeline.menu", NULL, show_menu);
  gtk_widget_class_install_action (widget_class, "timeline.note", NULL, edit_note);
}
