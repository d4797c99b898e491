/* Which of a table's columns are shown, and which it is sorted by. */
#include "ui/pages/table-private.h"
#include "ui/settings.h"

#include <glib/gi18n.h>

#define FIGURE_WIDTH 78
#define NAME_WIDTH 150
#define TITLE_MARGIN 32 /* its padding and its arrow */

static char *
name_column (ZoeSheetTable *self, guint column)
{
  return g_strconcat (self->kind->name, "/", self->kind->columns[column].title, NULL);
}

static gboolean
is_shown (ZoeSheetTable *self, guint column)
{
  g_autoptr (GVariant) choices = g_settings_get_value (zoe_settings_get (), "table-columns");
  g_autofree char *name = name_column (self, column);
  gboolean shown = !self->kind->columns[column].is_extra;
  g_variant_lookup (choices, name, "b", &shown);
  return shown;
}

/* Figures are aligned to the end, and a column has no property that would put its title there too. */
static void
align_title_to_end (GtkColumnView *view, guint position)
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

/* A column that is only made invisible would still have all its cells. */
static void
place_columns (ZoeSheetTable *self)
{
  guint position = 0;

  for (guint i = 0; i < self->columns->len; i++) {
    GtkColumnViewColumn *column = self->columns->pdata[i];
    gboolean is_placed = gtk_column_view_column_get_column_view (column) != NULL, shown = is_shown (self, i);
    g_autofree char *action = g_strdup_printf ("show-%u", i);

    if (shown && !is_placed)
      gtk_column_view_insert_column (self->view, position, column);
    else if (is_placed && !shown)
      gtk_column_view_remove_column (self->view, column);
    if (shown && self->kind->columns[i].unit != ZOE_UNIT_TEXT)
      align_title_to_end (self->view, position);
    position += shown;
    g_simple_action_set_state (
        G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), action)),
        g_variant_new_boolean (shown));
  }
}

static void
on_column_toggled (GAction *action, GVariant *state, ZoeSheetTable *self)
{
  g_autoptr (GVariant) old = g_settings_get_value (zoe_settings_get (), "table-columns");
  g_auto (GVariantDict) choices = G_VARIANT_DICT_INIT (old);
  g_autofree char *name =
      name_column (self, GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (action), "column")));

  g_variant_dict_insert_value (&choices, name, state);
  g_settings_set_value (zoe_settings_get (), "table-columns", g_variant_dict_end (&choices));
}

/* The view's sorter does not say which column it goes by, but it asks that column's own sorter first. */
static int
note_column (gconstpointer table, gconstpointer unused, gpointer column)
{
  ((ZoeSheetTable *) table)->sort_column = GPOINTER_TO_INT (column);
  return -1;
}

static void
on_sorter_changed (ZoeSheetTable *self, GtkSorterChange change, GtkSorter *sorter)
{
  if (self->is_listing)
    return; /* it is being disposed */

  self->sort_column = ZOE_UNSORTED;
  self->is_reversed = gtk_sorter_compare (sorter, self, self->slots) == GTK_ORDERING_LARGER;
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), "sort")),
      g_variant_new_int32 (self->sort_column));
  zoe_sheet_table_sort (self);
}

static void
on_sort_chosen (GAction *action, GVariant *target, ZoeSheetTable *self)
{
  int column = g_variant_get_int32 (target);
  gboolean reverses = column == self->sort_column && !self->is_reversed;

  if (column != ZOE_UNSORTED) {
    g_autofree char *show = g_strdup_printf ("show-%d", column);
    if (!is_shown (self, (guint) column))
      g_action_group_activate_action (G_ACTION_GROUP (self->actions), show, NULL);
  }
  gtk_column_view_sort_by_column (self->view, column != ZOE_UNSORTED ? self->columns->pdata[column] : NULL,
                                  reverses ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
}

static GtkColumnViewColumn *
make_column (ZoeSheetTable *self, guint index)
{
  const ZoeSheetColumn *spec = &self->kind->columns[index];
  GtkColumnViewColumn *column = gtk_column_view_column_new (spec->title ? _ (spec->title) : "",
                                                            zoe_sheet_table_new_factory (self, index));

  if (!spec->title) {
    gtk_column_view_column_set_fixed_width (column, spec->width);
    return column;
  }

  g_autoptr (GtkSorter) sorter =
      GTK_SORTER (gtk_custom_sorter_new (note_column, GUINT_TO_POINTER (index), NULL));
  g_autoptr (PangoLayout) title = gtk_widget_create_pango_layout (GTK_WIDGET (self), _ (spec->title));
  int width = spec->width > 0 ? spec->width : spec->unit == ZOE_UNIT_TEXT ? NAME_WIDTH : FIGURE_WIDTH;
  int title_width;

  pango_layout_get_pixel_size (title, &title_width, NULL);
  g_object_set (column, "fixed-width", MAX (width, title_width * 11 / 10 + TITLE_MARGIN), "resizable", TRUE,
                "expand", spec->unit == ZOE_UNIT_TEXT && spec->width == 0, "sorter", sorter, NULL);
  return column;
}

static void
add_action (ZoeSheetTable *self, GSimpleAction *action, const char *signal, GCallback callback)
{
  g_signal_connect_object (action, signal, callback, self, 0);
  g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (action));
  g_object_unref (action);
}

