#include "store/shared-array.h"

void
zoe_shared_array_append (ZoeSharedArray *array, gconstpointer item)
{
  gsize used = array->count * array->item_size;

  if (array->count == array->capacity) {
    array->capacity = MAX (2 * array->count, 16);
    gsize size = array->capacity * array->item_size;
    gpointer larger;

    /* While no snapshot has it, it can grow where it is. */
    if (used > 0 && array->items == g_bytes_get_data (array->memory, NULL)) {
      larger = g_realloc (g_bytes_unref_to_data (array->memory, &(gsize){ 0 }), size);
    } else {
      larger = g_malloc (size);
      if (used > 0)
        memcpy (larger, array->items, used);
      g_bytes_unref (array->memory);
    }
    array->memory = g_bytes_new_take (larger, size);
    array->items = larger;
  }
  memcpy ((char *) array->items + used, item, array->item_size);
  array->count++;
}

/* Their memory comes back when the array next moves. */
void
zoe_shared_array_drop_first (ZoeSharedArray *array, gsize count)
{
  if (count > 0)
    array->items = (char *) array->items + count * array->item_size;
  array->count -= count;
  array->capacity -= count;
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
