/* One line of text in a table, cut to fit, perhaps with an icon. Changing it lays nothing out anew, since its
 * size comes from its column and from the style sheet. */
#pragma once

#include <gtk/gtk.h>

#define ZOE_TYPE_TEXT_CELL (zoe_text_cell_get_type ())
G_DECLARE_FINAL_TYPE (ZoeTextCell, zoe_text_cell, ZOE, TEXT_CELL, GtkWidget)

/* It borrows the table's font, as finding its own would be slow. Figures are aligned to the end. */
GtkWidget *zoe_text_cell_new (GtkWidget *table, gboolean is_figure);

/* A title's icon is on the side that it is not aligned to, and its natural width is that of both. */
GtkWidget *zoe_text_cell_new_title (const char *title, gboolean is_figure);

void zoe_text_cell_set_text (ZoeTextCell *self, const char *text);
const char *zoe_text_cell_get_text (ZoeTextCell *self);

/* From then on it has room for an icon, after the indent. The name is static, or NULL for none. */
void zoe_text_cell_set_icon (ZoeTextCell *self, const char *name, int indent);
gboolean zoe_text_cell_has_icon_at (ZoeTextCell *self, double x);

/* It is read on a thread, and the theme keeps it for the cells that come to show it. */
GtkIconPaintable *zoe_text_cell_load_icon (GtkWidget *widget, const char *name);
