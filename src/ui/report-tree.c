#include "ui/report-tree.h"

#include "ui/report-columns.h"
#include "ui/report-item.h"
#include "ui/resources.h"

/* New rows start out expanded down to here, while the tree is no longer than this. */
#define OPEN_DEPTH 3
#define OPEN_ROWS 60

struct _ZoeReportTree {
  AdwBin parent_instance;

  GtkScrolledWindow *scroller;
  GtkColumnView *columns;
  GtkSingleSelection *selection;

  GListStore *roots;
  GtkSorter *sorter;
  GHashTable *cells;
  gboolean is_merging;
};

G_DEFINE_FINAL_TYPE (ZoeReportTree, zoe_report_tree, ADW_TYPE_BIN)

static guint zone_selected_signal;

static GListModel *
dup_children (gpointer item, gpointer user_data)
{
  GListModel *children = zoe_report_item_get_children (item);
  return children ? g_object_ref (children) : NULL;
}

static void
expand_new_rows (ZoeReportTree *self, gboolean at_every_depth)
{
  GListModel *model = G_LIST_MODEL (self->selection);
  for (guint i = 0; i < MIN (g_list_model_get_n_items (model), OPEN_ROWS); i++) {
    g_autoptr (GtkTreeListRow) row = g_list_model_get_item (model, i);
    g_autoptr (ZoeReportItem) item = gtk_tree_list_row_get_item (row);
    if (at_every_depth ||
        (gtk_tree_list_row_get_depth (row) < OPEN_DEPTH && zoe_report_item_take_first_sight (item)))
      gtk_tree_list_row_set_expanded (row, TRUE);
  }
}

static ZoeReportItem *
dup_selected (ZoeReportTree *self)
{
  GtkTreeListRow *row = gtk_single_selection_get_selected_item (self->selection);
  return row ? gtk_tree_list_row_get_item (row) : NULL;
}

/* A leaf that gains children gets a new row, which the selection does not know. */
static void
select_again (ZoeReportTree *self, ZoeReportItem *selected)
{
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->selection)); i++) {
    g_autoptr (GtkTreeListRow) row = g_list_model_get_item (G_LIST_MODEL (self->selection), i);
    g_autoptr (ZoeReportItem) item = gtk_tree_list_row_get_item (row);
    if (item == selected) {
      gtk_single_selection_set_selected (self->selection, i);
      return;
    }
  }
}

static void
refresh_cells_in_sight (ZoeReportTree *self)
{
  g_autoptr (GPtrArray) cells =
      zoe_list_cells_in_sight (self->cells, gtk_scrolled_window_get_vadjustment (self->scroller),
                               g_list_model_get_n_items (G_LIST_MODEL (self->selection)));
  for (guint i = 0; i < cells->len; i++)
    zoe_report_cell_refresh (cells->pdata[i]);
}

void
zoe_report_tree_show (ZoeReportTree *self, const ZoeReportSection *section, ZoeTreeFlags flags)
{
  g_autoptr (ZoeReportItem) selected = dup_selected (self);
  const ZoeReportRow *total = section ? &section->total : NULL;

  self->is_merging = TRUE;
  zoe_report_items_merge (self->roots, total, total ? 1 : 0, (flags & ZOE_TREE_LINGER) != 0);
  if ((flags & ZOE_TREE_REORDER) && zoe_report_items_rank (G_LIST_MODEL (self->roots), total))
    gtk_sorter_changed (self->sorter, GTK_SORTER_CHANGE_DIFFERENT);
  expand_new_rows (self, (flags & ZOE_TREE_EXPAND) != 0);
  if (selected && !gtk_single_selection_get_selected_item (self->selection))
    select_again (self, selected);
  self->is_merging = FALSE;
  refresh_cells_in_sight (self);
}

static void
on_selected (ZoeReportTree *self)
{
  g_autoptr (ZoeReportItem) item = self->is_merging ? NULL : dup_selected (self);
  const ZoeReportRow *row = item ? zoe_report_item_get_row (item) : NULL;
  if (!self->is_merging)
    g_signal_emit (self, zone_selected_signal, 0, row && !row->is_track && row->calls > 0 ? row->name : NULL);
}

static void
on_activate (ZoeReportTree *self, guint position)
{
  g_autoptr (GtkTreeListRow) row = g_list_model_get_item (G_LIST_MODEL (self->selection), position);
  gtk_tree_list_row_set_expanded (row, !gtk_tree_list_row_get_expanded (row));
}

static void
zoe_report_tree_dispose (GObject *object)
{
  ZoeReportTree *self = ZOE_REPORT_TREE (object);
  g_clear_object (&self->roots);
  g_clear_object (&self->sorter);
  self->is_merging = TRUE;
  G_OBJECT_CLASS (zoe_report_tree_parent_class)->dispose (object);
  g_clear_pointer (&self->cells, g_hash_table_unref);
}

static void
zoe_report_tree_class_init (ZoeReportTreeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = zoe_report_tree_dispose;
  zone_selected_signal = g_signal_new ("zone-selected", ZOE_TYPE_REPORT_TREE, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_set_css_name (widget_class, "reporttree");
  gtk_widget_class_set_template_from_resource (widget_class, ZOE_RESOURCES "/report-tree.ui");
  gtk_widget_class_bind_template_child (widget_class, ZoeReportTree, scroller);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportTree, columns);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportTree, selection);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
zoe_report_tree_init (ZoeReportTree *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->cells = zoe_report_columns_add (self->columns);
  self->roots = g_list_store_new (ZOE_TYPE_REPORT_ITEM);
  self->sorter = GTK_SORTER (gtk_custom_sorter_new (zoe_report_item_compare, NULL, NULL));

  GtkTreeListModel *rows = gtk_tree_list_model_new (G_LIST_MODEL (g_object_ref (self->roots)), FALSE, FALSE,
                                                    dup_children, NULL, NULL);
  g_autoptr (GtkSortListModel) sorted = gtk_sort_list_model_new (
      G_LIST_MODEL (rows), GTK_SORTER (gtk_tree_list_row_sorter_new (g_object_ref (self->sorter))));
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (sorted));
  g_signal_connect_object (self->selection, "notify::selected-item", G_CALLBACK (on_selected), self,
                           G_CONNECT_SWAPPED);

  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment (self->scroller);
  g_signal_connect_object (scroll, "changed", G_CALLBACK (refresh_cells_in_sight), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (scroll, "value-changed", G_CALLBACK (refresh_cells_in_sight), self,
                           G_CONNECT_SWAPPED);
}
