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
} ZoeChildIndex;

void zoe_child_index_init (ZoeChildIndex *index);
void zoe_child_index_clear (ZoeChildIndex *index);

/* Returns the new node's number. */
guint32 zoe_child_index_insert (ZoeChildIndex *index, guint64 key);

static inline guint64
zoe_child_key (guint32 parent, guint32 label)
{
  return (guint64) parent << 32 | label;
}

static inline ZoeChildSlot *
zoe_child_index_find_slot (const ZoeChildIndex *index, guint64 key)
{
  guint64 mixed = key * 0x9e3779b97f4a7c15;
  gsize at = (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15 >> index->shift;

  while (G_UNLIKELY (index->slots[at].key != key) && index->slots[at].is_used)
    at = (at + 1) & G_MAXUINT64 >> index->shift;
  return &index->slots[at];
}

/* Nodes are numbered from 0 as they first come, so the caller knows a new one by its number. */
static inline guint32
zoe_child_index_get (ZoeChildIndex *index, guint32 parent, guint32 label)
{
  guint64 key = zoe_child_key (parent, label);
  const ZoeChildSlot *slot = zoe_child_index_find_slot (index, key);

  return G_LIKELY (slot->is_used) ? slot->node : zoe_child_index_insert (index, key);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ZoeChildIndex, zoe_child_index_clear)
