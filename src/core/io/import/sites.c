#include "io/import/sites.h"

guint32
zoe_sites_get_text (const ZoeSites *sites, ZoeNamed *text)
{
  if (text->site_owner != sites->owner) {
    text->site = zoe_composer_add_text (sites->composer, text->text, text->sizes[0]);
    text->site_owner = sites->owner;
    if (text->site == 0)
      zoe_note_repair (sites->trace, ZOE_REPAIR_MANY_NAMES, 0);
  }
  return text->site;
}

guint32
zoe_sites_add_place (const ZoeSites *sites, ZoeNamed *name, ZoeNamed *file, guint32 line,
                     const ZoeSiteTraits *traits)
{
  guint32 text = zoe_sites_get_text (sites, name), place = 0;

  if (file != NULL || line != 0 || memcmp (traits, &(ZoeSiteTraits){ 0 }, sizeof *traits) != 0)
    place = zoe_composer_add_place (sites->composer, text,
                                    file != NULL ? zoe_sites_get_text (sites, file) : 0, line, traits);
  return place != 0 ? place : text;
}

guint32
zoe_sites_define_place (const ZoeSites *sites, ZoePlace *place)
{
  ZoeSiteTraits traits = { .category = place->category->sizes[0] > 0
                                           ? zoe_sites_get_text (sites, place->category)
                                           : 0,
                           .color = place->color };

  place->site_owner = sites->owner;
  return place->site = zoe_sites_add_place (sites, place->name, NULL, 0, &traits);
}
