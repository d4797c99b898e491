#pragma once

#include <gtk/gtk.h>

/* Gives the end child that share of the room, once there is some. */
void zoe_paned_divide (GtkPaned *paned, double share);
