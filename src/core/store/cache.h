/* Keeps the bodies of segments within a cap, by dropping those least recently looked at. */
#pragma once

#include "store/frame-store.h"

/* `on_return` runs on some other thread after a body that was asked for is back. */
ZoeCache *zoe_cache_new (void (*on_return) (gpointer data), gpointer data, GDestroyNotify free_data);
void zoe_cache_unref (ZoeCache *cache);

/* It goes with the cache since that is all that a segment knows of its store. */
void zoe_cache_set_drawable (ZoeCache *cache, gboolean is_drawable);
gboolean zoe_cache_is_drawable (ZoeCache *cache);

void zoe_cache_set_cap (ZoeCache *cache, guint64 cap);
guint64 zoe_cache_get_cap (ZoeCache *cache);
guint64 zoe_cache_get_used (ZoeCache *cache);
