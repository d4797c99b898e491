#include "store/list.h"

#include "store/large.h"
#include "store/memory.h"

#define SMALL ((gsize) 32 << 10) /* up to this, pages come as they are touched */
#define STEPS 32                 /* past it, about this part of a list is asked for before it is needed */

void
zoe_list_grow (ZoeList *list, gsize size)
{
  zoe_large_reserve (list->data, list->capacity, size);

  gsize ready = size <= SMALL ? list->capacity : MIN (list->capacity, size + MAX (size / STEPS, SMALL / 2));
  if (size > SMALL)
    zoe_memory_prepare (list->data + list->ready, ready - list->ready);
  list->ready = ready;
}
