#include "ui/timeline/details.h"

#include "render/frames.h"
#include "ui/timeline/describe.h"
#include "ui/timeline/editor.h"

#include <glib/gi18n.h>

#define CAPTION_CHARACTERS 12
#define LINES_A_FRAME 12
#define SHORT_TITLE 16 /* characters: a longer one is not set large */
#define SHORT_TEXT 10  /* bytes: it always fits, and a label that may wrap is slow to lay out */

/* The labels are kept from one selection to the next, when most captions stay as they are. */
struct _ZoeDetails {
  AdwBin parent_instance;

  ZoeView *view;
  GtkScrolledWindow *scroller;
  GtkWidget *hint;
  GtkGrid *grid;
  GtkLabel *title;
  GArray *lines;  /* of Labels */
  GtkLabel *rank; /* one of them, or NULL */
  guint n_shown;
  guint showing; /* a tick callback */
};

typedef struct {
  GtkLabel *caption;
  GtkLabel *value;
} Labels;

G_DEFINE_FINAL_TYPE (ZoeDetails, zoe_details, ADW_TYPE_BIN)

static GtkLabel *
make_label (const char *text, const char *style_class)
{
  GtkLabel *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "yalign", 0.0, "wrap", TRUE, "wrap-mode",
                    PANGO_WRAP_WORD_CHAR, "max-width-chars", CAPTION_CHARACTERS, NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  gtk_label_set_attributes (label, attributes);
  gtk_widget_add_css_class (GTK_WIDGET (label), style_class);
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
allow_for (GtkLabel *label, const char *text, int least_characters)
{
  gboolean wraps = strlen (text) > SHORT_TEXT;

  gtk_label_set_wrap (label, wraps);
  gtk_label_set_width_chars (label, wraps ? least_characters : -1);
  gtk_label_set_max_width_chars (label, wraps ? CAPTION_CHARACTERS : -1);
}

static void
choose_class (gpointer widget, gboolean is_first, const char *first, const char *second)
{
  gtk_widget_remove_css_class (widget, is_first ? second : first);
  gtk_widget_add_css_class (widget, is_first ? first : second);
}

static void
add_labels (ZoeDetails *self)
{
  Labels labels = { make_label ("", "dim-label"), make_label ("", "numeric") };

  g_array_append_val (self->lines, labels);
  gtk_widget_set_hexpand (GTK_WIDGET (labels.value), TRUE);
  gtk_grid_attach (self->grid, GTK_WIDGET (labels.caption), 0, (int) self->lines->len, 1, 1);
  gtk_grid_attach (self->grid, GTK_WIDGET (labels.value), 1, (int) self->lines->len, 1, 1);
  g_signal_connect_swapped (labels.value, "activate-link", G_CALLBACK (on_link), self);
}

static void
show_caption (ZoeDetails *self, GtkLabel *caption, const ZoeLine *line)
{
  GtkLayoutChild *place = gtk_layout_manager_get_layout_child (
      gtk_widget_get_layout_manager (GTK_WIDGET (self->grid)), GTK_WIDGET (caption));

  gtk_label_set_label (caption, line->caption);
  allow_for (caption, line->caption, line->value ? CAPTION_CHARACTERS - 2 : -1);
  choose_class (caption, line->value != NULL, "dim-label", "heading");
  gtk_grid_layout_child_set_column_span (GTK_GRID_LAYOUT_CHILD (place), line->value ? 1 : 2);
  gtk_widget_set_visible (GTK_WIDGET (caption), TRUE);
}

static void
show_value (GtkLabel *value, const ZoeLine *line, guint index)
{
  gboolean is_link = line->kind >= ZOE_LINE_TO_PICK;
  g_autofree char *markup =
      is_link ? g_markup_printf_escaped ("<a href=\"%u\">%s</a>", index, line->value) : NULL;

  gtk_label_set_selectable (value, !is_link);
  (is_link ? gtk_label_set_markup : gtk_label_set_text) (value, is_link ? markup : line->value);
  allow_for (value, line->value, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (value), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, line->caption,
                                  -1);
}

static gboolean
show_more_lines (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  ZoeDetails *self = ZOE_DETAILS (widget);
  const ZoeStudy *study = zoe_view_get_study (self->view);
  guint all = study->lines->len;

  /* A zone that still runs is studied again and again, and its last lines would blink. */
  guint end =
      study->pick.found.zone.flags & ZOE_ZONE_UNFINISHED ? all : MIN (self->n_shown + LINES_A_FRAME, all);

  while (self->lines->len < end)
    add_labels (self);
  for (guint i = self->n_shown; i < self->lines->len; i++) {
    const Labels *labels = &g_array_index (self->lines, Labels, i);
    const ZoeLine *line = i < end ? &g_array_index (study->lines, ZoeLine, i) : NULL;

    if (line)
      show_caption (self, labels->caption, line);
    else
      gtk_widget_set_visible (GTK_WIDGET (labels->caption), FALSE);
    if (line && line->value)
      show_value (labels->value, line, i);
    if (line && line->kind == ZOE_LINE_RANK)
      self->rank = labels->value;
    gtk_widget_set_visible (GTK_WIDGET (labels->value), line && line->value);
  }
  self->n_shown = end;
  if (end < all)
    return G_SOURCE_CONTINUE;
  self->showing = 0;
  return G_SOURCE_REMOVE;
}

static void
show_grid (ZoeDetails *self, gboolean is_shown)
{
  /* The focus stays in the pane when a link replaces its contents. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->scroller)))
    gtk_widget_grab_focus (GTK_WIDGET (self->scroller));
  gtk_widget_set_visible (GTK_WIDGET (self->grid), is_shown);
  gtk_widget_set_visible (self->hint, !is_shown);
  self->rank = NULL;
}

static void
on_selection_changed (ZoeDetails *self)
{
  if (self->showing)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->showing);
  self->showing = 0;
  if (!zoe_view_get_selection (self->view))
    show_grid (self, FALSE);
}

static void
on_studied (ZoeDetails *self)
{
  const char *title = zoe_view_get_study (self->view)->title;

  show_grid (self, TRUE);
  gtk_label_set_text (self->title, title);
  allow_for (self->title, title, -1);
  choose_class (self->title, g_utf8_strlen (title, -1) > SHORT_TITLE, "heading", "title-4");
  self->n_shown = 0;
  self->showing = gtk_widget_add_tick_callback (GTK_WIDGET (self), show_more_lines, NULL, NULL);
}

static void
on_ranked (ZoeDetails *self)
{
  if (self->rank)
    show_value (self->rank, zoe_study_find_line (zoe_view_get_study (self->view), ZOE_LINE_RANK), 0);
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
  g_clear_pointer (&self->lines, g_array_unref);
  G_OBJECT_CLASS (zoe_details_parent_class)->dispose (object);
}

static void
zoe_details_class_init (ZoeDetailsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = zoe_details_dispose;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "details");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static GtkWidget *
make_hint (void)
{
  GtkWidget *box =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, "valign",
                    GTK_ALIGN_CENTER, "vexpand", TRUE, "margin-start", 18, "margin-end", 18, NULL);
  GtkLabel *labels[] = {
    make_label (_ ("No Zone Selected"), "heading"),
    make_label (
        _ ("Click a zone to see its details. Drag to zoom, or Shift+drag to choose the frames to report on."),
        "body"),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++) {
    g_object_set (labels[i], "xalign", 0.5, "justify", GTK_JUSTIFY_CENTER, "wrap-mode", PANGO_WRAP_WORD,
                  NULL);
    gtk_box_append (GTK_BOX (box), GTK_WIDGET (labels[i]));
  }
  gtk_widget_add_css_class (box, "dim-label");
  return box;
}

static void
zoe_details_init (ZoeDetails *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));

  self->lines = g_array_new (FALSE, FALSE, sizeof (Labels));
  self->hint = make_hint ();
  self->grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, "visible", FALSE, NULL);
  self->title = make_label ("", "title-4");
  g_object_set (self->title, "selectable", TRUE, "margin-bottom", 6, NULL);
  gtk_grid_attach (self->grid, GTK_WIDGET (self->title), 0, 0, 2, 1);
  gtk_box_append (box, self->hint);
  gtk_box_append (box, GTK_WIDGET (self->grid));
  self->scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "child", box, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->scroller));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Details"), -1);
}
