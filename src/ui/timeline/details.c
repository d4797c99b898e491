#include "ui/timeline/details.h"

#include "render/frames.h"
#include "ui/timeline/describe.h"
#include "ui/timeline/source.h"

#include <glib/gi18n.h>

#define CAPTION_CHARACTERS 12
#define LINES_A_FRAME 6 /* a label that wraps is slow to lay out */
#define SHORT_TITLE 16  /* characters: a longer one is not set large */

struct _ZoeDetails {
  AdwBin parent_instance;

  ZoeView *view;
  GtkScrolledWindow *scroller;
  GtkLabel *rank; /* in the scroller, or NULL */
  GtkGrid *grid;  /* these two while lines are being added */
  guint n_added;
  guint adding; /* a tick callback */
};

G_DEFINE_FINAL_TYPE (ZoeDetails, zoe_details, ADW_TYPE_BIN)

static GtkWidget *
make_label (const char *text, const char *style_class)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "yalign", 0.0, "wrap", TRUE, "wrap-mode",
                    PANGO_WRAP_WORD_CHAR, "max-width-chars", CAPTION_CHARACTERS, NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  gtk_label_set_attributes (GTK_LABEL (label), attributes);
  gtk_widget_add_css_class (label, style_class);
  return label;
}

/* A link's address is the index of its line. */
static gboolean
on_link (ZoeDetails *self, const char *address)
{
  const ZoeStudy *study = zoe_view_get_study (self->view);
  if (!study)
    return TRUE;

  ZoeLine line = g_array_index (study->lines, ZoeLine, g_ascii_strtoull (address, NULL, 10));
  gsize frame;
  if (line.kind == ZOE_LINE_TO_PICK)
    zoe_view_reveal (self->view, &line.target);
  else if (line.kind == ZOE_LINE_TO_SOURCE)
    zoe_editor_open (GTK_WIDGET (self), &study->capture->sites[study->pick.found.zone.site]);
  else if (zoe_frame_at_time (zoe_view_get_capture (self->view), line.target.found.zone.start, &frame))
    zoe_view_go_to_frame (self->view, frame);
  return TRUE;
}

static void
add_line (ZoeDetails *self, GtkGrid *grid, const ZoeLine *line, int index)
{
  GtkWidget *caption = make_label (line->caption, line->value ? "dim-label" : "heading");
  gtk_grid_attach (grid, caption, 0, index + 1, line->value ? 1 : 2, 1);
  if (!line->value) {
    gtk_widget_set_margin_top (caption, 9);
    return;
  }

  GtkWidget *value = make_label (line->value, "numeric");
  gtk_label_set_width_chars (GTK_LABEL (caption),
                             (int) MIN (g_utf8_strlen (line->caption, -1), CAPTION_CHARACTERS - 2));
  gtk_widget_set_hexpand (value, TRUE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (value), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, line->caption,
                                  -1);
  gtk_grid_attach (grid, value, 1, index + 1, 1, 1);

  if (line->kind == ZOE_LINE_RANK)
    self->rank = GTK_LABEL (value);
  if (line->kind < ZOE_LINE_TO_PICK) {
    gtk_label_set_selectable (GTK_LABEL (value), TRUE);
    return;
  }
  g_autofree char *markup = g_markup_printf_escaped ("<a href=\"%d\">%s</a>", index, line->value);
  gtk_label_set_markup (GTK_LABEL (value), markup);
  g_signal_connect_swapped (value, "activate-link", G_CALLBACK (on_link), self);
}

static void
show_child (ZoeDetails *self, GtkWidget *child)
{
  /* The focus stays in the pane when a link replaces its contents. */
  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self->scroller)) != NULL;
  if (had_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self->scroller));
  gtk_scrolled_window_set_child (self->scroller, child);
}

static void
show_hint (ZoeDetails *self)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                                 "valign", GTK_ALIGN_CENTER, "margin-start", 18, "margin-end", 18, NULL);
  GtkWidget *labels[] = {
    make_label (_ ("No Zone Selected"), "heading"),
    make_label (
        _ ("Click a zone to see its details. Drag to zoom, or Shift+drag to choose the frames to report on."),
        "body"),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++) {
    g_object_set (labels[i], "xalign", 0.5, "justify", GTK_JUSTIFY_CENTER, NULL);
    gtk_box_append (GTK_BOX (box), labels[i]);
  }
  gtk_widget_add_css_class (box, "dim-label");
  self->rank = NULL;
  show_child (self, box);
}

static void
on_selection_changed (ZoeDetails *self)
{
  if (self->adding)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->adding);
  self->adding = 0;
  if (!zoe_view_get_selection (self->view))
    show_hint (self);
}

static gboolean
add_lines (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  ZoeDetails *self = ZOE_DETAILS (widget);
  const ZoeStudy *study = zoe_view_get_study (self->view);
  const GArray *lines = study->lines;

  /* A zone that still runs is studied again and again, and its last lines would blink. */
  guint step = study->pick.found.zone.flags & ZOE_ZONE_UNFINISHED ? lines->len : LINES_A_FRAME;

  for (guint end = MIN (self->n_added + step, lines->len); self->n_added < end; self->n_added++)
    add_line (self, self->grid, &g_array_index (lines, ZoeLine, self->n_added), (int) self->n_added);
  if (self->n_added < lines->len)
    return G_SOURCE_CONTINUE;
  self->adding = 0;
  return G_SOURCE_REMOVE;
}

static void
on_studied (ZoeDetails *self)
{
  const ZoeStudy *study = zoe_view_get_study (self->view);
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
  GtkWidget *title =
      make_label (study->title, g_utf8_strlen (study->title, -1) > SHORT_TITLE ? "heading" : "title-4");

  g_object_set (title, "selectable", TRUE, "margin-bottom", 6, NULL);
  gtk_grid_attach (grid, title, 0, 0, 2, 1);
  self->rank = NULL;
  self->grid = grid;
  self->n_added = 0;
  self->adding = gtk_widget_add_tick_callback (GTK_WIDGET (self), add_lines, NULL, NULL);
  show_child (self, GTK_WIDGET (grid));
}

static void
on_ranked (ZoeDetails *self)
{
  if (self->rank)
    gtk_label_set_text (self->rank,
                        zoe_study_find_line (zoe_view_get_study (self->view), ZOE_LINE_RANK)->value);
}

void
zoe_details_set_view (ZoeDetails *self, ZoeView *view)
{
  self->view = g_object_ref (view);
  g_signal_connect_object (view, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "studied", G_CALLBACK (on_studied), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "ranked", G_CALLBACK (on_ranked), self, G_CONNECT_SWAPPED);
}

static void
zoe_details_dispose (GObject *object)
{
  ZoeDetails *self = ZOE_DETAILS (object);
  if (self->view)
    g_signal_handlers_disconnect_by_data (self->view, self);
  g_clear_object (&self->view);
  G_OBJECT_CLASS (zoe_details_parent_class)->dispose (object);
}

static void
zoe_details_class_init (ZoeDetailsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = zoe_details_dispose;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "details");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
zoe_details_init (ZoeDetails *self)
{
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->scroller));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Details"), -1);
  show_hint (self);
}
