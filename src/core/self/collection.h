/* What this process recorded between two calls. The program must also link libzoetrope. Any thread may make
 * these calls, and none needs a main loop. */
#pragma once

#include "store/capture.h"

/* It is immutable. A zone is in the collection in which it ends, and is unfinished in any before that. */
typedef struct {
  ZoeCapture *capture;
  GHashTable *totals_before; /* from the name of each of its counters to a pointer to a double */
} ZoeCollection;

#define ZOE_TYPE_COLLECTION (zoe_collection_get_type ())
GType zoe_collection_get_type (void);

ZoeCollection *zoe_collection_ref (ZoeCollection *collection);
void zoe_collection_unref (ZoeCollection *collection);

/* Signal: "collection-ready" (ZoeCollection *), for each that is taken, in order, on the thread that takes
 * it. */
#define ZOE_TYPE_COLLECTION_SOURCE (zoe_collection_source_get_type ())
G_DECLARE_FINAL_TYPE (ZoeCollectionSource, zoe_collection_source, ZOE, COLLECTION_SOURCE, GObject)

/* Starts recording. Events wait, packed, in the collector's history; past that they are dropped and counted.
 */
ZoeCollectionSource *zoe_collection_source_new (GError **error);

/* All that was recorded since the last call, or since the source was made. */
ZoeCollection *zoe_collection_source_take (ZoeCollectionSource *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeCollection, zoe_collection_unref)
