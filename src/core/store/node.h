/* A segment, or a group of neighbouring nodes. It holds what stays in memory when zones leave: for each
 * row, where it lies and a coarse picture of it. Nodes are immutable. */
#pragma once

#include "store/plot.h"
#include "store/summary.h"
#include "store/track.h"

#define ZOE_GROUP_SIZE ZOE_MOST_MERGED

typedef struct {
  ZoeRowKey key;
  ZoeSpan span;
  guint64 count;
  union {
    ZoeSummary *summary; /* NULL if it has only holders, or is not drawn as boxes */
    ZoeExtent *extent;   /* on a counter's lane */
  };
} ZoeNodeRow;

struct _ZoeNode {
  gatomicrefcount references;
  guint height;     /* 0 for a segment */
  ZoeNodeRow *rows; /* in order of key, and none empty */
  guint n_rows;
  guint32 unfinished_site; /* one of them */
  guint64 unfinished;
  guint64 zones;
  ZoeSpan charged;    /* the times that put its zones in frames, and those that its flows cross */
  ZoeNode **children; /* ZOE_GROUP_SIZE of them, in a group */
};

ZoeNode *zoe_node_ref (ZoeNode *node);
void zoe_node_unref (ZoeNode *node);

/* Takes over `node`, and groups the last of `roots` whenever enough are of one height. */
void zoe_nodes_append (GPtrArray *roots, ZoeNode *node);

const ZoeNodeRow *zoe_node_search_row (const ZoeNode *node, ZoeRowKey key);

static inline const ZoeNodeRow *
zoe_node_find_row (const ZoeNode *node, ZoeRowKey key)
{
  if (key.depth < node->n_rows && zoe_row_key_compare (node->rows[key.depth].key, key) == 0)
    return &node->rows[key.depth];
  return zoe_node_search_row (node, key);
}
