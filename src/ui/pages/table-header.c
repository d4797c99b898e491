/* The columns' titles and widths, and the clicks and drags that the header takes. */
#include "ui/pages/table-private.h"

#include <glib/gi18n.h>

#define FIGURE_WIDTH 78
#define NAME_WIDTH 150
#define NARROWEST 40
#define EDGE_REACH 4

GtkWidget *
zoe_sheet_table_new_title (const ZoeSheetColumn *spec)
{
  const char *text = spec->title ? _ (spec->title) : "";
  GtkWidget *title =
      g_object_new (ADW_TYPE_BIN, "css-name", "button", "accessible-role", GTK_ACCESSIBLE_ROLE_COLUMN_HEADER,
                    "child", zoe_text_cell_new_title (text, spec->unit != ZOE_UNIT_TEXT), NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (title), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
  return title;
}

/* Figures sort from the largest first, and names from A. */
void
zoe_sheet_table_show_order (ZoeSheetTable *self)
{
  for (guint i = 0; i < self->kind->n_columns; i++) {
    GtkWidget *title = self->columns[i].title;
    gboolean rises = (self->kind->columns[i].unit == ZOE_UNIT_TEXT) != self->is_reversed;
    gboolean sorts = (int) i == self->sort_column;
    const char *icon = rises ? "pan-up-symbolic" : "pan-down-symbolic";
    GtkAccessibleSort order = rises ? GTK_ACCESSIBLE_SORT_ASCENDING : GTK_ACCESSIBLE_SORT_DESCENDING;

    if (title) {
      zoe_text_cell_set_icon (ZOE_TEXT_CELL (adw_bin_get_child (ADW_BIN (title))), sorts ? icon : NULL, 0);
      gtk_accessible_update_property (GTK_ACCESSIBLE (title), GTK_ACCESSIBLE_PROPERTY_SORT,
                                      sorts ? order : GTK_ACCESSIBLE_SORT_NONE, -1);
    }
  }
}

static gboolean
expands (ZoeSheetTable *self, guint index)
{
  const ZoeSheetColumn *spec = &self->kind->columns[index];
  return self->columns[index].title && self->columns[index].chosen_width == 0 &&
         spec->unit == ZOE_UNIT_TEXT && spec->width == 0;
}

static int
find_own_width (const ZoeTableColumn *column, const ZoeSheetColumn *spec)
{
  int usual = spec->width > 0 ? spec->width : spec->unit == ZOE_UNIT_TEXT ? NAME_WIDTH : FIGURE_WIDTH, title;

  if (column->chosen_width > 0)
    return column->chosen_width;
  gtk_widget_measure (column->title, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &title, NULL, NULL);
  return MAX (usual, title);
}

void
zoe_sheet_table_share_width (ZoeSheetTable *self, int width)
{
  int taken = 0, n_expanding = 0;

  for (guint i = 0; i < self->kind->n_columns; i++) {
    ZoeTableColumn *column = &self->columns[i];
    column->width = column->title ? find_own_width (column, &self->kind->columns[i]) : 0;
    taken += column->width;
    n_expanding += expands (self, i);
  }
  self->width = MAX (taken, width);
  for (guint i = 0; n_expanding > 0; i++) {
    int extra = expands (self, i) ? (self->width - taken) / n_expanding-- : 0;
    self->columns[i].width += extra;
    taken += extra;
  }
}

/* The column that a place in the view is in, or ZOE_UNSORTED. Just past a column's end still counts as its
 * edge. */
static int
find_column (ZoeSheetTable *self, double x, double y, gboolean *is_on_edge)
{
  gboolean is_mirrored = zoe_sheet_table_is_mirrored (self);
  double distance = self->offset + (is_mirrored ? gtk_widget_get_width (self->view) - x : x);

  *is_on_edge = FALSE;
  for (guint i = 0; i < self->kind->n_columns && y < gtk_widget_get_height (self->header); i++) {
    distance -= self->columns[i].width;
    if (self->columns[i].title && distance <= EDGE_REACH) {
      *is_on_edge = distance >= -EDGE_REACH && self->kind->columns[i].title;
      return (int) i;
    }
  }
  return ZOE_UNSORTED;
}

static void
on_motion (ZoeSheetTable *self, double x, double y)
{
  gboolean is_on_edge;

  find_column (self, x, y, &is_on_edge);
  is_on_edge |= self->resized != NULL;
  if (is_on_edge != (gtk_widget_get_cursor (self->header) != NULL))
    gtk_widget_set_cursor_from_name (self->header, is_on_edge ? "col-resize" : NULL);
}

static void
on_drag_begun (ZoeSheetTable *self, double x, double y, GtkGesture *gesture)
{
  gboolean is_on_edge;
  int column = find_column (self, x, y, &is_on_edge);

  self->resized = is_on_edge ? &self->columns[column] : NULL;
  self->width_before = is_on_edge ? self->resized->width : 0;
  gtk_gesture_set_state (gesture, is_on_edge ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
}

/* The columns before it stop expanding, so that the edge stays under the pointer. */
static void
on_dragged (ZoeSheetTable *self, double x, double y)
{
  if (!self->resized)
    return;

  int growth = (int) (zoe_sheet_table_is_mirrored (self) ? -x : x);
  for (ZoeTableColumn *column = self->columns; column != self->resized; column++)
    column->chosen_width = column->title ? column->width : column->chosen_width;
  self->resized->chosen_width = MAX (self->width_before + growth, NARROWEST);

  gtk_widget_queue_allocate (self->header);
  for (GtkWidget *row = gtk_widget_get_first_child (self->body); row; row = gtk_widget_get_next_sibling (row))
    gtk_widget_queue_allocate (row);
  zoe_sheet_table_lay_out_again (self);
}

static void
on_drag_ended (ZoeSheetTable *self)
{
  self->resized = NULL;
}

static void
show_choices (ZoeSheetTable *self, double x, double y)
{
  GtkWidget *menu = gtk_widget_get_last_child (self->header);

  if (!GTK_IS_POPOVER (menu)) {
    menu = gtk_popover_menu_new_from_model (G_MENU_MODEL (self->choices));
    g_object_set (menu, "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
    gtk_widget_set_parent (menu, self->header);
  }
  gtk_popover_set_pointing_to (
      GTK_POPOVER (menu),
      &(GdkRectangle){ (int) (x + gtk_adjustment_get_value (self->sideways)), (int) y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (menu));
}

static void
on_released (ZoeSheetTable *self, int count, double x, double y, GtkGestureSingle *gesture)
{
  guint button = gtk_gesture_single_get_current_button (gesture);
  gboolean is_on_edge;
  int column = find_column (self, x - gtk_adjustment_get_value (self->sideways), y, &is_on_edge);

  if (button == GDK_BUTTON_SECONDARY)
    show_choices (self, x - gtk_adjustment_get_value (self->sideways), y);
  else if (button == GDK_BUTTON_PRIMARY && column != ZOE_UNSORTED && self->kind->columns[column].title)
    gtk_widget_activate_action (GTK_WIDGET (self), "table.sort", "i", column);
}

/* Drags are followed from the view, which stays put while the header scrolls. */
void
zoe_sheet_table_accept_header_input (ZoeSheetTable *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *drags = GTK_EVENT_CONTROLLER (gtk_gesture_drag_new ());
  GtkGesture *clicks = gtk_gesture_click_new ();

  gtk_event_controller_set_propagation_phase (drags, GTK_PHASE_CAPTURE);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (clicks), 0);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (drags, "drag-begin", G_CALLBACK (on_drag_begun), self);
  g_signal_connect_swapped (drags, "drag-update", G_CALLBACK (on_dragged), self);
  g_signal_connect_swapped (drags, "drag-end", G_CALLBACK (on_drag_ended), self);
  g_signal_connect_swapped (clicks, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (self->view, motion);
  gtk_widget_add_controller (self->view, drags);
  gtk_widget_add_controller (self->header, GTK_EVENT_CONTROLLER (clicks));
}
