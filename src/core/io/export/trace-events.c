/* The events of a Chrome trace. Each lane is a thread of its own, since other viewers need slices to nest. */
#include "io/export/formats.h"
#include "io/export/trace-private.h"
#include "store/flows.h"

typedef struct {
  ZoeTrace trace;
  const ZoeTrack *track;
  ZoeTraceThread thread;
  char slice_head[ZOE_TRACE_HEAD_ROOM];
  gsize slice_head_length;
  guint64 last_id;    /* of an async tree or a flow */
  GArray *open_spans; /* of ZoeZone */
  ZoeTies ties;
} Writer;

static inline char *
put_hint (char *out, const char *key, gint64 value)
{
  return G_LIKELY (value == 0) ? out : zoe_put_integer (zoe_put_text (out, key), value);
}

static inline ZoeFragment
members_of (Writer *writer, guint32 site)
{
  if (G_UNLIKELY (writer->trace.members[site].text == NULL))
    zoe_trace_define_site (&writer->trace, site, writer->thread);
  return writer->trace.members[site];
}

static inline void
end_event (Writer *writer, char *out, const ZoeEvent *event)
{
  writer->trace.text->at = out;
  if (event->details.at != event->details.end || event->zone.flags & ZOE_ZONE_UNFINISHED)
    zoe_trace_add_details (&writer->trace, event);
  zoe_text_add (writer->trace.text, "}");
}

static inline void
end_zone (Writer *writer, char *out, const ZoeEvent *event, gboolean says_depth)
{
  if (says_depth)
    out = zoe_put_natural (zoe_put_text (out, ",\"zd\":"), event->depth);
  if (G_UNLIKELY (event->zone.flags != 0))
    out = put_hint (out, ",\"zf\":", zoe_event_to_record (event).flags);
  end_event (writer, put_hint (out, ",\"zv\":", event->zone.value), event);
}

static char *
start_holder (Writer *writer, guint32 site)
{
  if (writer->trace.capture->sites[site].name_id == site)
    zoe_trace_write_site (&writer->trace, site, writer->thread);

  char *out =
      zoe_trace_put_head (zoe_text_room (writer->trace.text, ZOE_TRACE_EVENT_ROOM), 'M', writer->thread);
  return zoe_put_natural (zoe_put_text (out, ",\"name\":\"zoetrope_holder\",\"zs\":"), site);
}

static void
write_slice (gpointer data, const ZoeEvent *event)
{
  Writer *writer = data;
  const ZoeZone *zone = &event->zone;
  ZoeFragment members = members_of (writer, zone->site);
  char *out;

  if (G_UNLIKELY (zone->flags & ZOE_ZONE_HOLDER)) {
    out = zoe_trace_put_time (start_holder (writer, zone->site), &writer->trace, zone->start);
    out = zoe_trace_put_length (out, zone->end - zone->start);
  } else {
    out = zoe_text_room (writer->trace.text, ZOE_TRACE_EVENT_ROOM + members.length);
    memcpy (out, writer->slice_head, sizeof writer->slice_head);
    out = zoe_put_fragment (out + writer->slice_head_length, members);
    out = zoe_trace_put_slice_times (out, &writer->trace, &writer->ties, zone->start, zone->end);
  }
  end_zone (writer, out, event, zone->start == zone->end);
}

/* Other viewers pair the ends of spans and flows by category too, so each kind has one of its own. */
static char *
start_paired (Writer *writer, char phase, ZoeTraceThread thread, guint32 site, gint64 time)
{
  ZoeFragment name = zoe_trace_quote (&writer->trace, site);
  gboolean is_place = writer->trace.capture->sites[site].name_id != site;

  if (is_place)
    members_of (writer, site);

  char *out = zoe_trace_put_head (zoe_text_room (writer->trace.text, ZOE_TRACE_EVENT_ROOM + name.length),
                                  phase, thread);
  out = zoe_put_fragment (zoe_put_text (out, ",\"name\":"), name);
  out = zoe_put_text (out, phase == 'b' || phase == 'e' ? ",\"cat\":\"async\"" : ",\"cat\":\"flow\"");
  out = put_hint (put_hint (out, ",\"zs\":", is_place ? site : 0), ",\"id\":", (gint64) writer->last_id);
  return zoe_trace_put_time (out, &writer->trace, time);
}

static void
close_spans (Writer *writer, guint depth)
{
  for (GArray *open = writer->open_spans; open->len > depth; g_array_set_size (open, open->len - 1)) {
    const ZoeZone *span = &g_array_index (open, ZoeZone, open->len - 1);
    char *out = start_paired (writer, 'e', writer->thread, span->site, span->end);

    writer->trace.text->at = zoe_put_text (out, "}");
  }
}

static void
write_span (gpointer data, const ZoeEvent *event)
{
  Writer *writer = data;

  close_spans (writer, event->depth);
  writer->last_id += event->depth == 0;

  char *out = start_paired (writer, 'b', writer->thread, event->zone.site, event->zone.start);
  end_zone (writer, zoe_trace_put_length (out, event->zone.end - event->zone.start), event, TRUE);
  g_array_append_vals (writer->open_spans, &event->zone, 1);
}

