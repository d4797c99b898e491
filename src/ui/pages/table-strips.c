/* Where a table's rows and cells go. */
#include "ui/pages/table-private.h"

#include <math.h>

gboolean
zoe_sheet_table_is_mirrored (ZoeSheetTable *self)
{
  return gtk_widget_get_direction (self->view) == GTK_TEXT_DIR_RTL;
}

static void
measure_strip (GtkWidget *strip, GtkOrientation orientation, int for_size, int *least, int *natural,
               int *least_baseline, int *natural_baseline)
{
  *least = 0;
  for (GtkWidget *cell = gtk_widget_get_first_child (strip); cell; cell = gtk_widget_get_next_sibling (cell))
    if (orientation == GTK_ORIENTATION_VERTICAL && gtk_widget_should_layout (cell))
      *least = MAX (*least, zoe_widget_measure_least (cell, orientation));
  *natural = *least;
}

static void
allocate_strip (GtkWidget *strip, int width, int height, int baseline)
{
  ZoeSheetTable *self = zoe_sheet_table_of (strip);
  GtkWidget *cell = gtk_widget_get_first_child (strip);
  int start = 0;

  for (const ZoeTableColumn *column = self->columns; column != self->columns + self->kind->n_columns;
       column++) {
    if (column->title) {
      zoe_widget_place (cell, zoe_sheet_table_is_mirrored (self) ? width - start - column->width : start, 0,
                        column->width, height);
      start += column->width;
      cell = gtk_widget_get_next_sibling (cell);
    }
  }
}

GtkWidget *
zoe_sheet_table_new_strip (const char *css_name)
{
  return zoe_holder_new (css_name, GTK_ACCESSIBLE_ROLE_ROW, measure_strip, allocate_strip);
}

void
zoe_sheet_table_place_strip (ZoeSheetTable *self, GtkWidget *strip, int top, int height)
{
  zoe_widget_place (strip, -(int) gtk_adjustment_get_value (self->sideways), top, self->width, height);
}

static void
measure_body (GtkWidget *body, GtkOrientation orientation, int for_size, int *least, int *natural,
              int *least_baseline, int *natural_baseline)
{
  *least = *natural = 0;
}

/* The cursor's row may be any distance out of sight. */
static void
allocate_body (GtkWidget *body, int width, int height, int baseline)
{
  ZoeSheetTable *self = zoe_sheet_table_of (body);
  double scrolled = round (gtk_adjustment_get_value (self->scroll));

  for (GtkWidget *row = gtk_widget_get_first_child (body); row; row = gtk_widget_get_next_sibling (row)) {
    double top = (double) zoe_sheet_table_get_position (row) * self->row_height - scrolled;
    zoe_sheet_table_place_strip (
        self, row, (int) CLAMP (top, -2 * self->row_height, height + self->row_height), self->row_height);
  }
}

GtkWidget *
zoe_sheet_table_new_body (void)
{
  GtkWidget *body = zoe_holder_new ("listview", GTK_ACCESSIBLE_ROLE_ROW_GROUP, measure_body, allocate_body);
  gtk_widget_set_overflow (body, GTK_OVERFLOW_HIDDEN);
  gtk_widget_add_css_class (body, "separators");
  return body;
}
