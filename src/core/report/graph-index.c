#include "report/graph-index.h"

#include "report/identity.h"

static guint
hash_place (gconstpointer data)
{
  const ZoeGraphPlace *place = data;
  return (guint) zoe_id_mix (zoe_id_mix (place->parent, place->process), place->id);
}

static gboolean
is_same_place (gconstpointer a, gconstpointer b)
{
  const ZoeGraphPlace *left = a, *right = b;
  return left->id == right->id && left->parent == right->parent && left->process == right->process;
}

void
zoe_graph_index_init (ZoeGraphIndex *index, const ZoeCapture *capture)
{
  *index = (ZoeGraphIndex){ capture, g_ptr_array_new_with_free_func (g_free),
                            g_hash_table_new (hash_place, is_same_place) };
}

void
zoe_graph_index_clear (ZoeGraphIndex *index)
{
  g_hash_table_unref (index->known);
  g_ptr_array_unref (index->places);
}

static guint32
descend (ZoeGraphIndex *index, guint32 parent, guint process, const ZoeDetail *detail)
{
  ZoeGraphPlace key = { detail->natural, parent, process,
                        parent != ZOE_NO_PLACE ? zoe_graph_index_get (index, parent)->depth + 1 : 0,
                        index->places->len };
  ZoeGraphPlace *place = g_hash_table_lookup (index->known, &key);

  if (place == NULL) {
    place = g_memdup2 (&key, sizeof key);
    g_ptr_array_add (index->places, place);
    g_hash_table_add (index->known, place);
  }
  if (place->name == NULL && detail->key != 0)
    place->name = index->capture->sites[detail->key].name;
  return place->index;
}

guint32
zoe_graph_index_find (ZoeGraphIndex *index, const ZoeTrack *track, ZoeBytes details, guint32 *phase)
{
  guint32 place = ZOE_NO_PLACE;
  ZoeDetail graph = { 0 };

  *phase = 0;
  for (ZoeDetail detail; zoe_detail_get (&details, &detail);) {
    if (detail.kind == ZOE_DETAIL_GRAPH)
      graph = detail;
    else if (detail.kind == ZOE_DETAIL_NODE)
      place = descend (index, descend (index, place, track->process, &graph), track->process, &detail);
    else if (detail.kind == ZOE_DETAIL_PHASE)
      *phase = detail.key;
  }
  return place;
}

guint32 *
zoe_graph_index_list (const ZoeGraphIndex *index, GCompareDataFunc compare, gpointer data)
{
  guint32 count = index->places->len, *list = g_new0 (guint32, count + 1);
  g_autofree guint32 *order = g_new0 (guint32, count + 1), *sizes = g_new0 (guint32, count + 1);
  g_autofree guint32 *offsets = g_new0 (guint32, count + 1), *used = g_new0 (guint32, count + 1);

  /* The slot past the last stands for the parent of the outermost graphs. */
  for (guint32 i = count; i-- > 0;) {
    order[i] = i;
    sizes[MIN (zoe_graph_index_get (index, i)->parent, count)] += ++sizes[i];
  }
  if (compare != NULL && count > 0)
    g_qsort_with_data (order, (gint) count, sizeof *order, compare, data);
  for (guint32 i = 0; i < count; i++) {
    guint32 parent = MIN (zoe_graph_index_get (index, order[i])->parent, count);

    offsets[order[i]] = used[parent];
    used[parent] += sizes[order[i]];
  }
  for (guint32 i = 0; i < count; i++) {
    guint32 parent = zoe_graph_index_get (index, i)->parent;

    offsets[i] += parent != ZOE_NO_PLACE ? offsets[parent] + 1 : 0;
    list[offsets[i]] = i;
  }
  return list;
}
