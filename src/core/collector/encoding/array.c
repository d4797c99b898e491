#include "collector/encoding/array.h"

#include "collector/encoding/discard.h"

#include <stdlib.h>

bool
zoe_array_grow (ZoeArray *array, size_t more, size_t item_size)
{
  size_t capacity = array->capacity > 0 ? array->capacity : 16;

  while (capacity < array->count + more)
    capacity *= 2;

  void *moved = capacity <= UINT32_MAX ? realloc (array->items, capacity * item_size) : NULL;
  if (moved != NULL) {
    array->items = moved;
    array->capacity = (uint32_t) capacity;
  }
  return moved != NULL;
}

void
zoe_array_clear (ZoeArray *array)
{
  free (array->items);
  *array = (ZoeArray){ 0 };
}

void
zoe_array_discard (ZoeArray *array)
{
  zoe_discard (array->items);
  *array = (ZoeArray){ 0 };
}

void
zoe_array_sort (ZoeArray *array, size_t item_size, int (*compare) (const void *, const void *))
{
  const char *items = array->items;

  for (size_t i = 1; i < array->count; i++) {
    if (compare (items + (i - 1) * item_size, items + i * item_size) > 0) {
      qsort (array->items, array->count, item_size, compare);
      return;
    }
  }
}
