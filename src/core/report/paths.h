/* A tree's nodes by their parent and their label. GHashTable would take most of a scan's time. */
#pragma once

#include <glib.h>

typedef struct {
  guint64 key;
  guint32 node;
  gboolean is_used;
} ZoePathSlot;

typedef struct {
  ZoePathSlot *slots;
  guint bits;
  guint32 count;
} ZoePaths;

void zoe_paths_init (ZoePaths *paths);
void zoe_paths_clear (ZoePaths *paths);

/* Returns the new node's number. */
guint32 zoe_paths_insert (ZoePaths *paths, guint64 key);

static inline ZoePathSlot *
zoe_paths_find_slot (const ZoePaths *paths, guint64 key)
{
  gsize mask = ((gsize) 1 << paths->bits) - 1;
  guint64 mixed = key * 0x9e3779b97f4a7c15;
  gsize at = (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15 >> (64 - paths->bits);

  while (G_UNLIKELY (paths->slots[at].key != key) && paths->slots[at].is_used)
    at = (at + 1) & mask;
  return &paths->slots[at];
}

/* Nodes are numbered from 0 as they first come, so the caller knows a new one by its number. */
static inline guint32
zoe_paths_get (ZoePaths *paths, guint32 parent, guint32 label)
{
  guint64 key = (guint64) parent << 32 | label;
  const ZoePathSlot *slot = zoe_paths_find_slot (paths, key);

  return G_LIKELY (slot->is_used) ? slot->node : zoe_paths_insert (paths, key);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ZoePaths, zoe_paths_clear)
