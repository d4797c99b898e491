/* Makes sites of the places in a program's source. */
#include "collector/signature.h"
#include "collector/sites.h"
#include "wire/checksum.h"
#include "wire/chunk.h"

#include <string.h>

static uint32_t
intern_function (const ZoeSite *site)
{
  const char *name = site->function;
  size_t length = strlen (name);

  if (site->flags & ZOE_SITE_SIGNATURE)
    name = zoe_signature_find_name (name, &length);

  length = length < ZOE_MAX_TEXT ? length : ZOE_MAX_TEXT;
  return zoe_sites_intern_text ((ZoeText){ name, (uint32_t) length, zoe_checksum (name, length) });
}

uint32_t
zoe_sites_intern_site (const ZoeSite *site)
{
  uint32_t function = site->function != NULL ? intern_function (site) : 0;
  uint32_t name = site->name == NULL && function != 0 ? function : zoe_sites_intern (site->name);

  return zoe_sites_intern_place (name, zoe_sites_intern_optional (site->file), site->line,
                                 (ZoeSiteTraits){ function, zoe_sites_intern_optional (site->category),
                                                  site->color & 0xffffff,
                                                  (uint16_t) (site->flags >> ZOE_SITE_WAITS_SHIFT) });
}

uint32_t
zoe_site_register (ZoeSite *site)
{
  uint32_t tag = zoe_sites_start_quietly () ? zoe_sites_intern_site (site) << 1 : 0;

  __atomic_store_n (&site->tag, tag, __ATOMIC_RELEASE);
  return tag;
}
