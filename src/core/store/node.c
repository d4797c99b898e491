#include "store/node.h"

#include "store/segment.h"

ZoeNode *
zoe_node_ref (ZoeNode *node)
{
  g_atomic_ref_count_inc (&node->references);
  return node;
}

void
zoe_node_unref (ZoeNode *node)
{
  if (!g_atomic_ref_count_dec (&node->references))
    return;

  if (node->height == 0)
    zoe_segment_clear ((ZoeSegment *) node);
  for (guint i = 0; node->height > 0 && i < ZOE_GROUP_SIZE; i++)
    zoe_node_unref (node->children[i]);
  for (guint i = 0; i < node->n_rows; i++)
    g_free (node->rows[i].summary);
  g_free (node->children);
  g_free (node->rows);
  g_free (node);
}

static int
compare_key_to_row (gconstpointer key, gconstpointer row)
{
  return zoe_row_key_compare (*(const ZoeRowKey *) key, ((const ZoeNodeRow *) row)->key);
}

/* A segment from deep in a recursion has an unbroken run of depths, which does not start at 0. */
const ZoeNodeRow *
zoe_node_search_row (const ZoeNode *node, ZoeRowKey key)
{
  if (node->n_rows == 0 || compare_key_to_row (&key, node->rows) < 0 ||
      compare_key_to_row (&key, &node->rows[node->n_rows - 1]) > 0)
    return NULL;

  guint32 guess = key.depth - node->rows->key.depth;
  if (guess < node->n_rows && compare_key_to_row (&key, &node->rows[guess]) == 0)
    return &node->rows[guess];
  return bsearch (&key, node->rows, node->n_rows, sizeof (ZoeNodeRow), compare_key_to_row);
}

/* Merges the least row that the children have left, and moves their cursors past it. */
static gboolean
merge_next_row (ZoeNode *const *children, guint *cursors, ZoeNodeRow *merged)
{
  const ZoeSummary *summaries[ZOE_GROUP_SIZE];
  const ZoeNodeRow *least = NULL;
  ZoeExtent extent = ZOE_EXTENT_EMPTY;
  guint n_summaries = 0;

  for (guint i = 0; i < ZOE_GROUP_SIZE; i++)
    if (cursors[i] < children[i]->n_rows &&
        (least == NULL || compare_key_to_row (&least->key, &children[i]->rows[cursors[i]]) > 0))
      least = &children[i]->rows[cursors[i]];
  if (least == NULL)
    return FALSE;

  *merged = (ZoeNodeRow){ least->key, ZOE_SPAN_EMPTY };
  for (guint i = 0; i < ZOE_GROUP_SIZE; i++) {
    if (cursors[i] == children[i]->n_rows ||
        compare_key_to_row (&least->key, &children[i]->rows[cursors[i]]) != 0)
      continue;

    const ZoeNodeRow *row = &children[i]->rows[cursors[i]++];
    zoe_span_cover (&merged->span, row->span.start, row->span.end);
    merged->count += row->count;
    if (row->key.lane >= ZOE_LANE_COUNTERS)
      zoe_extent_join (&extent, row->extent);
    else if (row->summary != NULL)
      summaries[n_summaries++] = row->summary;
  }
  if (merged->key.lane >= ZOE_LANE_COUNTERS)
    merged->extent = g_memdup2 (&extent, sizeof extent);
  else
    merged->summary = zoe_summary_merge (summaries, n_summaries);
  return TRUE;
}

static ZoeNode *
new_group (ZoeNode *const *children)
{
  ZoeNode *group = g_new0 (ZoeNode, 1);
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (ZoeNodeRow));
  guint cursors[ZOE_GROUP_SIZE] = { 0 };
  ZoeNodeRow row;

  g_atomic_ref_count_init (&group->references);
  group->height = children[0]->height + 1;
  group->charged = ZOE_SPAN_EMPTY;
  group->children = g_new (ZoeNode *, ZOE_GROUP_SIZE);
  for (guint i = 0; i < ZOE_GROUP_SIZE; i++) {
    group->children[i] = zoe_node_ref (children[i]);
    group->zones += children[i]->zones;
    if (group->unfinished == 0)
      group->unfinished_site = children[i]->unfinished_site;
    group->unfinished += children[i]->unfinished;
    zoe_span_cover (&group->charged, children[i]->charged.start, children[i]->charged.end);
  }

  while (merge_next_row (children, cursors, &row))
    g_array_append_val (rows, row);
  group->n_rows = rows->len;
  group->rows = (ZoeNodeRow *) g_array_free (rows, FALSE);
  return group;
}

void
zoe_nodes_append (GPtrArray *roots, ZoeNode *node)
{
  g_ptr_array_add (roots, node);
  if (roots->len < ZOE_GROUP_SIZE)
    return;

  ZoeNode *const *last = (ZoeNode *const *) roots->pdata + roots->len - ZOE_GROUP_SIZE;
  if (last[0]->height == node->height) {
    ZoeNode *group = new_group (last);
    g_ptr_array_set_size (roots, (gint) roots->len - ZOE_GROUP_SIZE);
    zoe_nodes_append (roots, group);
  }
}
