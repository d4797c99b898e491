/* What long work is doing, how far it is, and a button that cancels it. */
#pragma once

#include <gtk/gtk.h>

/* From 0 to 1. While it is not above 0, the bar only shows activity. */
typedef double (*ZoeProgressFunc) (gpointer data);

/* `measure` is called ten times a second while the widget is in sight. Without it there is no bar, and
 * waiting costs nothing. */
GtkWidget *zoe_progress_new (GtkOrientation orientation, const char *title, GCancellable *cancellable,
                             ZoeProgressFunc measure, gpointer data);
