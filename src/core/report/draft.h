/* A tree on its way from an aggregate to a ZoeTree: an array of ZoeTreeNode, in which an id is still the
 * index of a label, and each node owns its deltas. Each call here takes over the draft that it is given. */
#pragma once

#include "report/tree.h"
#include "store/large.h"

#define zoe_draft_at(draft, index) (&g_array_index ((draft), ZoeTreeNode, (index)))

/* It is empty, with room for that many. */
GArray *zoe_draft_new (guint32 reserved);

/* Where a node goes in an arranged draft. */
typedef struct {
  guint32 parent; /* as it was: an earlier node, or ZOE_TREE_NO_PARENT. The rest start as 0 */
  guint32 place;
  guint32 size; /* of its subtree; 0 if it is left out */
  guint32 depth;
  guint32 n_children;
} ZoeSeat;

/* Fills in the seats. `order` and `count` are as for zoe_draft_arrange(). */
void zoe_seats_assign (ZoeSeat *seats, guint32 n_seats, const guint32 *order, guint32 count);

/* Puts a node in its seat, of a draft that is already as long as it will be. */
ZoeTreeNode *zoe_draft_seat (GArray *draft, const ZoeSeat *seats, guint32 index, const ZoeTreeNode *node);

/* Puts parents first, and sets `after`, `depth` and `n_children`. Siblings go by their places in `order`,
 * which lists the nodes to keep. A node that is kept needs its parent. */
GArray *zoe_draft_arrange (GArray *draft, const guint32 *order, guint32 count);

/* Keeps the order of siblings, or puts the longest first. */
GArray *zoe_draft_sort (GArray *draft, gboolean by_time);

/* Adds the deltas of `other` to the node's: the own ones, the inclusive ones, or both. */
void zoe_node_add_deltas (ZoeTreeNode *node, const ZoeTreeNode *other, gboolean own, gboolean inclusive);

/* These take an arranged draft, and give one that is not. The first gives only own costs, and the second
 * needs inclusive ones. `is_wanted` says for each label whether it gets a root. */
GArray *zoe_draft_fold (GArray *draft, guint n_labels);
GArray *zoe_draft_invert (GArray *draft, const guint8 *is_wanted, guint n_labels, guint callers,
                          GPtrArray *notices);
