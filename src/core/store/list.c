#include "store/list.h"

#include "store/memory.h"

#define SMALL ((gsize) 32 << 10) /* up to this, pages come as they are touched */
#define STEPS 32                 /* past it, about this part of a list is asked for before it is needed */

void
zoe_list_grow (ZoeList *list, gsize size)
{
  /* Not zoe_large_grow(): a list is filled once, so huge pages do not repay their copy or their unused ends.
   */
  if (size > list->capacity) {
    list->capacity = MAX (size, 2 * list->capacity);
    list->data = g_realloc (list->data, list->capacity);
  }

  gsize ready = size <= SMALL ? list->capacity : MIN (list->capacity, size + MAX (size / STEPS, SMALL / 2));
  if (size > SMALL)
    zoe_memory_prepare (list->data + list->ready, ready - list->ready);
  list->ready = ready;
}
