#include "store/flows.h"

#include "store/find.h"
#include "store/segment.h"

ZoeFlow
zoe_flow_read (const ZoeZone *arrival, ZoeBytes details)
{
  ZoeFlow flow = { { arrival->start - arrival->value, arrival->start }, .site = arrival->site };
  ZoeDetail detail;

  while (zoe_detail_get (&details, &detail)) {
    if (detail.kind == ZOE_DETAIL_SOURCE)
      flow.source = detail.natural;
    else if (detail.kind == ZOE_DETAIL_TARGET)
      flow.target = detail.natural;
    else if (detail.kind == ZOE_DETAIL_ID)
      flow.id = detail.natural;
  }
  return flow;
}

static void
list_row (const ZoeRow *row, ZoeSpan span, guint most, GArray *flows)
{
  for (guint32 i = zoe_row_find (row, span.start); i < row->count && flows->len < most; i++) {
    ZoeZone arrival = zoe_row_get (row, i);

    if (arrival.start - arrival.value <= span.end) {
      ZoeFlow flow = zoe_flow_read (&arrival, zoe_row_get_details (row, i));
      g_array_append_val (flows, flow);
    }
  }
}

void
zoe_capture_peek_flows (const ZoeCapture *capture, ZoeSpan span, guint most, GArray *flows)
{
  for (gsize i = capture->n_tracks; i-- > 0 && capture->tracks[i]->kind == ZOE_TRACK_SHARED;) {
    g_autoptr (GPtrArray) segments = zoe_track_list_segments (capture->tracks[i], &span);

    for (guint s = 0; s < segments->len && flows->len < most; s++) {
      ZoeSegment *segment = segments->pdata[s];
      const ZoeNodeRow *row = zoe_node_find_row (&segment->node, (ZoeRowKey){ ZOE_LANE_FLOWS, 0 });
      g_autoptr (ZoeBody) body = row != NULL ? zoe_segment_peek (segment) : NULL;

      if (body != NULL)
        list_row (zoe_body_row (body, segment, row), span, most, flows);
    }
  }
}

gboolean
zoe_capture_list_flows (const ZoeCapture *capture, ZoeSpan span, GArray *flows, GError **error)
{
  zoe_blocking_begin ();
  zoe_capture_peek_flows (capture, span, G_MAXUINT, flows);
  return zoe_blocking_end (error);
}
