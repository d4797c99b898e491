#include "report/graph-index.h"
#include "report/instants.h"
#include "report/scan.h"

typedef struct {
  ZoeGraphEvent event;
  guint32 place;
  guint32 rank; /* of its graph */
} Entry;

typedef struct {
  ZoeGraphIndex index;
  GArray *entries;
} Collection;

static void
collect (Collection *collection, ZoeGraphEvent event, ZoeBytes details)
{
  guint32 phase, place = zoe_graph_index_find (&collection->index, event.track, details, &phase);

  if (event.kind == ZOE_GRAPH_EVENT_SPAN && phase != 0)
    event.name = collection->index.capture->sites[phase].name;
  if (place != ZOE_NO_PLACE)
    g_array_append_vals (collection->entries, &(Entry){ event, place }, 1);
}

static gboolean
collect_spans (gpointer data, const ZoeBatch *batch, GError **error)
{
  const guint32 wanted = ZOE_CALL_COUNTS | ZOE_CALL_HAS_DETAILS;

  for (guint32 n = 0; n < batch->count; n++) {
    guint32 i = batch->in_order[n];
    const ZoeCall *call = &batch->calls[i];
    if ((call->flags & (wanted | ZOE_CALL_OPEN)) == wanted)
      collect (data,
               (ZoeGraphEvent){
                   ZOE_GRAPH_EVENT_SPAN, .track = batch->track, { call->start, call->start + call->length } },
               batch->details[i]);
  }
  return TRUE;
}

static void
collect_instant (const ZoeTrack *track, const ZoeZone *instant, ZoeBytes details, gpointer data)
{
  const Collection *collection = data;
  ZoeGraphEventKind kind = instant->flags >> ZOE_NODE_EVENT_SHIFT & 3;
  const char *name =
      kind == ZOE_GRAPH_EVENT_QUANTITY ? collection->index.capture->sites[instant->site].name : NULL;

  if (kind != ZOE_GRAPH_EVENT_SPAN)
    collect (
        data,
        (ZoeGraphEvent){ kind, .track = track, { instant->start, instant->start }, name, instant->value },
        details);
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  const Entry *left = a, *right = b;

  if (left->rank != right->rank)
    return left->rank > right->rank ? 1 : -1;
  if (left->event.track != right->event.track)
    return left->event.track->id > right->event.track->id ? 1 : -1;
  if (left->event.span.start != right->event.span.start)
    return left->event.span.start > right->event.span.start ? 1 : -1;
  return (left->event.span.end < right->event.span.end) - (left->event.span.end > right->event.span.end);
}

/* A graph that is not wanted has no rank. */
static void
rank_entries (Collection *collection, const char *graph)
{
  const ZoeGraphIndex *index = &collection->index;
  g_autofree guint32 *list = zoe_graph_index_list (index, NULL, NULL),
                     *ranks = g_new0 (guint32, index->places->len + 1);
  gboolean is_wanted = TRUE;

  for (guint32 i = 0; i < index->places->len; i++) {
    const ZoeGraphPlace *place = zoe_graph_index_get (index, list[i]);

    if (place->depth == 0)
      is_wanted = graph == NULL || g_strcmp0 (place->name, graph) == 0;
    ranks[list[i]] = is_wanted ? i : ZOE_NO_PLACE;
  }
  for (guint i = 0; i < collection->entries->len; i++) {
    Entry *entry = &g_array_index (collection->entries, Entry, i);
    entry->rank = ranks[zoe_graph_index_get (index, entry->place)->parent];
  }
  g_array_sort (collection->entries, compare_entries);
}

static void
give_entry (const ZoeGraphIndex *index, Entry entry, ZoeGraphVisitor visitor, gpointer data)
{
  const ZoeGraphPlace *node = zoe_graph_index_get (index, entry.place),
                      *graph = zoe_graph_index_get (index, node->parent);

  entry.event.graph = graph->id;
  entry.event.graph_name = graph->name;
  entry.event.node = node->id;
  entry.event.node_name = node->name;
  entry.event.depth = graph->depth / 2;
  entry.event.invoker = graph->depth > 0 ? zoe_graph_index_get (index, graph->parent)->id : 0;
  visitor (&entry.event, data);
}

gboolean
zoe_graph_visit (const ZoeCapture *capture, const ZoeScope *scope, const char *graph, ZoeGraphVisitor visitor,
                 gpointer data, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  Collection collection = { .entries = entries };
  ZoeScan scan = { capture, zoe_scope_or_all (scope), .is_serial = TRUE, &collection, .add = collect_spans };

  zoe_graph_index_init (&collection.index, capture);
  g_autoptr (GPtrArray) workers = zoe_scan_run (&scan, cancellable, error);
  gboolean is_read =
      workers != NULL && zoe_instants_visit_all (capture, scan.scope, ZOE_LANE_NODES, collect_instant,
                                                 &collection, cancellable, error);

  rank_entries (&collection, graph);
  for (guint i = 0; is_read && i < entries->len && g_array_index (entries, Entry, i).rank != ZOE_NO_PLACE;
       i++)
    give_entry (&collection.index, g_array_index (entries, Entry, i), visitor, data);
  zoe_graph_index_clear (&collection.index);
  return is_read;
}
