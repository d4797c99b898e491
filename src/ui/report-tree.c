#include "ui/report-tree.h"

#include "ui/report-item.h"
#include "ui/resources.h"

/* New rows start out expanded down to here, while the tree is no longer than this. */
#define OPEN_DEPTH 3
#define OPEN_ROWS 100

struct _ZoeReportTree {
  AdwBin parent_instance;

  GtkWidget *columns;
  GtkSingleSelection *selection;
  GListStore *roots;
  GtkTreeListModel *rows;
};

G_DEFINE_FINAL_TYPE (ZoeReportTree, zoe_report_tree, ADW_TYPE_BIN)

static GListModel *
dup_children (gpointer item, gpointer user_data)
{
  GListModel *children = zoe_report_item_get_children (item);
  return children ? g_object_ref (children) : NULL;
}

static void
expand_new_rows (ZoeReportTree *self)
{
  GListModel *model = G_LIST_MODEL (self->rows);
  for (guint i = 0; i < MIN (g_list_model_get_n_items (model), OPEN_ROWS); i++) {
    g_autoptr (GtkTreeListRow) row = g_list_model_get_item (model, i);
    g_autoptr (ZoeReportItem) item = gtk_tree_list_row_get_item (row);
    if (gtk_tree_list_row_get_depth (row) < OPEN_DEPTH && zoe_report_item_take_first_sight (item))
      gtk_tree_list_row_set_expanded (row, TRUE);
  }
}

/* A leaf that gains children gets a new row, which the selection does not know. */
static void
select_again (ZoeReportTree *self, ZoeReportItem *selected)
{
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->rows)); i++) {
    g_autoptr (GtkTreeListRow) row = gtk_tree_list_model_get_row (self->rows, i);
    g_autoptr (ZoeReportItem) item = gtk_tree_list_row_get_item (row);
    if (item == selected) {
      gtk_single_selection_set_selected (self->selection, i);
      return;
    }
  }
}

void
zoe_report_tree_show (ZoeReportTree *self, const ZoeReportSection *section, gboolean linger)
{
  GtkTreeListRow *row = gtk_single_selection_get_selected_item (self->selection);
  g_autoptr (ZoeReportItem) selected = row ? gtk_tree_list_row_get_item (row) : NULL;

  zoe_report_items_merge (self->roots, section ? &section->total : NULL, section ? 1 : 0, section && linger);
  expand_new_rows (self);
  if (selected && !gtk_single_selection_get_selected_item (self->selection))
    select_again (self, selected);
}

static void
on_activate (ZoeReportTree *self, guint position)
{
  g_autoptr (GtkTreeListRow) row = gtk_tree_list_model_get_row (self->rows, position);
  gtk_tree_list_row_set_expanded (row, !gtk_tree_list_row_get_expanded (row));
}

/* Figures are aligned to the end, and a column has no property that would put its title there too. */
static void
align_titles (ZoeReportTree *self)
{
  GtkWidget *title = gtk_widget_get_first_child (gtk_widget_get_first_child (self->columns));
  while (title && (title = gtk_widget_get_next_sibling (title)))
    if (gtk_widget_get_first_child (title))
      gtk_widget_set_halign (gtk_widget_get_first_child (title), GTK_ALIGN_END);
}

static void
zoe_report_tree_dispose (GObject *object)
{
  ZoeReportTree *self = ZOE_REPORT_TREE (object);
  g_clear_object (&self->roots);
  g_clear_object (&self->rows);
  G_OBJECT_CLASS (zoe_report_tree_parent_class)->dispose (object);
}

static void
zoe_report_tree_class_init (ZoeReportTreeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = zoe_report_tree_dispose;
  g_type_ensure (ZOE_TYPE_REPORT_ITEM);
  gtk_widget_class_set_css_name (widget_class, "reporttree");
  gtk_widget_class_set_template_from_resource (widget_class, ZOE_RESOURCES "/report-tree.ui");
  gtk_widget_class_bind_template_child (widget_class, ZoeReportTree, columns);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportTree, selection);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
zoe_report_tree_init (ZoeReportTree *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  align_titles (self);
  self->roots = g_list_store_new (ZOE_TYPE_REPORT_ITEM);
  self->rows = gtk_tree_list_model_new (G_LIST_MODEL (g_object_ref (self->roots)), FALSE, FALSE, dup_children,
                                        NULL, NULL);
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (self->rows));
}
