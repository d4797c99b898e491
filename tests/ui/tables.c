#include "tables.h"

#include "ui/pages/table-private.h"

#define MOST_READ 50

char *
tables_rename (char *path, const char *name)
{
  char *renamed = test_path (name);
  g_assert_no_errno (rename (path, renamed));
  g_free (path);
  return renamed;
}

/* Being mapped is not enough. */
static gboolean
is_painted (GType type)
{
  GtkWidget *widget = driver_find (type);
  if (!widget)
    return FALSE;

  g_autoptr (GdkPaintable) picture = gtk_widget_paintable_new (widget);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  gdk_paintable_snapshot (picture, snapshot, 1, 1);
  g_autoptr (GskRenderNode) node = gtk_snapshot_free_to_node (snapshot);
  return node != NULL;
}

ZoeWindow *
tables_open (const char *path)
{
  driver_reset_settings ();
  ZoeWindow *window = driver_open_window ();
  g_autoptr (ZoeDocument) document = zoe_document_new_for_file (path);

  zoe_window_open (window, document);
  driver_await (zoe_view_get_capture (zoe_window_get_view (window))->complete &&
                is_painted (ZOE_TYPE_TIMELINE) && is_painted (ZOE_TYPE_SHEET_TABLE));
  return window;
}

ZoeSheetTable *
tables_show (const char *title)
{
  ZoeSheetTable *table;
  driver_click_text (title);
  driver_await ((table = driver_find (ZOE_TYPE_SHEET_TABLE)) && table->sheet);
  return table;
}

/* Cells take their height from the style sheet, so nothing in GTK keeps their text from being cut. */
static gboolean
is_legible (GtkWidget *widget)
{
  if (!gtk_widget_get_mapped (widget))
    return TRUE;

  if (ZOE_IS_TEXT_CELL (widget)) {
    g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, "Hg");
    PangoRectangle ink;
    int least;
    pango_layout_get_pixel_extents (layout, &ink, NULL);
    gtk_widget_measure (widget, GTK_ORIENTATION_VERTICAL, -1, &least, NULL, NULL, NULL);
    return least >= ink.height;
  }

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    if (!is_legible (child))
      return FALSE;
  return TRUE;
}

gboolean
tables_match (ZoeSheetTable *table, guint columns, const char *pattern)
{
  static char *last;
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < MIN (table->listed->len, MOST_READ); i++) {
    guint row = g_array_index (table->listed, guint, i);
    g_string_append (text, i > 0 ? "; " : "");
    g_string_append (text, i == table->selected_position ? ">" : "");
    for (guint column = 0; column < columns; column++) {
      g_autofree char *cell = zoe_sheet_dup_text (table->sheet, row, column);
      g_string_append_printf (text, "%s%s", column > 0 ? "," : "", cell);
    }
  }
  if (g_strcmp0 (last, text->str) != 0) {
    g_test_message ("%s", text->str);
    g_free (last);
    last = g_strdup (text->str);
  }
  return g_pattern_match_simple (pattern, text->str) && is_legible (GTK_WIDGET (table));
}

gint64
tables_await_pick (ZoeView *view, const char *name)
{
  const ZoeStudy *study;
  driver_await ((study = zoe_view_get_study (view)) && g_str_equal (study->title, name));
  return study->pick.found.zone.start;
}
