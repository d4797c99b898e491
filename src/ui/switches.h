/* The running program's switches: CPU zones, GPU zones and each category. They show what the program last
 * said, and a click asks it through "win.set-switch". */
#pragma once

#include "ui/timeline/view.h"

#include <gtk/gtk.h>

#define ZOE_TYPE_SWITCHES (zoe_switches_get_type ())
G_DECLARE_FINAL_TYPE (ZoeSwitches, zoe_switches, ZOE, SWITCHES, GtkBox)

/* Call it once. */
void zoe_switches_set_view (ZoeSwitches *self, ZoeView *view);
