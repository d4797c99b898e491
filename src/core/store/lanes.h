/* Finds rows for zones that may overlap, without changing their times. */
#pragma once

#include "store/zone.h"

typedef struct {
  ZoeZone zone;
  ZoeRowKey row;
} ZoeLooseZone;

/* `zones` come with children before their parent, and with the depth that their maker claims. A child that
 * does not fit in its parent becomes a root, and each tree goes on the first lane that has room. They are
 * left in order of row and then time. See zoe_builder_finish() for `used`. */
void zoe_lanes_place (GArray *zones, guint32 first_lane, GBytes **used);
