/* The clicks and keys that a table takes. */
#include "ui/pages/table-private.h"

/* For a cell's child, something inside that, or the cell's own widget. */
static guint
find_row_of (ZoeSheetTable *self, GtkWidget *widget)
{
  GtkWidget *near[] = { widget, gtk_widget_get_parent (widget), gtk_widget_get_first_child (widget) };

  for (gsize i = 0; i < G_N_ELEMENTS (near); i++) {
    GtkListItem *cell = near[i] ? g_object_get_data (G_OBJECT (near[i]), "cell") : NULL;
    if (cell)
      return zoe_sheet_table_get_listed (self, gtk_list_item_get_position (cell));
  }
  return ZOE_NO_ROW;
}

static void
toggle (ZoeSheetTable *self, guint row)
{
  zoe_sheet_table_set_expanded (self, row, !zoe_sheet_table_is_expanded (self, row));
}

static void
on_pressed (GtkGesture *gesture, int count, double x, double y, ZoeSheetTable *self)
{
  GtkWidget *widget = gtk_widget_pick (GTK_WIDGET (self->view), x, y, GTK_PICK_DEFAULT);
  guint row = widget ? find_row_of (self, widget) : ZOE_NO_ROW;

  if (row != ZOE_NO_ROW && GTK_IS_IMAGE (widget) && zoe_sheet_has_children (self->sheet, row)) {
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    toggle (self, row);
  } else if (row != ZOE_NO_ROW && row == self->selected && count == 1) {
    g_signal_emit_by_name (self, "chosen");
  }
}

static void
on_activate (ZoeSheetTable *self, guint position)
{
  guint row = zoe_sheet_table_get_listed (self, position);

  if (row == ZOE_NO_ROW)
    return;
  if (row != self->selected)
    zoe_sheet_table_choose (self, row);
  if (zoe_sheet_has_children (self->sheet, row))
    toggle (self, row);
  else
    g_signal_emit_by_name (self, "activated");
}

/* On a row with no children, the arrows scroll as usual. */
static gboolean
on_key (ZoeSheetTable *self, guint key, guint code, GdkModifierType state)
{
  gboolean opens = key == GDK_KEY_Right || key == GDK_KEY_plus || key == GDK_KEY_KP_Add;
  gboolean closes = key == GDK_KEY_Left || key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract;

  if (!(opens || closes) || state & (GDK_CONTROL_MASK | GDK_ALT_MASK) || self->selected == ZOE_NO_ROW ||
      !zoe_sheet_has_children (self->sheet, self->selected))
    return GDK_EVENT_PROPAGATE;
  zoe_sheet_table_set_expanded (self, self->selected, opens);
  return GDK_EVENT_STOP;
}

void
zoe_sheet_table_accept_input (ZoeSheetTable *self)
{
  GtkEventController *clicks = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect (clicks, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (self->view, "activate", G_CALLBACK (on_activate), self);
  gtk_event_controller_set_propagation_phase (clicks, GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self->view), clicks);
  gtk_widget_add_controller (GTK_WIDGET (self->view), keys);
}
