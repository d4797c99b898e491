#include "report/nodes.h"

#include "report/table.h"

#include <math.h>

#define DEEPEST_INDENT 40

static double
time_for_each (const ZoeNodesRow *row, const ZoeNodeQuantity *quantity)
{
  return quantity->inclusive > 0 ? (double) row->inclusive / (double) quantity->inclusive : NAN;
}

static JsonObject *
add_named (JsonArray *array, const char *name)
{
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "name", name);
  json_array_add_object_element (array, object);
  return object;
}

static void
add_lists_to_json (ZoeTable *table, const ZoeNodesRow *row)
{
  JsonArray *phases = json_array_new (), *quantities = json_array_new (), *speculated = json_array_new ();

  for (guint i = 0; i < row->phases->len; i++) {
    const ZoeNodePhase *phase = &g_array_index (row->phases, ZoeNodePhase, i);
    JsonObject *item = add_named (phases, phase->name);

    json_object_set_int_member (item, "calls", (gint64) phase->calls);
    json_object_set_int_member (item, "total_ns", phase->total);
    json_object_set_int_member (item, "self_ns", phase->self);
  }
  for (guint i = 0; i < row->quantities->len; i++) {
    const ZoeNodeQuantity *quantity = &g_array_index (row->quantities, ZoeNodeQuantity, i);
    JsonObject *item = add_named (quantities, quantity->name);

    json_object_set_int_member (item, "sum", quantity->sum);
    json_object_set_int_member (item, "inclusive", quantity->inclusive);
    zoe_json_set_real (item, "each_ns", time_for_each (row, quantity));
  }
  for (guint i = 0; i < row->speculated->len; i++) {
    g_autofree char *id = g_strdup_printf ("%" G_GUINT64_FORMAT, g_array_index (row->speculated, guint64, i));
    json_array_add_string_element (speculated, id);
  }
  zoe_table_add_array (table, "phases", phases);
  zoe_table_add_array (table, "quantities", quantities);
  zoe_table_add_array (table, "speculated", speculated);
}

static char *
print_for_programs (const ZoeNodes *nodes, ZoeReportStyle style)
{
  static const ZoeColumn columns[] = { { "name" },           { "id" },           { "role" },
                                       { "depth" },          { "inclusive_ns" }, { "self_ns" },
                                       { "runs" },           { "computed" },     { "allocations" },
                                       { "allocated_bytes" } };
  ZoeTable *table = zoe_table_new (style, columns, G_N_ELEMENTS (columns));

  for (gsize i = 0; i < nodes->n_rows; i++) {
    const ZoeNodesRow *row = &nodes->rows[i];

    zoe_table_add_text (table, row->name);
    zoe_table_add_id (table, row->id);
    zoe_table_add_text (table, row->is_graph ? "graph" : "node");
    zoe_table_add_integer (table, row->depth);
    zoe_table_add_time (table, row->inclusive);
    zoe_table_add_time (table, row->self);
    zoe_table_add_integer (table, (gint64) row->runs);
    zoe_table_add_integer (table, (gint64) row->computed);
    zoe_table_add_integer (table, (gint64) row->allocations);
    zoe_table_add_integer (table, (gint64) row->allocated_bytes);
    if (style == ZOE_REPORT_JSON)
      add_lists_to_json (table, row);
  }
  return zoe_table_finish (table, "nodes", nodes->notices);
}

static char *
describe_row (const ZoeNodesRow *row, int indent)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%*s%s%s%s#%" G_GUINT64_FORMAT, indent, "", row->is_graph ? "Graph " : "",
                   row->name != NULL ? row->name : "", row->name != NULL ? " " : "", row->id);
  if (row->runs + row->computed > 0)
    g_string_append_printf (text, "; computed in %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " runs",
                            row->computed, row->runs);
  for (guint i = 0; i < row->quantities->len; i++) {
    const ZoeNodeQuantity *quantity = &g_array_index (row->quantities, ZoeNodeQuantity, i);

    g_string_append_printf (text, "; %s: %" G_GINT64_FORMAT, quantity->name, quantity->inclusive);
    if (quantity->inclusive > 0) {
      zoe_append_fixed (g_string_append (text, ", "), 0, 2, time_for_each (row, quantity));
      g_string_append (text, " ns each");
    }
  }
  if (row->allocations > 0)
    g_string_append_printf (text, "; allocations: %" G_GUINT64_FORMAT ", of %" G_GUINT64_FORMAT " bytes",
                            row->allocations, row->allocated_bytes);
  for (guint i = 0; i < row->speculated->len; i++)
    g_string_append_printf (text, "%s #%" G_GUINT64_FORMAT, i == 0 ? "; speculated:" : "",
                            g_array_index (row->speculated, guint64, i));
  return g_string_free (text, FALSE);
}

char *
zoe_nodes_print (const ZoeNodes *nodes, ZoeReportStyle style)
{
  static const ZoeColumn columns[] = {
    { NULL, "Calls" }, { NULL, "Total" }, { NULL, "Self" }, { NULL, "Graph, node and phase" }
  };

  if (style != ZOE_REPORT_TEXT)
    return print_for_programs (nodes, style);

  ZoeTable *table = zoe_table_new (style, columns, G_N_ELEMENTS (columns));
  for (gsize i = 0; i < nodes->n_rows; i++) {
    const ZoeNodesRow *row = &nodes->rows[i];
    int indent = 2 * (int) MIN (row->depth, DEEPEST_INDENT);
    g_autofree char *description = describe_row (row, indent);

    zoe_table_add_text (table, NULL);
    zoe_table_add_time (table, row->inclusive);
    zoe_table_add_mean_time (table, row->is_graph ? NAN : (double) row->self);
    zoe_table_add_text (table, description);
    for (guint p = 0; p < row->phases->len; p++) {
      const ZoeNodePhase *phase = &g_array_index (row->phases, ZoeNodePhase, p);
      g_autofree char *name = g_strdup_printf ("%*s  (%s)", indent, "", phase->name);

      zoe_table_add_integer (table, (gint64) phase->calls);
      zoe_table_add_time (table, phase->total);
      zoe_table_add_time (table, phase->self);
      zoe_table_add_text (table, name);
    }
  }
  return zoe_table_finish (table, "nodes", nodes->notices);
}
