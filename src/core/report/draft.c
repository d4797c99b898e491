#include "report/draft.h"

#include "report/order.h"

static void
clear_node (gpointer node)
{
  g_free ((gpointer) ((ZoeTreeNode *) node)->deltas);
}

GArray *
zoe_draft_new (guint32 reserved)
{
  GArray *draft = g_array_sized_new (FALSE, FALSE, sizeof (ZoeTreeNode), reserved);

  zoe_large_advise (draft->data);
  g_array_set_clear_func (draft, clear_node);
  return draft;
}

/* Sizes add up backwards and places are dealt out forwards, so no step waits for memory, as a walk would. */
void
zoe_seats_assign (ZoeSeat *seats, guint32 n_seats, const guint32 *order, guint32 count)
{
  g_autofree guint32 *taken =
      zoe_large_new0 (guint32, n_seats + 1); /* beneath each node, and then at the top */

  for (guint32 i = 0; i < count; i++)
    seats[order[i]].size = 1;
  for (ZoeSeat *seat = seats + n_seats; seat-- > seats;) {
    if (seat->size > 0 && seat->parent != ZOE_TREE_NO_PARENT) {
      seats[seat->parent].size += seat->size;
      seats[seat->parent].n_children++;
    }
  }
  for (guint32 i = 0; i < count; i++) {
    ZoeSeat *seat = &seats[order[i]];

    seat->place = taken[MIN (seat->parent, n_seats)];
    taken[MIN (seat->parent, n_seats)] += seat->size;
  }
  for (ZoeSeat *seat = seats; seat < seats + n_seats; seat++) {
    if (seat->size > 0 && seat->parent != ZOE_TREE_NO_PARENT) {
      seat->place += seats[seat->parent].place + 1;
      seat->depth = seats[seat->parent].depth + 1;
    }
  }
}

ZoeTreeNode *
zoe_draft_seat (GArray *draft, const ZoeSeat *seats, guint32 index, const ZoeTreeNode *node)
{
  const ZoeSeat *seat = &seats[index];
  ZoeTreeNode *seated = zoe_draft_at (draft, seat->place);

  if (index + ZOE_LOOK_AHEAD / 2 < draft->len)
    zoe_prefetch (zoe_draft_at (draft, seat[ZOE_LOOK_AHEAD / 2].place), sizeof *node);
  *seated = *node;
  seated->parent = seat->parent != ZOE_TREE_NO_PARENT ? seats[seat->parent].place : ZOE_TREE_NO_PARENT;
  seated->after = seat->place + seat->size;
  seated->depth = seat->depth;
  seated->n_children = seat->n_children;
  return seated;
}

GArray *
zoe_draft_arrange (GArray *draft, const guint32 *order, guint32 count)
{
  g_autoptr (GArray) old = draft;
  g_autofree ZoeSeat *seats = zoe_large_new (ZoeSeat, old->len + 1);

  for (guint32 i = 0; i < old->len; i++)
    seats[i] = (ZoeSeat){ zoe_draft_at (old, i)->parent };
  zoe_seats_assign (seats, old->len, order, count);
  draft = g_array_set_size (zoe_draft_new (count), count);
  for (guint32 i = 0; i < old->len; i++) {
    if (seats[i].size > 0)
      zoe_draft_seat (draft, seats, i, zoe_draft_at (old, i));
    else
      clear_node (zoe_draft_at (old, i));
  }
  g_array_set_clear_func (old, NULL);
  return draft;
}

GArray *
zoe_draft_sort (GArray *draft, gboolean by_time)
{
  if (draft->len == 0)
    return draft;

  /* With no stride, all have the same key. */
  g_autofree guint32 *order =
      zoe_order_new (draft->len, (ZoeOrderKeys){ &zoe_draft_at (draft, 0)->total,
                                                 by_time ? sizeof (ZoeTreeNode) : 0, TRUE });
  return zoe_draft_arrange (draft, order, draft->len);
}

void
zoe_node_add_deltas (ZoeTreeNode *node, const ZoeTreeNode *other, gboolean own, gboolean inclusive)
{
  if (other->n_deltas == 0)
    return;

  ZoeDelta *sums = g_new (ZoeDelta, node->n_deltas + other->n_deltas);
  guint count = 0, kept = 0;
  for (guint i = 0; i < other->n_deltas; i++) {
    const ZoeDelta *delta = &other->deltas[i];

    while (kept < node->n_deltas && strcmp (node->deltas[kept].counter, delta->counter) <= 0)
      sums[count++] = node->deltas[kept++];
    if (count == 0 || sums[count - 1].counter != delta->counter)
      sums[count++] = (ZoeDelta){ delta->counter };
    sums[count - 1].own += own ? delta->own : 0;
    sums[count - 1].inclusive += inclusive ? delta->inclusive : 0;
  }
  while (kept < node->n_deltas)
    sums[count++] = node->deltas[kept++];
  clear_node (node);
  node->deltas = sums;
  node->n_deltas = count;
}
