/* Takes sites chunks, and maps each process's sites to the store's. */
#include "io/loader-private.h"

#include "wire/site.h"

static guint32
add_place (ZoeLoader *loader, const ZoeProcessState *process, const ZoeSiteEntry *entry, const guint8 *bytes)
{
  ZoeSiteTraits traits = { 0 };

  memcpy (&traits, bytes, MIN (entry->length, sizeof traits));
  traits.function = zoe_process_map_site (process, traits.function);
  traits.category = zoe_process_map_site (process, traits.category);
  return zoe_site_table_add_place (loader->sites, zoe_process_map_site (process, entry->name),
                                   zoe_process_map_site (process, entry->file), entry->line, &traits);
}

gboolean
zoe_loader_add_sites (ZoeLoader *loader, ZoeProcessState *process, ZoeBytes payload)
{
  ZoeSiteEntry entry;

  for (; (gsize) (payload.end - payload.at) >= sizeof entry;
       payload.at += zoe_site_entry_size (entry.length)) {
    memcpy (&entry, payload.at, sizeof entry);
    if (entry.id >= ZOE_MAX_SITES || entry.length > ZOE_MAX_TEXT ||
        zoe_site_entry_size (entry.length) > (gsize) (payload.end - payload.at))
      return FALSE;
    if (entry.id < process->site_map.count)
      continue;

    /* Each takes memory, though it takes no room in the file. */
    guint32 missing = entry.id - (guint32) MIN (MAX (process->site_map.count, ZOE_FIRST_SITE), entry.id);
    if (missing > ZOE_MAX_SITES - loader->missing_sites)
      return FALSE;
    loader->missing_sites += missing;

    guint32 site =
        entry.name != entry.id
            ? add_place (loader, process, &entry, payload.at + sizeof entry)
            : zoe_site_table_add_name (loader->sites, (const char *) payload.at + sizeof entry, entry.length);
    while (process->site_map.count < entry.id)
      zoe_shared_array_append (&process->site_map, &(guint32){ ZOE_SITE_UNKNOWN });
    zoe_shared_array_append (&process->site_map, &site);
  }
  return payload.at == payload.end;
}
