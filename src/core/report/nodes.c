#include "report/nodes.h"

#include "report/graph-index.h"
#include "report/instants.h"
#include "report/notices.h"
#include "report/scan.h"

/* The span of a node that a zone is in. */
typedef struct {
  guint32 place;
  guint32 phase; /* an index into the place's */
} Owner;

typedef struct {
  ZoeGraphIndex index;
  GArray *rows; /* for each place */
  GArray *owners;
} Survey;

static void
clear_row (gpointer data)
{
  ZoeNodesRow *row = data;

  g_clear_pointer (&row->phases, g_array_unref);
  g_clear_pointer (&row->quantities, g_array_unref);
  g_clear_pointer (&row->speculated, g_array_unref);
}

static ZoeNodesRow *
get_row (Survey *survey, guint32 place)
{
  while (survey->rows->len <= place)
    g_array_append_vals (survey->rows,
                         &(ZoeNodesRow){ .phases = g_array_new (FALSE, TRUE, sizeof (ZoeNodePhase)),
                                         .quantities = g_array_new (FALSE, TRUE, sizeof (ZoeNodeQuantity)),
                                         .speculated = g_array_new (FALSE, FALSE, sizeof (guint64)) },
                         1);
  return &g_array_index (survey->rows, ZoeNodesRow, place);
}

/* Of structs that start with a name, which is compared by address. A node has few. */
static guint32
find_named (GArray *items, const char *name)
{
  gsize size = g_array_get_element_size (items);
  guint32 i = 0;

  while (i < items->len && *(const char **) (items->data + i * size) != name)
    i++;
  if (i == items->len)
    *(const char **) (g_array_set_size (items, i + 1)->data + i * size) = name;
  return i;
}

static ZoeNodeQuantity *
get_quantity (ZoeNodesRow *row, const char *name)
{
  guint32 index = find_named (row->quantities, name);
  return &g_array_index (row->quantities, ZoeNodeQuantity, index);
}

static void
add_allocations (ZoeNodesRow *row, ZoeBytes details)
{
  for (ZoeDetail detail; zoe_detail_get (&details, &detail);) {
    row->allocations += detail.kind == ZOE_DETAIL_ALLOCATIONS ? detail.natural : 0;
    row->allocated_bytes += detail.kind == ZOE_DETAIL_ALLOCATED_BYTES ? detail.natural : 0;
  }
}

static gboolean
add_spans (gpointer data, const ZoeBatch *batch, GError **error)
{
  Survey *survey = data;
  Owner *owners = (Owner *) g_array_set_size (survey->owners, batch->n_calls)->data;

  owners[ZOE_CALL_TRACK].place = ZOE_NO_PLACE;
  for (guint32 n = 0; n < batch->count; n++) {
    guint32 i = batch->in_order[n];
    const ZoeCall *call = &batch->calls[i];
    ZoeBytes details = call->flags & ZOE_CALL_HAS_DETAILS ? batch->details[i] : ZOE_NO_DETAILS;
    guint32 site, place = zoe_graph_index_find (&survey->index, batch->track, details, &site);
    Owner *owner = &owners[i];

    *owner = owners[call->parent];
    if (place != ZOE_NO_PLACE)
      *owner =
          (Owner){ place, find_named (get_row (survey, place)->phases,
                                      survey->index.capture->sites[site != 0 ? site : call->site].name) };
    if (owner->place == ZOE_NO_PLACE || !(call->flags & ZOE_CALL_COUNTS))
      continue;

    ZoeNodesRow *row = get_row (survey, owner->place);
    ZoeNodePhase *phase = &g_array_index (row->phases, ZoeNodePhase, owner->phase);
    zoe_sum_add (&phase->self, call->self);
    zoe_sum_add (&row->self, call->self);
    if (!(call->flags & ZOE_CALL_OPEN))
      add_allocations (row, details);
    if (place != ZOE_NO_PLACE) {
      zoe_sum_add (&phase->total, zoe_call_get_time (call));
      phase->calls += zoe_call_is_whole (call);
      row->runs += zoe_call_is_whole (call) && g_str_equal (phase->name, "evaluate");
    }
  }
  return TRUE;
}

static void
add_instant (const ZoeTrack *track, const ZoeZone *instant, ZoeBytes details, gpointer data)
{
  Survey *survey = data;
  ZoeGraphEventKind kind = instant->flags >> ZOE_NODE_EVENT_SHIFT & 3;
  guint32 phase, place = zoe_graph_index_find (&survey->index, track, details, &phase);
  if (place == ZOE_NO_PLACE)
    return;

  ZoeNodesRow *row = get_row (survey, place);
  row->computed += kind == ZOE_GRAPH_EVENT_COMPUTED;
  if (kind == ZOE_GRAPH_EVENT_QUANTITY)
    zoe_sum_add (&get_quantity (row, survey->index.capture->sites[instant->site].name)->sum, instant->value);
  if (kind == ZOE_GRAPH_EVENT_SPECULATED)
    g_array_append_val (row->speculated, instant->value);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  guint64 left = *(const guint64 *) a, right = *(const guint64 *) b;
  return (left > right) - (left < right);
}

