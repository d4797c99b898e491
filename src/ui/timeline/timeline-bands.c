/* Collapsing, hiding, pinning and moving bands, and remembering that for each program. */
#include "ui/settings.h"
#include "ui/timeline/describe.h"
#include "ui/timeline/timeline-private.h"

#define SETTING "track-layouts"
#define MOST_PROGRAMS 50

static void
load_arrangement (ZoeTimeline *self, const ZoeCapture *capture)
{
  g_autoptr (GVariant) programs = g_settings_get_value (zoe_settings_get (), SETTING);

  self->program = g_strdup (capture->processes[0].name);
  for (gsize i = 0; !self->arrangement && i < g_variant_n_children (programs); i++) {
    const char *name;
    g_autoptr (GVariant) saved = NULL;
    g_variant_get_child (programs, i, "(&s@a(tuu))", &name, &saved);
    if (g_str_equal (name, self->program))
      self->arrangement = zoe_arrangement_new (saved);
  }
  if (!self->arrangement)
    self->arrangement = zoe_arrangement_new (NULL);
}

/* The latest program goes first, and the oldest is forgotten. */
static void
save_arrangement (ZoeTimeline *self)
{
  g_autoptr (GVariant) programs = g_settings_get_value (zoe_settings_get (), SETTING);
  GVariantBuilder kept = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(sa(tuu))"));

  g_variant_builder_add (&kept, "(s@a(tuu))", self->program, zoe_arrangement_save (self->arrangement));
  for (gsize i = 0; i < MIN (g_variant_n_children (programs), MOST_PROGRAMS - 1); i++) {
    g_autoptr (GVariant) program = g_variant_get_child_value (programs, i);
    const char *name;
    g_variant_get_child (program, 0, "&s", &name);
    if (!g_str_equal (name, self->program))
      g_variant_builder_add_value (&kept, program);
  }
  g_settings_set_value (zoe_settings_get (), SETTING, g_variant_builder_end (&kept));

  zoe_timeline_drop_layout (self);
}

void
zoe_timeline_drop_layout (ZoeTimeline *self)
{
  self->band = NULL;
  g_clear_pointer (&self->layout, zoe_layout_free);
  g_clear_pointer (&self->laid_out, zoe_capture_unref);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  zoe_timeline_repaint (self);
}

void
zoe_timeline_ensure_layout (ZoeTimeline *self)
{
  ZoeCapture *capture = zoe_view_get_capture (self->view);
  if (capture == self->laid_out)
    return;

  if (!self->arrangement && capture->n_processes > 0)
    load_arrangement (self, capture);
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  g_clear_pointer (&self->layout, zoe_layout_free);
  g_clear_pointer (&self->laid_out, zoe_capture_unref);
  self->laid_out = zoe_capture_ref (capture);
  self->layout = zoe_layout_new (capture, self->style, self->arrangement);
  self->band = zoe_layout_find_identity (self->layout, self->band_identity);
}

void
zoe_timeline_set_band (ZoeTimeline *self, const ZoeBand *band)
{
  self->band = band;
  self->band_identity = band ? band->placement.identity : 0;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
zoe_timeline_scroll_to (ZoeTimeline *self, const ZoeBand *band, ZoeBox box)
{
  ZoeScene scene = zoe_timeline_get_scene (self);
  int above = box.top - scene.style->padding - zoe_scene_get_scrolling_top (&scene);
  int below = box.bottom + scene.style->padding - scene.height;

  if (zoe_scene_holds_still (&scene, band))
    return;

  /* What is far away comes in with some of its surroundings. */
  int room = above - below;
  if (room > 0 && MAX (-above, below) > 4 * scene.style->row_height)
    above = below = above - room / 3;
  zoe_timeline_configure_scroll (self);
  gtk_adjustment_set_value (self->scroll, scene.scroll + (above < 0 ? above : CLAMP (below, 0, above)));
}

static void
show_band (ZoeTimeline *self)
{
  ZoeScene scene = zoe_timeline_get_scene (self);
  if (!self->band)
    return;

  g_autofree char *summary = zoe_summarize_band (scene.capture, self->band);
  zoe_timeline_announce (self, summary);
  zoe_timeline_scroll_to (self, self->band, zoe_scene_get_band_box (&scene, self->band));
}

void
zoe_timeline_toggle_band (ZoeTimeline *self, ZoeBandFlags flag)
{
  zoe_timeline_get_scene (self);
  const ZoeBand *band = self->band;
  if (!band || !self->arrangement || !zoe_band_can_take (band, flag))
    return;

  ZoePlacement placement = band->placement;
  placement.flags ^= flag;
  if (flag == ZOE_BAND_PINNED)
    placement.rank = ZOE_UNRANKED;
  zoe_arrangement_set (self->arrangement, placement);
  save_arrangement (self);
  show_band (self);
}

void
zoe_timeline_move_band (ZoeTimeline *self, const ZoeBand *to)
{
  if (!self->band || !self->arrangement || to == self->band || !zoe_bands_are_siblings (self->band, to))
    return;

  zoe_layout_move (self->layout, self->band, to, self->arrangement);
  save_arrangement (self);
  show_band (self);
}

static void
toggle (GtkWidget *widget, const char *action, GVariant *flag)
{
  zoe_timeline_toggle_band (ZOE_TIMELINE (widget), g_variant_get_int32 (flag));
}

static void
move (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ZoeTimeline *self = ZOE_TIMELINE (widget);
  const ZoeLayout *layout = zoe_timeline_get_scene (self).layout;
  int direction = g_variant_get_int32 (parameter);
  if (!self->band)
    return;

  for (gsize i = self->band - layout->bands + direction; i < layout->n_bands; i += direction)
    if (zoe_bands_are_siblings (self->band, &layout->bands[i])) {
      zoe_timeline_move_band (self, &layout->bands[i]);
      return;
    }
}

static void
show_hidden (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ZoeTimeline *self = ZOE_TIMELINE (widget);
  if (self->arrangement) {
    zoe_arrangement_show_all (self->arrangement);
    save_arrangement (self);
  }
}

static void
reset (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ZoeTimeline *self = ZOE_TIMELINE (widget);
  if (self->arrangement) {
    g_hash_table_remove_all (self->arrangement);
    save_arrangement (self);
  }
}

/* It selects what is at the selection's time in the new band, or else anything in view. */
static void
step (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ZoeTimeline *self = ZOE_TIMELINE (widget);
  ZoeScene scene = zoe_timeline_get_scene (self);
  const ZoeBand *band = zoe_scene_find_band (&scene, scene.style->tracks_top);

  if (self->band) {
    gsize next = self->band - scene.layout->bands + g_variant_get_int32 (parameter);
    band = next < scene.layout->n_bands ? &scene.layout->bands[next] : NULL;
  }
  if (band && !zoe_timeline_select_in_row (self, band, 0)) {
    zoe_view_set_selection (self->view, NULL);
    zoe_timeline_set_band (self, band);
    show_band (self);
  }
}

void
zoe_timeline_class_init_bands (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "timeline.toggle-track", "i", toggle);
  gtk_widget_class_install_action (widget_class, "timeline.move-track", "i", move);
  gtk_widget_class_install_action (widget_class, "timeline.step-track", "i", step);
  gtk_widget_class_install_action (widget_class, "timeline.show-hidden", NULL, show_hidden);
  gtk_widget_class_install_action (widget_class, "timeline.reset-tracks", NULL, reset);
}
