/* A growing array, whose user knows the type of its items. All zeros is an empty one. */
#pragma once

#include "wire/bytes.h"

typedef struct {
  void *items;
  uint32_t count;
  uint32_t capacity;
} ZoeArray;

bool zoe_array_grow (ZoeArray *array, size_t more, size_t item_size);
void zoe_array_clear (ZoeArray *array);

/* Empties it through zoe_discard(). */
void zoe_array_discard (ZoeArray *array);

/* Skips the work if the items are in order already. */
void zoe_array_sort (ZoeArray *array, size_t item_size, int (*compare) (const void *, const void *));

static inline bool
zoe_array_reserve (ZoeArray *array, size_t more, size_t item_size)
{
  return more <= array->capacity - array->count || zoe_array_grow (array, more, item_size);
}

/* False if there is no memory. */
static inline bool
zoe_array_append (ZoeArray *array, const void *items, size_t count, size_t item_size)
{
  if (!zoe_array_reserve (array, count, item_size))
    return false;
  if (count > 0)
    memcpy ((char *) array->items + array->count * item_size, items, count * item_size);
  array->count += (uint32_t) count;
  return true;
}

/* For an array of bytes. */
static inline ZoeBytes
zoe_array_bytes (const ZoeArray *array)
{
  return array->count > 0 ? zoe_bytes (array->items, array->count) : (ZoeBytes){ 0 };
}

#define ZOE_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
