#include "report/child-index.h"

#include "store/large.h"

#define FIRST_BITS 8
#define SPARSE_SLOTS ((gsize) 1 << 17) /* up to here a second probe costs more than the room to avoid it */
#define SHORTEST_CHAIN 64

void
zoe_child_index_init (ZoeChildIndex *index)
{
  *index = (ZoeChildIndex){ g_new0 (ZoeChildSlot, 1 << FIRST_BITS), 64 - FIRST_BITS };
}

void
zoe_child_index_clear (ZoeChildIndex *index)
{
  g_free (index->slots);
  g_free (index->chained);
}

static void
make_room (ZoeChildIndex *index)
{
  gsize size = (gsize) 1 << (64 - index->shift);

  if (index->n_used++ <= (size <= SPARSE_SLOTS ? size / 3 : size / 8 * 5))
    return;

  g_autofree ZoeChildSlot *old = index->slots;
  index->slots = zoe_large_new0 (ZoeChildSlot, 2 * size);
  index->shift--;
  for (gsize i = 0; i < size; i++)
    if (old[i].is_used)
      *zoe_child_index_find_slot (index, old[i].key) = old[i];
}

/* In a deep recursion each lookup needs the last, so their misses in the cache could not overlap. Its nodes
 * come one after another, and are kept in that order instead. */
guint32
zoe_child_index_get_other (ZoeChildIndex *index, guint32 parent, guint32 label)
{
  guint64 key = zoe_child_key (parent, label);

  if (parent < index->n_chained && index->chained[parent] == key)
    return parent + 1;

  index->chain_length = index->count > 0 && parent == index->count - 1 ? index->chain_length + 1 : 0;
  if (index->chain_length >= SHORTEST_CHAIN) {
    zoe_large_reserve (index->chained, index->chained_capacity, index->count);
    memset (index->chained + index->n_chained, 0xff, (parent - index->n_chained) * sizeof *index->chained);
    index->chained[parent] = key;
    index->n_chained = index->count;
  } else {
    make_room (index);
    *zoe_child_index_find_slot (index, key) = (ZoeChildSlot){ key, index->count, TRUE };
  }
  return index->count++;
}
