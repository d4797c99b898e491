/* A list of so many blank items, made only when they are asked for. Cells go by their position instead, so a
 * table of any length can change all its rows without telling the list. */
#pragma once

#include <gio/gio.h>

#define ZOE_TYPE_SLOTS (zoe_slots_get_type ())
G_DECLARE_FINAL_TYPE (ZoeSlots, zoe_slots, ZOE, SLOTS, GObject)

void zoe_slots_set_count (ZoeSlots *self, guint count);
