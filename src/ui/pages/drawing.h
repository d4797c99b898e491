/* What the flame graph and the charts share. */
#pragma once

#include "ui/theme.h"

#include <gtk/gtk.h>

/* Makes it take the focus, clicks, keys and tooltips, and follow the theme. The callbacks are those of
 * "pressed" and "key-pressed", with the widget first. */
void zoe_drawing_prepare (GtkWidget *widget, const char *label, GCallback on_pressed, GCallback on_key);

int zoe_row_height (GtkWidget *widget);

void zoe_draw_box (GtkSnapshot *snapshot, graphene_rect_t area, ZoeColor color);
void zoe_draw_outline (GtkSnapshot *snapshot, graphene_rect_t area, ZoeColor color);

/* One line, cut to fit. */
void zoe_draw_text (GtkWidget *widget, GtkSnapshot *snapshot, graphene_rect_t area, const char *text,
                    PangoAlignment alignment, ZoeColor color);
