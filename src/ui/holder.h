/* A widget that only holds children, and lays them out with the given functions. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *zoe_holder_new (const char *css_name, GtkAccessibleRole role, GtkCustomMeasureFunc measure,
                           GtkCustomAllocateFunc allocate);

void zoe_widget_drop_children (GtkWidget *widget);
int zoe_widget_measure_least (gpointer widget, GtkOrientation orientation);

/* Lays out a hidden page of a stack, which would otherwise delay the frame that first shows it. */
void zoe_widget_prepare (gpointer widget);

/* At that size, or at its least if that is more. */
void zoe_widget_place (gpointer widget, int x, int y, int width, int height);