static void
tidy_row (ZoeNodesRow *row, const ZoeGraphPlace *place)
{
  guint64 *ids = (guint64 *) row->speculated->data;
  guint count = 0;

  row->is_graph = place->depth % 2 == 0;
  row->id = place->id;
  row->name = place->name;
  row->process = place->process;
  row->depth = place->depth;
  g_array_sort (row->phases, compare_names);
  g_array_sort (row->quantities, compare_names);
  g_array_sort (row->speculated, compare_ids);
  for (guint i = 0; i < row->speculated->len; i++)
    if (count == 0 || ids[i] != ids[count - 1])
      ids[count++] = ids[i];
  g_array_set_size (row->speculated, count);
}

/* Returns, for each place, whether the name filter lets it through, or something beneath it. */
static guint8 *
roll_up (Survey *survey, const ZoeScope *scope)
{
  guint8 *is_wanted = g_malloc0 (survey->index.places->len + 1);

  for (guint32 i = survey->index.places->len; i-- > 0;) {
    const ZoeGraphPlace *place = zoe_graph_index_get (&survey->index, i);
    ZoeNodesRow *row = get_row (survey, i),
                *parent = place->depth > 0 ? get_row (survey, place->parent) : NULL;

    tidy_row (row, place);
    is_wanted[i] |= zoe_scope_has_name (scope, place->name != NULL ? place->name : "");
    zoe_sum_add (&row->inclusive, row->self);
    for (guint q = 0; q < row->quantities->len; q++) {
      ZoeNodeQuantity *quantity = &g_array_index (row->quantities, ZoeNodeQuantity, q);

      zoe_sum_add (&quantity->inclusive, quantity->sum);
      if (parent != NULL)
        zoe_sum_add (&get_quantity (parent, quantity->name)->inclusive, quantity->inclusive);
    }
    if (parent != NULL) {
      is_wanted[place->parent] |= is_wanted[i];
      zoe_sum_add (&parent->inclusive, row->inclusive);
      parent->allocations += row->allocations;
      parent->allocated_bytes += row->allocated_bytes;
    }
  }
  return is_wanted;
}

static int
compare_times (gconstpointer a, gconstpointer b, gpointer survey)
{
  const ZoeNodesRow *left = get_row (survey, *(const guint32 *) a),
                    *right = get_row (survey, *(const guint32 *) b);
  return left->inclusive != right->inclusive ? (left->inclusive < right->inclusive ? 1 : -1)
                                             : compare_ids (&left->id, &right->id);
}

static ZoeNodes *
finish_survey (Survey *survey, ZoeCapture *capture, const ZoeScope *scope)
{
  g_autoptr (GPtrArray) notices = zoe_notices_new (capture);
  g_autofree guint8 *is_wanted = roll_up (survey, scope);
  g_autofree guint32 *list = zoe_graph_index_list (&survey->index, compare_times, survey);
  ZoeNodes *nodes = g_new (ZoeNodes, 1);

  *nodes = (ZoeNodes){ g_new (ZoeNodesRow, survey->rows->len), 0, zoe_notices_finish (notices),
                       zoe_capture_ref (capture) };
  for (guint32 i = 0; i < survey->rows->len; i++) {
    if (is_wanted[list[i]]) {
      nodes->rows[nodes->n_rows++] = *get_row (survey, list[i]);
      *get_row (survey, list[i]) = (ZoeNodesRow){ 0 };
    }
  }
  return nodes;
}

ZoeNodes *
zoe_nodes_new (ZoeCapture *capture, const ZoeScope *scope, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (ZoeNodesRow));
  g_autoptr (GArray) owners = g_array_new (FALSE, FALSE, sizeof (Owner));
  Survey survey = { .rows = rows, owners };
  ZoeScan scan = { capture, zoe_scope_or_all (scope), .is_serial = TRUE, &survey, .add = add_spans };
  ZoeNodes *nodes = NULL;

  g_array_set_clear_func (rows, clear_row);
  zoe_graph_index_init (&survey.index, capture);
  g_autoptr (GPtrArray) workers = zoe_scan_run (&scan, cancellable, error);
  if (workers != NULL &&
      zoe_instants_visit_all (capture, scan.scope, ZOE_LANE_NODES, add_instant, &survey, cancellable, error))
    nodes = finish_survey (&survey, capture, scan.scope);
  zoe_graph_index_clear (&survey.index);
  return nodes;
}

void
zoe_nodes_free (ZoeNodes *nodes)
{
  for (gsize i = 0; i < nodes->n_rows; i++)
    clear_row (&nodes->rows[i]);
  g_free (nodes->rows);
  g_strfreev (nodes->notices);
  zoe_capture_unref (nodes->capture);
  g_free (nodes);
}