void
zoe_sheet_table_add_columns (ZoeSheetTable *self)
{
  g_autoptr (GMenu) orders = g_menu_new ();
  g_autoptr (GMenu) choices = g_menu_new ();

  self->columns = g_ptr_array_new_with_free_func (g_object_unref);
  self->actions = g_simple_action_group_new ();
  self->menu = g_menu_new ();
  add_action (self,
              g_simple_action_new_stateful ("sort", G_VARIANT_TYPE_INT32, g_variant_new_int32 (ZOE_UNSORTED)),
              "activate", G_CALLBACK (on_sort_chosen));
  g_menu_append (orders, _ ("Default Order"), "table.sort(-1)");

  for (guint i = 0; i < self->kind->n_columns; i++) {
    g_autofree char *sort = g_strdup_printf ("table.sort(%u)", i),
                    *show = g_strdup_printf ("table.show-%u", i);
    GSimpleAction *action =
        g_simple_action_new_stateful (show + strlen ("table."), NULL, g_variant_new_boolean (TRUE));

    g_object_set_data (G_OBJECT (action), "column", GUINT_TO_POINTER (i));
    add_action (self, action, "change-state", G_CALLBACK (on_column_toggled));
    g_ptr_array_add (self->columns, make_column (self, i));
    gtk_column_view_column_set_header_menu (self->columns->pdata[i], G_MENU_MODEL (choices));
    if (!self->kind->columns[i].title)
      continue;
    g_menu_append (orders, _ (self->kind->columns[i].title), sort);
    if (i > 0)
      g_menu_append (choices, _ (self->kind->columns[i].title), show);
  }
  g_menu_append_submenu (self->menu, _ ("_Sort By"), G_MENU_MODEL (orders));
  g_menu_append_submenu (self->menu, _ ("_Columns"), G_MENU_MODEL (choices));

  gtk_widget_insert_action_group (GTK_WIDGET (self), "table", G_ACTION_GROUP (self->actions));
  g_signal_connect_object (gtk_column_view_get_sorter (self->view), "changed", G_CALLBACK (on_sorter_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (zoe_settings_get (), "changed::table-columns", G_CALLBACK (place_columns), self,
                           G_CONNECT_SWAPPED);
  place_columns (self);
}

/* A menu of many items takes long to build, and few are ever opened. */
static void
build_menu (GtkMenuButton *button, gpointer menu)
{
  if (!gtk_menu_button_get_popover (button)) {
    GtkWidget *popover = gtk_popover_menu_new_from_model_full (menu, GTK_POPOVER_MENU_NESTED);
    gtk_widget_set_halign (popover, GTK_ALIGN_END);
    gtk_menu_button_set_popover (button, popover);
  }
}

GtkWidget *
zoe_sheet_table_new_menu_button (ZoeSheetTable *self)
{
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-list-symbolic", "direction",
                                    GTK_ARROW_UP, "tooltip-text", _ ("Sorting and Columns"), NULL);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), build_menu, g_object_ref (self->menu),
                                         g_object_unref);
  gtk_widget_insert_action_group (button, "table", G_ACTION_GROUP (self->actions));
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Sorting and Columns"), -1);
  gtk_widget_add_css_class (button, "flat");
  return button;
}
