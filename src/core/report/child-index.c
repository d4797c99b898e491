#include "report/child-index.h"

#define FIRST_BITS 8

void
zoe_child_index_init (ZoeChildIndex *index)
{
  *index = (ZoeChildIndex){ g_new0 (ZoeChildSlot, 1 << FIRST_BITS), 64 - FIRST_BITS };
}

void
zoe_child_index_clear (ZoeChildIndex *index)
{
  g_free (index->slots);
}

guint32
zoe_child_index_insert (ZoeChildIndex *index, guint64 key)
{
  gsize size = (gsize) 1 << (64 - index->shift);

  if (index->count > size / 3) {
    g_autofree ZoeChildSlot *old = index->slots;

    index->slots = g_new0 (ZoeChildSlot, 2 * size);
    index->shift--;
    for (gsize i = 0; i < size; i++)
      if (old[i].is_used)
        *zoe_child_index_find_slot (index, old[i].key) = old[i];
  }
  *zoe_child_index_find_slot (index, key) = (ZoeChildSlot){ key, index->count, TRUE };
  return index->count++;
}
