/* A bar for a table's cell. Unlike a progress bar, it has no children to lay out when it changes. */
#pragma once

#include <gtk/gtk.h>

#define ZOE_TYPE_SHARE_BAR (zoe_share_bar_get_type ())
G_DECLARE_FINAL_TYPE (ZoeShareBar, zoe_share_bar, ZOE, SHARE_BAR, GtkWidget)

void zoe_share_bar_set_fraction (ZoeShareBar *self, double fraction);
