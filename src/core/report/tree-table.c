#include "report/tree-table.h"

#include "report/identity.h"
#include "report/table.h"

static const ZoeColumn columns[] = {
  { "name" },
  { "file" },
  { "line" },
  { "kind" },
  { "role" },
  { "depth" },
  { "parent" },
  { "calls" },
  { "total_ns" },
  { "self_ns" },
  { "min_ns" },
  { "max_ns" },
  { "mean_ns" },
  { "mean_self_ns" },
  { "percent_of_parent" },
  { "percent" },
  { "allocations" },
  { "allocated_bytes" },
  { "frees" },
  { "freed_bytes" },
  { "overhead_ns" },
  { "inclusive_allocations" },
  { "inclusive_allocated_bytes" },
  { "inclusive_frees" },
  { "inclusive_freed_bytes" },
  { "inclusive_overhead_ns" },
  { "ticks" },
  { "self_ticks" },
  { "mean_ticks" },
  { "max_ticks" },
  { "noisy" },
};

static void
add_sum (ZoeTable *table, gint64 sum, guint iterations)
{
  if (iterations == 1)
    zoe_table_add_integer (table, sum);
  else
    zoe_table_add_real (table, (double) sum / iterations);
}

static void
add_costs (ZoeTable *table, const ZoeCosts *costs, guint iterations)
{
  add_sum (table, (gint64) costs->allocations, iterations);
  add_sum (table, (gint64) costs->allocated_bytes, iterations);
  add_sum (table, (gint64) costs->frees, iterations);
  add_sum (table, (gint64) costs->freed_bytes, iterations);
  zoe_table_add_real (table, costs->overhead / iterations);
}

static JsonArray *
deltas_to_json (const ZoeTreeNode *node, guint iterations)
{
  JsonArray *deltas = json_array_new ();

  for (guint i = 0; i < node->n_deltas; i++) {
    JsonObject *delta = json_object_new ();

    json_object_set_string_member (delta, "name", node->deltas[i].counter);
    zoe_json_set_real (delta, "own", node->deltas[i].own / iterations);
    zoe_json_set_real (delta, "inclusive", node->deltas[i].inclusive / iterations);
    json_array_add_object_element (deltas, delta);
  }
  return deltas;
}

static const char *
role_of (const ZoeTreeNode *node)
{
  if (node->flags & (ZOE_NODE_IS_TRACK | ZOE_NODE_IS_MARKER))
    return node->flags & ZOE_NODE_IS_TRACK ? "track" : "marker";
  return node->flags & ZOE_NODE_IS_REENTERED ? "recursive" : "zone";
}

char *
zoe_tree_print_table (const ZoeTree *tree, ZoeReportStyle style, guint iterations)
{
  ZoeTable *table = zoe_table_new (style, columns, G_N_ELEMENTS (columns));

  json_object_set_int_member (zoe_table_get_root (table), "iterations", iterations);
  for (const ZoeTreeNode *node = tree->nodes; node != NULL && node < tree->nodes + tree->n_nodes; node++) {
    zoe_table_add_text (table, node->name);
    zoe_table_add_text (table, node->file);
    zoe_table_add_integer (table, node->line);
    zoe_table_add_text (table, zoe_track_kind_get_key (node->kind));
    zoe_table_add_text (table, role_of (node));
    zoe_table_add_integer (table, node->depth);
    zoe_table_add_integer (table, node->parent != ZOE_TREE_NO_PARENT ? (gint64) node->parent : -1);
    add_sum (table, (gint64) node->calls, iterations);
    add_sum (table, node->total, iterations);
    add_sum (table, node->self, iterations);
    zoe_table_add_time (table, node->min);
    zoe_table_add_time (table, node->max);
    zoe_table_add_mean_time (table, node->mean);
    zoe_table_add_mean_time (table, node->mean_self);
    zoe_table_add_real (table, node->percent_of_parent);
    zoe_table_add_real (table, node->percent);
    add_costs (table, &node->own, iterations);
    add_costs (table, &node->inclusive, iterations);
    add_sum (table, (gint64) node->ticks.total, iterations);
    add_sum (table, (gint64) node->ticks.self, iterations);
    zoe_table_add_real (table, zoe_ticks_get_mean (&node->ticks));
    zoe_table_add_integer (table, (gint64) node->ticks.max);
    zoe_table_add_flag (table, (node->flags & ZOE_NODE_IS_NOISY) != 0);
    if (style == ZOE_REPORT_JSON)
      zoe_table_add_array (table, "counters", node->n_deltas > 0 ? deltas_to_json (node, iterations) : NULL);
  }
  return zoe_table_finish (table, "rows", tree->notices);
}
