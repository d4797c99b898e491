/* The names and call sites of a capture, from all its processes. One thread adds to it. */
#pragma once

#include "store/capture.h"

#define ZOE_SITE_UNKNOWN 0

typedef struct _ZoeSiteTable ZoeSiteTable;

ZoeSiteTable *zoe_site_table_new (void);
void zoe_site_table_free (ZoeSiteTable *table);

/* Both give ZOE_SITE_UNKNOWN once the table is full. The text may be any bytes. */
guint32 zoe_site_table_add_name (ZoeSiteTable *table, const char *text, gsize length);
guint32 zoe_site_table_add_place (ZoeSiteTable *table, guint32 name, guint32 file, guint32 line,
                                  const ZoeSiteTraits *traits);

/* It lasts until the next site is added. */
const ZoeSiteInfo *zoe_site_table_get (const ZoeSiteTable *table, guint32 site);

/* It lives as long as any capture that the table was shared with. */
const char *zoe_site_table_get_name (const ZoeSiteTable *table, guint32 site);
void zoe_site_table_share (const ZoeSiteTable *table, ZoeCapture *capture);
