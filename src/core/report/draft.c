#include "report/draft.h"

static void
clear_node (gpointer node)
{
  g_free ((gpointer) ((ZoeTreeNode *) node)->deltas);
}

GArray *
zoe_draft_new (void)
{
  GArray *draft = g_array_new (FALSE, FALSE, sizeof (ZoeTreeNode));

  g_array_set_clear_func (draft, clear_node);
  return draft;
}

typedef struct {
  guint32 first_child;
  guint32 next_sibling;
  guint32 place;
} Links;

GArray *
zoe_draft_arrange (GArray *draft, const guint32 *order, guint32 count)
{
  g_autoptr (GArray) old = draft;
  g_autofree Links *links = memset (g_new (Links, old->len + 1), 0xff, (old->len + 1) * sizeof (Links));
  Links *top = &links[old->len];
  guint32 placed = 0;

  draft = g_array_set_size (zoe_draft_new (), count);
  for (guint32 i = count; i-- > 0;) {
    guint32 parent = zoe_draft_at (old, order[i])->parent;
    Links *above = parent != ZOE_TREE_NO_PARENT ? &links[parent] : top;

    links[order[i]].next_sibling = above->first_child;
    above->first_child = order[i];
  }

  for (guint32 at = top->first_child; at != G_MAXUINT32;) {
    ZoeTreeNode *node = zoe_draft_at (draft, placed);

    *node = *zoe_draft_at (old, at);
    zoe_draft_at (old, at)->deltas = NULL;
    links[at].place = placed++;
    node->n_children = node->depth = 0;
    if (node->parent != ZOE_TREE_NO_PARENT) {
      node->parent = links[node->parent].place;
      node->depth = zoe_draft_at (draft, node->parent)->depth + 1;
      zoe_draft_at (draft, node->parent)->n_children++;
    }

    guint32 next = links[at].first_child;
    for (; next == G_MAXUINT32 && at != ZOE_TREE_NO_PARENT; at = zoe_draft_at (old, at)->parent) {
      zoe_draft_at (draft, links[at].place)->after = placed;
      next = links[at].next_sibling;
    }
    at = next;
  }
  return draft;
}

static int
compare_totals (gconstpointer a, gconstpointer b, gpointer draft)
{
  gint64 left = zoe_draft_at ((GArray *) draft, *(const guint32 *) a)->total,
         right = zoe_draft_at ((GArray *) draft, *(const guint32 *) b)->total;
  return (left < right) - (left > right);
}

GArray *
zoe_draft_sort (GArray *draft, gboolean by_time)
{
  g_autofree guint32 *order = g_new (guint32, draft->len + 1);

  for (guint32 i = 0; i < draft->len; i++)
    order[i] = i;
  if (by_time && draft->len > 0)
    g_qsort_with_data (order, (gint) draft->len, sizeof *order, compare_totals, draft);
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
