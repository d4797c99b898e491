/* Each program is two processes, for its threads and its GPU queues. Each lane is a thread of its own, since
 * other viewers need slices to nest, and so are the frames. Events are merged into one order of time. */
#include "io/export/chrome-export.h"

#include "io/export/trace-writer.h"
#include "store/walk.h"

#include <math.h>

/* A source of events in order of time: a lane, or else the frames. */
typedef struct {
  ZoeWalk *walk;
  guint32 lane;
  guint process;
  guint pid;
  guint tid;
  guint order;
  ZoeZone next;
} Stream;

typedef struct {
  const ZoeCapture *capture;
  ZoeTraceWriter writer;
  char **quoted;      /* by name id, as needed */
  GPtrArray *streams; /* a heap, earliest first */
  gsize next_frame;
  guint last_tid;
} Export;

static void
free_stream (gpointer data)
{
  g_clear_pointer (&((Stream *) data)->walk, zoe_walk_free);
  g_free (data);
}

static void
clear_export (Export *export)
{
  for (gsize i = 0; i < export->capture->n_sites; i++)
    g_free (export->quoted[i]);
  g_free (export->quoted);
  g_ptr_array_unref (export->streams);
  zoe_trace_writer_clear (&export->writer);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Export, clear_export)

static guint
pid_of (guint process, ZoeTrackKind kind)
{
  return 2 * process + (kind != ZOE_TRACK_GPU ? 1 : 2);
}

static gboolean
write_name (Export *export, const char *what, const char *name, guint pid, guint tid, GError **error)
{
  g_autofree char *quoted = zoe_trace_quote (name);

  zoe_trace_start_event (&export->writer, 'M', what, pid, tid);
  g_string_append_printf (export->writer.text, ",\"args\":{\"name\":%s}", quoted);
  return zoe_trace_end_event (&export->writer, error);
}

/* Returns FALSE at the stream's end, and on an error. */
static gboolean
advance (Export *export, Stream *stream, GError **error)
{
  guint32 depth;

  if (stream->walk != NULL)
    return zoe_walk_next (stream->walk, &stream->next, &depth, error);
  if (export->next_frame == export->capture->n_frames)
    return FALSE;

  const ZoeFrame *frame = &export->capture->frames[export->next_frame++];
  stream->next = (ZoeZone){ frame->start, frame->end, (gint64) frame->number };
  return TRUE;
}

