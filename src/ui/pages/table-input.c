/* The clicks and keys that a table's rows take. */
#include "ui/pages/table-private.h"

static void
toggle (ZoeSheetTable *self, guint row)
{
  zoe_sheet_table_set_expanded (self, row, !zoe_sheet_table_is_expanded (self, row));
}

static void
activate (ZoeSheetTable *self, guint position)
{
  guint row = zoe_sheet_table_get_listed (self, position);

  if (row != self->selected)
    zoe_sheet_table_choose_listed (self, position);
  if (zoe_sheet_has_children (self->sheet, row))
    toggle (self, row);
  else
    g_signal_emit_by_name (self, "activated");
}

/* With Ctrl, it unselects the row that is selected. */
static void
pick (ZoeSheetTable *self, guint position, GdkModifierType state)
{
  zoe_sheet_table_move_cursor (self, position);
  zoe_sheet_table_choose_listed (
      self, state & GDK_CONTROL_MASK && position == self->selected_position ? ZOE_NO_ROW : position);
}

static gboolean
is_on_expander (ZoeSheetTable *self, GtkWidget *part, double x, double y)
{
  graphene_point_t inside;
  return ZOE_IS_TEXT_CELL (part) &&
         gtk_widget_compute_point (self->body, part, &GRAPHENE_POINT_INIT (x, y), &inside) &&
         zoe_text_cell_has_icon_at (ZOE_TEXT_CELL (part), inside.x);
}

/* On release, since a finger that presses may be about to scroll. */
static void
on_released (ZoeSheetTable *self, int count, double x, double y, GtkEventController *clicks)
{
  GtkWidget *part = gtk_widget_pick (self->body, x, y, GTK_PICK_DEFAULT), *row = part;

  while (row && gtk_widget_get_parent (row) != self->body)
    row = gtk_widget_get_parent (row);
  if (!row)
    return;

  guint position = zoe_sheet_table_get_position (row);
  if (is_on_expander (self, part, x, y)) {
    toggle (self, zoe_sheet_table_get_listed (self, position));
  } else if (count == 2 && position == self->selected_position) {
    activate (self, position);
  } else {
    gtk_widget_grab_focus (row);
    pick (self, position, gtk_event_controller_get_current_event_state (clicks));
  }
}

static guint
unify_keypad (guint key)
{
  if (key >= GDK_KEY_KP_Home && key <= GDK_KEY_KP_End)
    return key - GDK_KEY_KP_Home + GDK_KEY_Home;
  return key == GDK_KEY_KP_Enter || key == GDK_KEY_ISO_Enter ? GDK_KEY_Return
         : key == GDK_KEY_KP_Add                             ? GDK_KEY_plus
         : key == GDK_KEY_KP_Subtract                        ? GDK_KEY_minus
         : key == GDK_KEY_KP_Space                           ? GDK_KEY_space
                                                             : key;
}

/* In rows, or 0 for a key that does not move the cursor. */
static gint64
find_stride (ZoeSheetTable *self, guint key)
{
  gint64 page = MAX ((gint64) gtk_adjustment_get_page_size (self->scroll) / self->row_height, 1);
  gint64 length = key == GDK_KEY_Up || key == GDK_KEY_Down             ? 1
                  : key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down ? page
                  : key == GDK_KEY_Home || key == GDK_KEY_End          ? self->listed->len
                                                                       : 0;
  return key == GDK_KEY_Up || key == GDK_KEY_Page_Up || key == GDK_KEY_Home ? -length : length;
}

/* On a row with no children, the arrows scroll sideways. */
static gboolean
open_or_close (ZoeSheetTable *self, guint key)
{
  guint row = zoe_sheet_table_get_listed (self, self->cursor);
  guint inwards = zoe_sheet_table_is_mirrored (self) ? GDK_KEY_Left : GDK_KEY_Right;
  gboolean is_arrow = key == GDK_KEY_Left || key == GDK_KEY_Right;
  double step = gtk_adjustment_get_step_increment (self->sideways) * (key == GDK_KEY_Left ? -1 : 1);

  if (!is_arrow && key != GDK_KEY_plus && key != GDK_KEY_minus)
    return GDK_EVENT_PROPAGATE;
  if (zoe_sheet_has_children (self->sheet, row))
    zoe_sheet_table_set_expanded (self, row, key == inwards || key == GDK_KEY_plus);
  else if (is_arrow)
    gtk_adjustment_set_value (self->sideways, gtk_adjustment_get_value (self->sideways) + step);
  return GDK_EVENT_STOP;
}

/* With Ctrl, the cursor moves without the selection. */
static gboolean
on_key (ZoeSheetTable *self, guint pressed, guint code, GdkModifierType state)
{
  guint key = unify_keypad (pressed);
  gint64 stride = find_stride (self, key);
  gboolean has_control = (state & GDK_CONTROL_MASK) != 0;

  if (self->listed->len == 0 || state & GDK_ALT_MASK)
    return GDK_EVENT_PROPAGATE;

  if (stride != 0) {
    zoe_sheet_table_move_cursor (self, (guint) CLAMP (self->cursor + stride, 0, self->listed->len - 1));
    if (!has_control && self->cursor != self->selected_position)
      zoe_sheet_table_choose_listed (self, self->cursor);
  } else if (key == GDK_KEY_space) {
    pick (self, self->cursor, state);
  } else if (key == GDK_KEY_Return) {
    activate (self, self->cursor);
  } else if (has_control && (key == GDK_KEY_A || key == GDK_KEY_backslash)) {
    zoe_sheet_table_choose_listed (self, ZOE_NO_ROW);
  } else {
    return !has_control && open_or_close (self, key);
  }
  return GDK_EVENT_STOP;
}

void
zoe_sheet_table_accept_input (ZoeSheetTable *self)
{
  GtkEventController *clicks = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_swapped (clicks, "released", G_CALLBACK (on_released), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (self->body, clicks);
  gtk_widget_add_controller (self->body, keys);
}