static void
write_flow (Writer *writer, const ZoeEvent *event)
{
  ZoeFlow flow = zoe_flow_read (&event->zone, event->details);
  ZoeTraceThread source = zoe_trace_find_thread (&writer->trace, flow.source, writer->thread),
                 target = zoe_trace_find_thread (&writer->trace, flow.target, writer->thread);

  writer->last_id++;
  char *out = start_paired (writer, 's', source, flow.site, flow.span.start);
  out = zoe_trace_put_length (out, flow.span.end - flow.span.start);
  end_event (writer, put_hint (out, ",\"zt\":", writer->thread.tid), event);

  out = start_paired (writer, 'f', target, flow.site, flow.span.end);
  writer->trace.text->at = zoe_put_text (out, ",\"bp\":\"e\"}");
}

static void
write_instant (gpointer data, const ZoeEvent *event)
{
  Writer *writer = data;

  if (event->lane == ZOE_LANE_FLOWS) {
    write_flow (writer, event);
    return;
  }

  ZoeRecord record = zoe_event_to_record (event);
  ZoeFragment members = members_of (writer, record.site);
  gboolean is_counter = event->lane >= ZOE_LANE_COUNTERS;
  char *out = zoe_text_room (writer->trace.text, ZOE_TRACE_EVENT_ROOM + members.length);

  out = zoe_put_fragment (zoe_trace_put_head (out, is_counter ? 'C' : 'i', writer->thread), members);
  out = zoe_trace_put_time (out, &writer->trace, record.time);
  if (is_counter) {
    out = zoe_put_text (put_hint (out, ",\"zf\":", record.kind == ZOE_RECORD_COUNTER_ADD),
                        ",\"args\":{\"value\":");
    out = zoe_put_text (zoe_put_json_double (out, zoe_sample_get_total (&event->zone)), "}");
  } else {
    out = zoe_put_text (out, writer->track->kind == ZOE_TRACK_SHARED ? ",\"s\":\"p\"" : ",\"s\":\"t\"");
    out = put_hint (out, ",\"zk\":", record.kind != ZOE_RECORD_MARKER ? record.kind : 0);
    out = put_hint (put_hint (out, ",\"zf\":", record.flags), ",\"zv\":", record.value);
  }
  end_event (writer, out, event);
}

/* Lane 0 is the track's own thread. Async spans need no others, as their ids keep them apart. */
static gboolean
is_extra_lane (const ZoeTrack *track, guint32 lane)
{
  return lane > 0 && lane < ZOE_LANE_MARKERS && track->kind != ZOE_TRACK_ASYNC;
}

static void
name_track (ZoeTrace *trace, gsize index, guint *spare_tid)
{
  const ZoeTrack *track = trace->capture->tracks[index];
  ZoeTraceThread thread = zoe_trace_get_thread (trace, index);

  zoe_trace_start_thread_name (trace, thread, track->name, zoe_track_kind_get_key (track->kind));
  zoe_trace_add_number (trace, "system_id", track->system_id);
  zoe_trace_add_text (trace, "group", track->group != 0 ? trace->capture->sites[track->group].name : NULL);
  zoe_trace_add_number (trace, "flags", track->flags);
  zoe_text_add (trace->text, "}}");

  for (guint i = 0; i < track->n_lanes; i++) {
    if (!is_extra_lane (track, track->lanes[i].lane))
      continue;

    g_autofree char *name = g_strdup_printf ("%s (lane %u)", track->name, track->lanes[i].lane + 1);
    zoe_trace_start_thread_name (trace, (ZoeTraceThread){ thread.pid, (*spare_tid)++ }, name, "lane");
    zoe_trace_add_number (trace, "of", thread.tid);
    zoe_text_add (trace->text, "}}");
  }
}

static void
write_track (Writer *writer, gsize index, guint *spare_tid)
{
  const ZoeTrack *track = writer->track = writer->trace.capture->tracks[index];
  ZoeTraceThread own = zoe_trace_get_thread (&writer->trace, index);

  for (guint i = 0; i < track->n_lanes && track->lanes[i].lane < ZOE_LANE_MARKERS; i++) {
    guint32 lane = track->lanes[i].lane;

    writer->thread = (ZoeTraceThread){ own.pid, is_extra_lane (track, lane) ? (*spare_tid)++ : own.tid };
    writer->slice_head_length =
        (gsize) (zoe_trace_put_head (writer->slice_head, 'X', writer->thread) - writer->slice_head);
    zoe_selection_visit_zones (writer->trace.selection, track, lane, TRUE,
                               track->kind == ZOE_TRACK_ASYNC ? write_span : write_slice, writer);
    close_spans (writer, 0);
    zoe_ties_clear (&writer->ties);
  }
  writer->thread = own;
  zoe_selection_visit_instants (writer->trace.selection, track, write_instant, writer);
}

void
zoe_write_trace (ZoeSelection *selection, ZoeTextWriter *text)
{
  const ZoeCapture *capture = selection->capture;
  g_autoptr (GArray) open_spans = g_array_new (FALSE, FALSE, sizeof (ZoeZone));
  Writer writer = { .open_spans = open_spans };

  zoe_trace_start (&writer.trace, selection, text);

  guint first_spare = zoe_trace_get_thread (&writer.trace, capture->n_tracks + capture->n_frame_sets + 1).tid;
  for (guint i = 0, spare_tid = first_spare; i < capture->n_tracks; i++)
    name_track (&writer.trace, i, &spare_tid);
  for (gsize i = 0; i <= capture->n_frame_sets; i++)
    zoe_trace_write_frames (&writer.trace, i);
  for (guint i = 0, spare_tid = first_spare; i < capture->n_tracks && zoe_selection_goes_on (selection); i++)
    write_track (&writer, i, &spare_tid);
  zoe_trace_finish (&writer.trace);
}
