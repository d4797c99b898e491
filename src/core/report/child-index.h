/* A tree's nodes by their parent and their label. GHashTable would take most of a scan's time. */
#pragma once

#include <glib.h>

typedef struct {
  guint64 key;
  guint32 node;
  gboolean is_used;
} ZoeChildSlot;

typedef struct {
  ZoeChildSlot *slots;
  guint shift; /* that leaves of a hash what numbers a slot */
  guint32 count;
  guint32 n_used; /* of the slots */

  guint64 *chained; /* for each node, the key of the next, if that is its child and has no slot */
  gsize chained_capacity;
  guint32 n_chained;
  guint32 chain_length; /* how many of the last nodes are each a child of the one before */
} ZoeChildIndex;

void zoe_child_index_init (ZoeChildIndex *index);
void zoe_child_index_clear (ZoeChildIndex *index);

/* For a node that has no slot, which is most often a new one. */
guint32 zoe_child_index_get_other (ZoeChildIndex *index, guint32 parent, guint32 label);

static inline guint64
zoe_child_key (guint32 parent, guint32 label)
{
  return (guint64) parent << 32 | label;
}

static inline gsize
zoe_child_index_hash (const ZoeChildIndex *index, guint64 key)
{
  guint64 mixed = key * 0x9e3779b97f4a7c15;
  return (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15 >> index->shift;
}

#define zoe_child_index_prefetch(index, parent, label)                                                       \
  __builtin_prefetch (&(index)->slots[zoe_child_index_hash ((index), zoe_child_key ((parent), (label)))])

static inline ZoeChildSlot *
zoe_child_index_find_slot (const ZoeChildIndex *index, guint64 key)
{
  gsize at = zoe_child_index_hash (index, key);

  while (G_UNLIKELY (index->slots[at].key != key) && index->slots[at].is_used)
    at = (at + 1) & G_MAXUINT64 >> index->shift;
  return &index->slots[at];
}

/* Nodes are numbered from 0 as they first come, so the caller knows a new one by its number. */
static inline guint32
zoe_child_index_get (ZoeChildIndex *index, guint32 parent, guint32 label)
{
  const ZoeChildSlot *slot = zoe_child_index_find_slot (index, zoe_child_key (parent, label));

  return G_LIKELY (slot->is_used) ? slot->node : zoe_child_index_get_other (index, parent, label);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ZoeChildIndex, zoe_child_index_clear)
