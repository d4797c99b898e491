/* Zones that are named at run time. */
#pragma once

#include "collector/zoetrope.h"
#include "wire/site.h"

/* As zoe_begin(), for a zone with traits. */
ZoeZoneHandle zoe_zones_begin_place (const char *name, bool records, ZoeSiteTraits traits);

/* Writes the four words of a precise zone whatever the switches say, for its cost to be measured. */
void zoe_precise_rehearse (void);
