#include "store/shared-array.h"

void
zoe_shared_array_append (ZoeSharedArray *array, gconstpointer item)
{
  gsize used = array->count * array->item_size;

  if (array->memory == NULL || used == g_bytes_get_size (array->memory)) {
    gsize size = MAX (2 * used, 16 * array->item_size);
    gpointer larger = g_malloc (size);

    if (used > 0)
      memcpy (larger, array->items, used);
    g_bytes_unref (array->memory);
    array->memory = g_bytes_new_take (larger, size);
    array->items = larger;
  }
  memcpy ((char *) array->items + used, item, array->item_size);
  array->count++;
}

void
zoe_shared_array_clear (ZoeSharedArray *array)
{
  g_clear_pointer (&array->memory, g_bytes_unref);
}

gconstpointer
zoe_shared_array_share (const ZoeSharedArray *array, gsize *count, GPtrArray *owners)
{
  if (array->memory != NULL)
    g_ptr_array_add (owners, g_bytes_ref (array->memory));
  *count = array->count;
  return array->items;
}
