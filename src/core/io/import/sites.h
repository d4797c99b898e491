/* Gives names and places their sites in the process that is being composed. */
#pragma once

#include "io/import/staging.h"

typedef struct {
  ZoeStaging *trace;
  ZoeComposer *composer;
  guint32 owner; /* not 0, and different for each composer */
} ZoeSites;

guint32 zoe_sites_get_text (const ZoeSites *sites, ZoeNamed *text);
guint32 zoe_sites_add_place (const ZoeSites *sites, ZoeNamed *name, ZoeNamed *file, guint32 line,
                             const ZoeSiteTraits *traits);
guint32 zoe_sites_define_place (const ZoeSites *sites, ZoePlace *place);

static inline guint32
zoe_sites_get_place (const ZoeSites *sites, guint32 index)
{
  ZoePlace *place = zoe_place_at (sites->trace, index);
  return G_LIKELY (place->site_owner == sites->owner) ? place->site : zoe_sites_define_place (sites, place);
}
