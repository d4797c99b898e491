#include "ui/rows.h"

#include "store/text.h"

void
zoe_rows_clear (GtkListBox *list)
{
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (list, 0));)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}

char *
zoe_markup_for_text (const char *text)
{
  g_autofree char *printable = zoe_printable (text);
  return g_markup_escape_text (printable, -1);
}

AdwActionRow *
zoe_rows_add (GtkListBox *list, const char *title, const char *subtitle, const char *action, GVariant *target)
{
  g_autofree char *first = zoe_markup_for_text (title),
                  *second = zoe_markup_for_text (subtitle ? subtitle : "");
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", first, "title-lines", 1, "subtitle", second,
                                 "subtitle-lines", 1, "activatable", TRUE, "action-target", target,
                                 "action-name", action, NULL);
  gtk_list_box_append (list, row);
  return ADW_ACTION_ROW (row);
}

void
zoe_row_add_button (AdwActionRow *row, const char *icon, const char *tooltip, const char *action)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", tooltip, "has-frame",
                                    FALSE, "valign", GTK_ALIGN_CENTER, "action-target",
                                    gtk_actionable_get_action_target_value (GTK_ACTIONABLE (row)),
                                    "action-name", action, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, tooltip, -1);
  adw_action_row_add_suffix (row, button);
}