static gboolean
add_stream (Export *export, Stream description, GError **error)
{
  Stream *stream = g_memdup2 (&description, sizeof description);
  g_autoptr (GError) failure = NULL;

  stream->order = export->streams->len;
  if (advance (export, stream, &failure))
    g_ptr_array_add (export->streams, stream);
  else
    free_stream (stream);
  if (failure == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

static gboolean
add_track (Export *export, const ZoeTrack *track, GError **error)
{
  guint pid = pid_of (track->process, track->kind), own_tid = ++export->last_tid;

  if (!write_name (export, "\"thread_name\"", track->name, pid, own_tid, error))
    return FALSE;
  for (guint i = 0; i < track->n_lanes; i++) {
    guint32 lane = track->lanes[i].lane;
    gboolean is_extra = i > 0 && lane < ZOE_LANE_MARKERS;
    g_autofree char *name = g_strdup_printf ("%s (lane %u)", track->name, i + 1);
    guint tid = is_extra ? ++export->last_tid : own_tid;

    if ((is_extra && !write_name (export, "\"thread_name\"", name, pid, tid, error)) ||
        !add_stream (export, (Stream){ zoe_walk_new (track, lane), lane, track->process, pid, tid }, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
add_streams (Export *export, GError **error)
{
  const ZoeCapture *capture = export->capture;
  g_autofree gboolean *is_named = g_new0 (gboolean, 2 * capture->n_processes + 1);

  for (gsize i = 0; i < capture->n_tracks; i++) {
    const ZoeTrack *track = capture->tracks[i];
    guint pid = pid_of (track->process, track->kind);
    g_autofree char *name = g_strconcat (capture->processes[track->process].name,
                                         track->kind == ZOE_TRACK_GPU ? " GPU" : "", NULL);

    if ((!is_named[pid] &&
         !write_name (export, "\"process_name\"", name, pid, export->last_tid + 1, error)) ||
        !add_track (export, track, error))
      return FALSE;
    is_named[pid] = TRUE;
  }
  if (capture->n_frames == 0)
    return TRUE;

  guint tid = ++export->last_tid;
  return (is_named[1] ||
          write_name (export, "\"process_name\"", capture->processes[0].name, 1, tid, error)) &&
         write_name (export, "\"thread_name\"", "Frames", 1, tid, error) &&
         add_stream (export, (Stream){ .pid = 1, .tid = tid }, error);
}

static void
add_counter_value (Export *export, const Stream *stream)
{
  double total = zoe_sample_get_total (&stream->next);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  const char *text = isnan (total)   ? "\"NaN\""
                     : isinf (total) ? (total > 0 ? "\"Infinity\"" : "\"-Infinity\"")
                                     : g_ascii_dtostr (digits, sizeof digits, total);
  g_string_append_printf (export->writer.text, ",\"args\":{\"value\":%s}", text);
}

static const char *
quoted_name (Export *export, guint32 site)
{
  const ZoeSiteInfo *info = &export->capture->sites[site];

  if (export->quoted[info->name_id] == NULL)
    export->quoted[info->name_id] = zoe_trace_quote (info->name);
  return export->quoted[info->name_id];
}

static gboolean
write_event (Export *export, const Stream *stream, GError **error)
{
  ZoeTraceWriter *writer = &export->writer;
  const ZoeZone *zone = &stream->next;
  const char *phase = stream->lane >= ZOE_LANE_COUNTERS ? "C" : stream->lane == ZOE_LANE_MARKERS ? "i" : "X";

  zoe_trace_start_event (writer, *phase,
                         stream->walk != NULL ? quoted_name (export, zone->site) : "\"Frame\"", stream->pid,
                         stream->tid);
  zoe_trace_add_time (writer, zone->start);
  if (stream->lane >= ZOE_LANE_COUNTERS)
    add_counter_value (export, stream);
  else if (stream->lane == ZOE_LANE_MARKERS)
    g_string_append (writer->text, ",\"s\":\"t\"");
  else
    zoe_trace_add_duration (writer, zone->end - zone->start);

  if (stream->walk == NULL)
    g_string_append_printf (writer->text, ",\"cat\":\"frame\",\"args\":{\"frame\":%" G_GINT64_FORMAT "}",
                            zone->value);
  if (zone->flags & ZOE_ZONE_UNFINISHED)
    g_string_append (writer->text, ",\"args\":{\"unfinished\":true}");
  return zoe_trace_end_event (writer, error);
}

static gboolean
is_earlier (const Stream *a, const Stream *b)
{
  return a->next.start != b->next.start ? a->next.start < b->next.start : a->order < b->order;
}

static void
sift_down (GPtrArray *heap, guint at)
{
  gpointer *streams = heap->pdata;

  for (guint child; (child = 2 * at + 1) < heap->len; at = child) {
    child += child + 1 < heap->len && is_earlier (streams[child + 1], streams[child]);
    if (!is_earlier (streams[child], streams[at]))
      break;

    gpointer later = streams[at];
    streams[at] = streams[child];
    streams[child] = later;
  }
}

gboolean
zoe_chrome_export (const ZoeCapture *capture, const char *path, GCancellable *cancellable, GError **error)
{
  g_auto (Export) export = {
    .capture = capture,
    .quoted = g_new0 (char *, capture->n_sites),
    .streams = g_ptr_array_new_with_free_func (free_stream),
  };
  g_autoptr (GError) failure = NULL;

  if (!zoe_trace_writer_open (&export.writer, path, capture->span.start, error) ||
      !add_streams (&export, error))
    return FALSE;

  for (guint i = export.streams->len / 2; i-- > 0;)
    sift_down (export.streams, i);
  while (export.streams->len > 0 && failure == NULL) {
    Stream *earliest = export.streams->pdata[0];

    if (g_cancellable_set_error_if_cancelled (cancellable, error) || !write_event (&export, earliest, error))
      return FALSE;
    if (!advance (&export, earliest, &failure))
      g_ptr_array_remove_index_fast (export.streams, 0);
    sift_down (export.streams, 0);
  }
  if (failure == NULL)
    return zoe_trace_writer_commit (&export.writer, error);
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}
