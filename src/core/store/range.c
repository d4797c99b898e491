#include "store/range.h"

#include "store/segment.h"

typedef struct {
  ZoeRowKey key;
  ZoeSpan span;
  ZoeZoneFunc visit;
  gpointer data;
  GCancellable *cancellable;
} Visit;

static gboolean
visit_segment (const Visit *visit, ZoeSegment *segment, const ZoeNodeRow *node_row, GError **error)
{
  g_autoptr (ZoeBody) body = g_cancellable_set_error_if_cancelled (visit->cancellable, error)
                                 ? NULL
                                 : zoe_segment_load (segment, error);
  if (body == NULL)
    return FALSE;

  const ZoeRow *row = zoe_body_row (body, segment, node_row);
  for (guint32 i = zoe_row_find (row, visit->span.start); i < row->count; i++) {
    ZoeZone zone = zoe_row_get (row, i);
    if (zone.start > visit->span.end)
      break;
    visit->visit (visit->data, &zone, zoe_row_get_details (row, i));
  }
  return TRUE;
}

static gboolean
visit_nodes (const Visit *visit, ZoeNode *const *nodes, guint count, GError **error)
{
  for (guint i = 0; i < count; i++) {
    const ZoeNodeRow *row = zoe_node_find_row (nodes[i], visit->key);

    if (row == NULL || row->span.end < visit->span.start || row->span.start > visit->span.end)
      continue;
    if (!(nodes[i]->height > 0 ? visit_nodes (visit, nodes[i]->children, ZOE_GROUP_SIZE, error)
                               : visit_segment (visit, (ZoeSegment *) nodes[i], row, error)))
      return FALSE;
  }
  return TRUE;
}

gboolean
zoe_track_visit_row (const ZoeTrack *track, ZoeRowKey row, ZoeSpan span, ZoeZoneFunc visit, gpointer data,
                     GCancellable *cancellable, GError **error)
{
  return visit_nodes (&(Visit){ row, span, visit, data, cancellable }, track->nodes, track->n_nodes, error);
}
