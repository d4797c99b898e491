#include "report/instants.h"

#include "store/segment.h"

gboolean
zoe_instants_visit (const ZoeTrack *track, guint32 lane, ZoeSpan range, ZoeInstantFunc visit, gpointer data,
                    GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) segments = zoe_track_list_segments (track, NULL);

  for (guint s = 0; s < segments->len; s++) {
    ZoeSegment *segment = segments->pdata[s];
    const ZoeNodeRow *place = zoe_node_find_row (&segment->node, (ZoeRowKey){ lane, 0 });
    if (place == NULL || place->span.end < range.start || place->span.start >= range.end)
      continue;

    g_autoptr (ZoeBody) body =
        g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : zoe_segment_load (segment, error);
    if (body == NULL)
      return FALSE;

    const ZoeRow *row = zoe_body_row (body, segment, place);
    for (guint32 i = zoe_row_find (row, range.start); i < row->count; i++) {
      ZoeZone instant = zoe_row_get (row, i);
      if (instant.start >= range.end)
        break;
      visit (track, &instant, zoe_row_get_details (row, i), data);
    }
  }
  return TRUE;
}

gboolean
zoe_instants_visit_all (const ZoeCapture *capture, const ZoeScope *scope, guint32 lane, ZoeInstantFunc visit,
                        gpointer data, GCancellable *cancellable, GError **error)
{
  for (gsize i = 0; i < capture->n_tracks; i++)
    if (zoe_scope_has_track (scope, capture, capture->tracks[i]) &&
        !zoe_instants_visit (capture->tracks[i], lane, scope->range, visit, data, cancellable, error))
      return FALSE;
  return TRUE;
}
