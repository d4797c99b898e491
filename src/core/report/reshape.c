/* Folding recursion, and inverting. */
#include "report/draft.h"

#include "report/branches.h"

#define MARKER_LABEL 0x80000000U

typedef struct {
  GArray *draft;
  ZoeChildIndex paths;
} Shape;

static guint32
find_node (Shape *shape, guint32 parent, const ZoeTreeNode *like, guint32 mark)
{
  guint32 index = zoe_child_index_get (&shape->paths, parent, (guint32) like->id | mark);

  if (index == shape->draft->len) {
    ZoeTreeNode node = { like->id,
                         like->name,
                         like->file,
                         like->line,
                         like->name_id,
                         like->kind,
                         like->flags | (mark == MARKER_LABEL ? ZOE_NODE_IS_MARKER : 0),
                         parent };
    g_array_append_val (shape->draft, node);
  }
  return index;
}

/* A call inside another that the node has is already in its inclusive figures. */
static void
add_figures (ZoeTreeNode *node, const ZoeTreeNode *other, gboolean is_outermost)
{
  ZoeTicks ticks = other->ticks;

  if (other->calls > 0) {
    node->min = node->calls > 0 ? MIN (node->min, other->min) : other->min;
    node->max = MAX (node->max, other->max);
    node->calls += other->calls;
    node->mean += (other->mean - node->mean) * ((double) other->calls / (double) node->calls);
  }
  zoe_sum_add (&node->self, other->self);
  zoe_costs_add (&node->own, &other->own);
  zoe_node_add_deltas (node, other, TRUE, is_outermost);
  ticks.total = is_outermost ? ticks.total : 0;
  zoe_ticks_add (&node->ticks, &ticks);
  if (is_outermost) {
    zoe_sum_add (&node->total, other->total);
    zoe_costs_add (&node->inclusive, &other->inclusive);
  }
}

/* What entering a node changed, to be put back when its subtree ends. */
typedef struct {
  guint32 label;
  guint32 label_place;
  guint32 place; /* on the folded path, of the node that it landed on */
  guint32 displaced;
} Step;

GArray *
zoe_draft_fold (GArray *draft, guint n_labels)
{
  g_autoptr (GArray) plain = draft;
  g_autofree guint32 *path = g_new0 (guint32, plain->len + 1), *places = g_new0 (guint32, n_labels + 1);
  g_autofree Step *steps = g_new0 (Step, plain->len + 1);
  Shape shape = { zoe_draft_new (plain->len) };

  zoe_child_index_init (&shape.paths);
  for (guint32 i = 0, depth = 0; i < plain->len; i++) {
    const ZoeTreeNode *node = zoe_draft_at (plain, i);

    for (; depth > node->depth; depth--) {
      places[steps[depth - 1].label] = steps[depth - 1].label_place;
      path[steps[depth - 1].place] = steps[depth - 1].displaced;
    }

    guint32 length = depth > 0 ? steps[depth - 1].place + 1 : 0, earlier = places[node->id];
    gboolean is_on_path = earlier < length && zoe_draft_at (shape.draft, path[earlier])->id == node->id;
    guint32 place = is_on_path ? earlier : length;
    guint32 child = find_node (&shape, length > 0 ? path[length - 1] : ZOE_TREE_NO_PARENT, node,
                               is_on_path ? MARKER_LABEL : 0);

    steps[depth++] = (Step){ (guint32) node->id, earlier, place, path[place] };
    places[node->id] = place;
    if (is_on_path)
      zoe_draft_at (shape.draft, path[place])->flags |= ZOE_NODE_IS_REENTERED;
    else
      path[place] = child;
    add_figures (zoe_draft_at (shape.draft, path[place]), node, !is_on_path);
  }

  /* Time has moved between subtrees, so totals are made again from self times. */
  for (guint32 i = 0; i < shape.draft->len; i++) {
    ZoeTreeNode *node = zoe_draft_at (shape.draft, i);
    node->total = node->self;
  }
  for (guint32 i = shape.draft->len; i-- > 0;) {
    const ZoeTreeNode *node = zoe_draft_at (shape.draft, i);
    if (node->parent != ZOE_TREE_NO_PARENT)
      zoe_sum_add (&zoe_draft_at (shape.draft, node->parent)->total, node->total);
  }
  zoe_child_index_clear (&shape.paths);
  return shape.draft;
}

/* Returns NULL if there are too many rows. */
static GArray *
invert_to_depth (const GArray *plain, const guint8 *is_wanted, guint n_labels, guint callers)
{
  g_autofree guint32 *inside_until = g_new0 (guint32, n_labels + 1);
  Shape shape = { zoe_draft_new (plain->len) };

  zoe_child_index_init (&shape.paths);
  for (guint32 i = 0; i < plain->len && shape.draft->len <= ZOE_MOST_PATHS; i++) {
    const ZoeTreeNode *node = zoe_draft_at (plain, i);
    if (node->flags & (ZOE_NODE_IS_TRACK | ZOE_NODE_IS_MARKER) || !is_wanted[node->id])
      continue;

    /* A name has a root for each kind of track, as it has a row in the statistics. */
    guint32 place = ZOE_TREE_NO_PARENT - node->kind;
    for (guint32 caller = i, step = 0; caller != ZOE_TREE_NO_PARENT && step <= callers; step++) {
      place = find_node (&shape, place, zoe_draft_at (plain, caller), 0);
      if (step == 0)
        zoe_draft_at (shape.draft, place)->parent = ZOE_TREE_NO_PARENT;
      add_figures (zoe_draft_at (shape.draft, place), node, i >= inside_until[node->id]);
      caller = zoe_draft_at (plain, caller)->parent;
    }
    inside_until[node->id] = MAX (inside_until[node->id], node->after);
  }
  zoe_child_index_clear (&shape.paths);
  if (shape.draft->len > ZOE_MOST_PATHS && callers > 0)
    g_clear_pointer (&shape.draft, g_array_unref);
  return shape.draft;
}

GArray *
zoe_draft_invert (GArray *draft, const guint8 *is_wanted, guint n_labels, guint callers, GPtrArray *notices)
{
  g_autoptr (GArray) plain = draft;
  guint fitting = callers;

  while ((draft = invert_to_depth (plain, is_wanted, n_labels, fitting)) == NULL)
    fitting /= 2;
  if (fitting < callers)
    g_ptr_array_add (notices,
                     g_strdup_printf ("The inverted tree stops at %u callers. With more it would have "
                                      "over %d rows.",
                                      fitting, ZOE_MOST_PATHS));
  return draft;
}
