/* An array that one thread appends to while others read what it held earlier. */
#pragma once

#include <glib.h>

typedef struct {
  gpointer items;
  gsize count;
  gsize capacity;
  gsize item_size;
  GBytes *memory;
} ZoeSharedArray;

#define ZOE_SHARED_ARRAY(type) ((ZoeSharedArray){ .item_size = sizeof (type) })

void zoe_shared_array_append (ZoeSharedArray *array, gconstpointer item);
void zoe_shared_array_drop_first (ZoeSharedArray *array, gsize count);
void zoe_shared_array_clear (ZoeSharedArray *array);

/* The items so far. They stay valid for as long as `owners`, an array of GBytes, does. */
gconstpointer zoe_shared_array_share (const ZoeSharedArray *array, gsize *count, GPtrArray *owners);
