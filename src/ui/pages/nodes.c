#include "report/nodes.h"

#include "render/format.h"
#include "ui/pages/builders.h"

#include <glib/gi18n.h>

#define FIELD(member) ZOE_FIELD (ZoeNodesRow, member)

static char *
name (const ZoeSheet *sheet, gconstpointer data)
{
  const ZoeNodesRow *row = data;
  g_autofree char *id =
      g_strdup_printf ("%s%s#%" G_GUINT64_FORMAT, row->name ? row->name : "", row->name ? " " : "", row->id);
  return row->is_graph ? g_strdup_printf (_ ("Graph %s"), id) : g_steal_pointer (&id);
}

static char *
list_phases (const ZoeSheet *sheet, gconstpointer row)
{
  const GArray *phases = ((const ZoeNodesRow *) row)->phases;
  GString *text = g_string_new (NULL);

  for (guint i = 0; phases && i < phases->len; i++) {
    const ZoeNodePhase *phase = &g_array_index (phases, ZoeNodePhase, i);
    g_string_append_printf (text, "%s%s %s", i > 0 ? " · " : "", phase->name,
                            zoe_format_duration ((guint64) phase->total).text);
  }
  return g_string_free (text, FALSE);
}

static char *
list_quantities (const ZoeSheet *sheet, gconstpointer row)
{
  const GArray *quantities = ((const ZoeNodesRow *) row)->quantities;
  GString *text = g_string_new (NULL);

  for (guint i = 0; quantities && i < quantities->len; i++) {
    const ZoeNodeQuantity *quantity = &g_array_index (quantities, ZoeNodeQuantity, i);
    g_string_append_printf (text, "%s%s %" G_GINT64_FORMAT, i > 0 ? " · " : "", quantity->name,
                            quantity->inclusive);
  }
  return g_string_free (text, FALSE);
}

static double
count_speculated (const ZoeSheet *sheet, gconstpointer row)
{
  const GArray *speculated = ((const ZoeNodesRow *) row)->speculated;
  return speculated ? speculated->len : 0;
}

static const ZoeSheetColumn columns[] = {
  { N_ ("Node"), ZOE_UNIT_TEXT, .text = name },
  { N_ ("Total"), ZOE_UNIT_TIME, FIELD (inclusive) },
  { N_ ("Self"), ZOE_UNIT_TIME, FIELD (self) },
  { N_ ("Runs"), ZOE_UNIT_NUMBER, FIELD (runs) },
  { N_ ("Computed"), ZOE_UNIT_NUMBER, FIELD (computed) },
  { N_ ("Speculated"), ZOE_UNIT_NUMBER, .figure = count_speculated, ZOE_EXTRA },
  { N_ ("Allocations"), ZOE_UNIT_NUMBER, FIELD (allocations), ZOE_EXTRA },
  { N_ ("Allocated"), ZOE_UNIT_BYTES, FIELD (allocated_bytes), ZOE_EXTRA },
  { N_ ("Phases"), ZOE_UNIT_TEXT, .text = list_phases },
  { N_ ("Quantities"), ZOE_UNIT_TEXT, .text = list_quantities },
};

static const ZoeSheetKind sheet_kind = { "nodes", columns, G_N_ELEMENTS (columns), sizeof (ZoeNodesRow),
                                         FIELD (depth) };

static ZoeSheet *
answer (const ZoeQuestion *question, GCancellable *cancellable, GError **error)
{
  ZoeScope scope = zoe_question_get_scope (question);
  ZoeNodes *nodes = zoe_nodes_new (question->capture, &scope, cancellable, error);
  if (!nodes)
    return NULL;

  ZoeSheet *sheet = zoe_sheet_new (&sheet_kind, question->capture, nodes->rows, nodes->n_rows);
  zoe_sheet_keep_report (sheet, nodes, nodes->notices, (GDestroyNotify) zoe_nodes_free);
  sheet->open_depth = 1;
  return sheet;
}

GtkWidget *
zoe_nodes_page_new (ZoeView *view)
{
  static const ZoePageKind kind = { &sheet_kind, N_ ("Nodes"), N_ ("No graph nodes to show"), NULL, answer };
  return GTK_WIDGET (zoe_page_new (&kind, view));
}
