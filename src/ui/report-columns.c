#include "ui/report-columns.h"

#include "ui/report-item.h"
#include "ui/share-bar.h"

#include <glib/gi18n.h>

typedef enum {
  COLUMN_NAME,
  COLUMN_MS,
  COLUMN_CALLS,
  COLUMN_PERCENT,
  COLUMN_BAR,
} Column;

static const struct {
  const char *title;
  int width;
} columns[] = {
  [COLUMN_NAME] = { N_ ("Zone"), 180 },  [COLUMN_MS] = { N_ ("ms"), 80 },
  [COLUMN_CALLS] = { N_ ("Calls"), 80 }, [COLUMN_PERCENT] = { N_ ("Share"), 64 },
  [COLUMN_BAR] = { NULL, 56 },
};

static Column
get_column (gpointer object)
{
  return GPOINTER_TO_UINT (g_object_get_data (object, "column"));
}

ZoeFigure
zoe_format_to_fit (double value, int decimals, int width)
{
  ZoeFigure figure;
  for (; decimals >= 0; decimals--)
    if (g_snprintf (figure.text, sizeof figure.text, "%.*f", decimals, value) <= width)
      return figure;
  g_snprintf (figure.text, sizeof figure.text, "%.*e", MAX (width - 6, 0), value);
  return figure;
}

void
zoe_report_cell_refresh (GtkListItem *cell)
{
  g_autoptr (ZoeReportItem) item = gtk_tree_list_row_get_item (gtk_list_item_get_item (cell));
  if (!item)
    return; /* its row is being removed */

  const ZoeReportRow *row = zoe_report_item_get_row (item);
  GtkWidget *child = gtk_list_item_get_child (cell);
  ZoeFigure figure = { "" };

  switch (get_column (cell)) {
  case COLUMN_NAME:
    child = gtk_tree_expander_get_child (GTK_TREE_EXPANDER (child));
    gtk_inscription_set_text (GTK_INSCRIPTION (child), zoe_report_item_get_name (item));
    return;
  case COLUMN_BAR:
    zoe_share_bar_set_fraction (ZOE_SHARE_BAR (child), row->percent / 100);
    return;
  case COLUMN_MS:
    figure = zoe_format_to_fit (row->ms, 3, 8);
    break;
  case COLUMN_CALLS:
    figure = row->calls > 0 ? zoe_format_to_fit (row->calls, 2, 8) : figure;
    break;
  case COLUMN_PERCENT:
    figure = zoe_format_to_fit (row->percent, 1, 5);
    g_strlcat (figure.text, "%", sizeof figure.text);
    break;
  }
  gtk_inscription_set_text (GTK_INSCRIPTION (child), figure.text);
}

static gboolean
tell_whole_name (GtkInscription *name, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, gtk_inscription_get_text (name));
  return TRUE;
}

GtkWidget *
zoe_cell_text_new (void)
{
  GtkWidget *name = g_object_new (GTK_TYPE_INSCRIPTION, "hexpand", TRUE, "has-tooltip", TRUE, "text-overflow",
                                  GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
  g_signal_connect (name, "query-tooltip", G_CALLBACK (tell_whole_name), NULL);
  return name;
}

static GtkWidget *
make_cell (Column column)
{
  if (column == COLUMN_BAR)
    return g_object_new (ZOE_TYPE_SHARE_BAR, "valign", GTK_ALIGN_CENTER, NULL);
  if (column != COLUMN_NAME)
    return g_object_new (GTK_TYPE_INSCRIPTION, "xalign", 1.0, "css-classes",
                         (const char *[]){ "numeric", NULL }, NULL);

  return g_object_new (GTK_TYPE_TREE_EXPANDER, "child", zoe_cell_text_new (), NULL);
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *cell)
{
  g_object_set_data (G_OBJECT (cell), "column", GUINT_TO_POINTER (get_column (factory)));
  gtk_list_item_set_child (cell, make_cell (get_column (factory)));
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *cell, GHashTable *bound)
{
  if (get_column (cell) == COLUMN_NAME)
    gtk_tree_expander_set_list_row (GTK_TREE_EXPANDER (gtk_list_item_get_child (cell)),
                                    gtk_list_item_get_item (cell));
  g_hash_table_add (bound, cell);
  zoe_report_cell_refresh (cell);
}

static void
on_unbind (GtkListItemFactory *factory, GtkListItem *cell, GHashTable *bound)
{
  g_hash_table_remove (bound, cell);
}

GPtrArray *
zoe_list_cells_in_sight (GHashTable *bound, GtkAdjustment *scroll, guint n_rows)
{
  double rows_per_pixel = n_rows / MAX (gtk_adjustment_get_upper (scroll), 1);
  double first = gtk_adjustment_get_value (scroll) * rows_per_pixel - 2;
  double last = first + gtk_adjustment_get_page_size (scroll) * rows_per_pixel + 3;
  GPtrArray *cells = g_ptr_array_new ();
  GHashTableIter iter;

  g_hash_table_iter_init (&iter, bound);
  for (gpointer cell; g_hash_table_iter_next (&iter, &cell, NULL);)
    if (gtk_list_item_get_position (cell) >= first && gtk_list_item_get_position (cell) <= last)
      g_ptr_array_add (cells, cell);
  return cells;
}

void
zoe_align_title_to_end (GtkColumnView *view, guint position)
{
  GtkWidget *title = gtk_widget_get_first_child (gtk_widget_get_first_child (GTK_WIDGET (view)));
  for (; title && position > 0; position--)
    title = gtk_widget_get_next_sibling (title);
  GtkWidget *box = title ? gtk_widget_get_first_child (title) : NULL;
  if (!GTK_IS_BOX (box))
    return;

  /* The arrow for sorting has room even when it is not shown. */
  GtkWidget *first = gtk_widget_get_first_child (box);
  gtk_widget_set_halign (box, GTK_ALIGN_END);
  gtk_widget_add_css_class (box, "figures");
  if (GTK_IS_LABEL (first) && gtk_widget_get_next_sibling (first))
    gtk_box_reorder_child_after (GTK_BOX (box), first, gtk_widget_get_last_child (box));
}

GHashTable *
zoe_report_columns_add (GtkColumnView *view)
{
  g_autoptr (GHashTable) bound = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (columns); i++) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
    g_object_set_data (G_OBJECT (factory), "column", GUINT_TO_POINTER (i));
    g_object_set_data_full (G_OBJECT (factory), "bound", g_hash_table_ref (bound),
                            (GDestroyNotify) g_hash_table_unref);
    g_signal_connect (factory, "setup", G_CALLBACK (on_setup), NULL);
    g_signal_connect (factory, "bind", G_CALLBACK (on_bind), bound);
    g_signal_connect (factory, "unbind", G_CALLBACK (on_unbind), bound);

    g_autoptr (GtkColumnViewColumn) column =
        gtk_column_view_column_new (columns[i].title ? _ (columns[i].title) : "", factory);
    gtk_column_view_column_set_fixed_width (column, columns[i].width);
    gtk_column_view_column_set_expand (column, i == COLUMN_NAME);
    gtk_column_view_append_column (view, column);
    if (i != COLUMN_NAME)
      zoe_align_title_to_end (view, i);
  }
  return g_steal_pointer (&bound);
}
