/* Which of a table's columns are shown, and which it is sorted by. */
#include "ui/pages/table-private.h"
#include "ui/settings.h"

#include <glib/gi18n.h>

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

static void
set_state (ZoeSheetTable *self, const char *action, GVariant *state)
{
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), action)), state);
}

static void
place_columns (ZoeSheetTable *self)
{
  GtkWidget *previous = NULL;
  gboolean differs = FALSE;

  for (guint i = 0; i < self->kind->n_columns; i++) {
    GtkWidget **title = &self->columns[i].title;
    gboolean shown = is_shown (self, i);
    g_autofree char *action = g_strdup_printf ("show-%u", i);

    differs |= shown != (*title != NULL);
    if (shown && !*title) {
      *title = zoe_sheet_table_new_title (&self->kind->columns[i]);
      gtk_widget_insert_after (*title, self->header, previous);
    } else if (!shown) {
      g_clear_pointer (title, gtk_widget_unparent);
    }
    previous = shown ? *title : previous;
    set_state (self, action, g_variant_new_boolean (shown));
  }
  if (differs) {
    zoe_sheet_table_show_order (self);
    zoe_sheet_table_remake_rows (self);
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
  self->sort_column = column;
  self->is_reversed = reverses;
  set_state (self, "sort", target);
  zoe_sheet_table_show_order (self);
  zoe_sheet_table_sort (self);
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

  self->choices = g_menu_new ();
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
    if (!self->kind->columns[i].title)
      continue;
    g_menu_append (orders, _ (self->kind->columns[i].title), sort);
    if (i > 0)
      g_menu_append (self->choices, _ (self->kind->columns[i].title), show);
  }
  g_menu_append_submenu (self->menu, _ ("_Sort By"), G_MENU_MODEL (orders));
  g_menu_append_submenu (self->menu, _ ("_Columns"), G_MENU_MODEL (self->choices));

  gtk_widget_insert_action_group (GTK_WIDGET (self), "table", G_ACTION_GROUP (self->actions));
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
