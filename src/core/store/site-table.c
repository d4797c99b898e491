#include "store/site-table.h"

#include "store/shared-array.h"

struct _ZoeSiteTable {
  ZoeSharedArray sites;
  GStringChunk *texts;
  GBytes *texts_owner;
  GHashTable *by_name;
};

ZoeSiteTable *
zoe_site_table_new (void)
{
  ZoeSiteTable *table = g_new (ZoeSiteTable, 1);

  table->sites = ZOE_SHARED_ARRAY (ZoeSiteInfo);
  table->texts = g_string_chunk_new (4096);
  table->texts_owner =
      g_bytes_new_with_free_func (NULL, 0, (GDestroyNotify) g_string_chunk_free, table->texts);
  table->by_name = g_hash_table_new (g_str_hash, g_str_equal);
  zoe_site_table_add_name (table, "(unknown)", strlen ("(unknown)"));
  return table;
}

void
zoe_site_table_free (ZoeSiteTable *table)
{
  zoe_shared_array_clear (&table->sites);
  g_hash_table_unref (table->by_name);
  g_bytes_unref (table->texts_owner);
  g_free (table);
}

guint32
zoe_site_table_add_name (ZoeSiteTable *table, const char *text, gsize length)
{
  g_autofree char *name = g_utf8_make_valid (text, (gssize) length);
  gpointer known;

  if (g_hash_table_lookup_extended (table->by_name, name, NULL, &known))
    return GPOINTER_TO_UINT (known);
  if (table->sites.count == ZOE_STORE_MAX_SITES)
    return ZOE_SITE_UNKNOWN;

  ZoeSiteInfo site = { .name = g_string_chunk_insert (table->texts, name),
                       .name_id = (guint32) table->sites.count };
  zoe_shared_array_append (&table->sites, &site);
  g_hash_table_insert (table->by_name, (gpointer) site.name, GUINT_TO_POINTER (site.name_id));
  return site.name_id;
}

guint32
zoe_site_table_add_place (ZoeSiteTable *table, guint32 name, guint32 file, guint32 line,
                          const ZoeSiteTraits *traits)
{
  const ZoeSiteInfo *sites = table->sites.items;

  if (table->sites.count == ZOE_STORE_MAX_SITES)
    return ZOE_SITE_UNKNOWN;
  zoe_shared_array_append (&table->sites,
                           &(ZoeSiteInfo){ sites[name].name, file != 0 ? sites[file].name : NULL, line,
                                           sites[name].name_id, traits->function, traits->category,
                                           traits->color & 0xffffff, MIN (traits->waits, ZOE_WAITS_FOR_LOCK),
                                           traits->track_flags });
  return (guint32) table->sites.count - 1;
}

const ZoeSiteInfo *
zoe_site_table_get (const ZoeSiteTable *table, guint32 site)
{
  return (const ZoeSiteInfo *) table->sites.items + site;
}

const char *
zoe_site_table_get_name (const ZoeSiteTable *table, guint32 site)
{
  return zoe_site_table_get (table, site)->name;
}

void
zoe_site_table_share (const ZoeSiteTable *table, ZoeCapture *capture)
{
  capture->sites = zoe_shared_array_share (&table->sites, &capture->n_sites, capture->owners);
  g_ptr_array_add (capture->owners, g_bytes_ref (table->texts_owner));
}
