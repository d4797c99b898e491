#include "cli/recording.h"

#include "io/capture-writer.h"
#include "wire/bytes.h"
#include "wire/frames.h"

/* After the last frame, for the zones of other threads and the GPU's results to arrive. */
#define PASSES_AFTER_LAST_FRAME 2

struct _Recording {
  GCancellable *stop;
  double seconds;
  GSource *timer;
  gboolean reached_limit; /* atomic */

  GMutex lock; /* guards the rest */
  ZoeCaptureWriter *writer;
  char *draft; /* where the writer's file is until it is finished, or NULL */
  GError *write_error;
  Summary *summary;
  gboolean is_finished;
  gboolean has_events;
  guint64 marks_wanted; /* or 0 */
  guint64 marks;
  guint32 frame_marker; /* the process whose frames count */
  guint passes_since_limit;
};

Recording *
recording_new (const char *path, double seconds, guint64 frames, GError **error)
{
  ZoeCaptureWriter *writer = zoe_capture_writer_new (path, error);
  if (writer == NULL)
    return NULL;

  Recording *recording = g_new (Recording, 1);
  *recording = (Recording){ g_cancellable_new (), seconds, .writer = writer, .summary = summary_new (),
                            .marks_wanted = frames > 0 ? frames + 1 : 0 };
  g_mutex_init (&recording->lock);
  return recording;
}

void
recording_free (Recording *recording)
{
  if (recording->timer != NULL)
    g_source_destroy (recording->timer);
  g_clear_pointer (&recording->timer, g_source_unref);
  g_clear_error (&recording->write_error);
  g_free (recording->draft);
  summary_free (recording->summary);
  zoe_capture_writer_free (recording->writer);
  g_object_unref (recording->stop);
  g_mutex_clear (&recording->lock);
  g_free (recording);
}

GCancellable *
recording_get_stop (Recording *recording)
{
  return recording->stop;
}

gboolean
recording_reached_limit (Recording *recording)
{
  return g_atomic_int_get (&recording->reached_limit);
}

static gboolean
reach_limit (gpointer data)
{
  Recording *recording = data;

  g_atomic_int_set (&recording->reached_limit, TRUE);
  g_cancellable_cancel (recording->stop);
  return G_SOURCE_REMOVE;
}

/* Cuts off the marks past the limit. A chunk left with none stays, since its place in the history counts. */
static void
trim_frames (Recording *recording, ZoeChunk *chunk)
{
  ZoeBytes bytes = zoe_bytes (chunk->payload, chunk->header.size);

  zoe_get_varint (&bytes);
  chunk->header.last = chunk->header.first - 1;
  for (ZoeFrameMark mark = { chunk->header.first };
       recording->marks < recording->marks_wanted && zoe_frame_mark_get (&bytes, &mark); recording->marks++)
    chunk->header.last = mark.time;
  zoe_chunk_seal (&chunk->header, chunk->payload, (gsize) (bytes.at - chunk->payload));
}

static void
count_frames_locked (Recording *recording, ZoeChunk *chunk)
{
  gboolean has_main_frames = chunk->header.kind == ZOE_CHUNK_FRAMES && chunk->header.track == 0;

  if (has_main_frames && recording->frame_marker == 0)
    recording->frame_marker = chunk->header.process;
  if (chunk->header.process != recording->frame_marker)
    return;

  if (has_main_frames)
    trim_frames (recording, chunk);
  else if (chunk->header.kind == ZOE_CHUNK_PROGRESS && recording->marks == recording->marks_wanted &&
           ++recording->passes_since_limit == PASSES_AFTER_LAST_FRAME)
    reach_limit (recording);
}

static void
add_chunk (Recording *recording, ZoeChunk *chunk)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&recording->lock);
  guint8 kind = chunk->header.kind;

  if (recording->seconds > 0 && recording->timer == NULL) {
    recording->timer = g_timeout_source_new ((guint) (recording->seconds * 1000));
    g_source_set_callback (recording->timer, reach_limit, recording, NULL);
    g_source_attach (recording->timer, NULL);
  }
  if (recording->marks_wanted > 0)
    count_frames_locked (recording, chunk);

  summary_add (recording->summary, chunk);
  if (!recording->has_events && (zoe_chunk_is_track (kind) || kind == ZOE_CHUNK_FRAMES)) {
    /* A run cannot be had again, so what is written of it must outlast an error or a kill. */
    recording->has_events = TRUE;
    recording->draft = zoe_capture_writer_keep_draft (recording->writer);
  }
  if (recording->write_error == NULL &&
      !zoe_capture_writer_add (recording->writer, chunk, &recording->write_error))
    g_cancellable_cancel (recording->stop);
}

gboolean
recording_drain (Recording *recording, ZoeConnection *connection, GError **error)
{
  ZoeChunk chunk = { 0 };

  while (chunk.header.kind != ZOE_CHUNK_END && !g_cancellable_is_cancelled (recording->stop)) {
    g_autoptr (GError) failure = NULL;

    if (zoe_connection_next (connection, &chunk, recording->stop, &failure)) {
      add_chunk (recording, &chunk);
    } else if (!g_cancellable_is_cancelled (recording->stop)) {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  }
  return TRUE;
}

gboolean
recording_is_empty (Recording *recording)
{
  return !recording->has_events && recording->write_error == NULL;
}

const Summary *
recording_get_summary (Recording *recording)
{
  return recording->is_finished ? recording->summary : NULL;
}

gboolean
recording_finish (Recording *recording, GError **error)
{
  if (recording->write_error == NULL &&
      zoe_capture_writer_finish (recording->writer, 0, &recording->write_error))
    return recording->is_finished = TRUE;

  const GError *cause = recording->write_error;
  if (recording->draft != NULL)
    g_set_error (error, cause->domain, cause->code, "%s. What was recorded until then is in “%s”.",
                 cause->message, recording->draft);
  else
    g_propagate_error (error, g_error_copy (cause));
  return FALSE;
}
