#include "io/session.h"

#include "io/capture-writer.h"
#include "io/connection.h"
#include "io/fact-chunk.h"
#include "io/import/ingest.h"
#include "io/notes.h"
#include "io/preview.h"
#include "store/cache.h"

#define LIVE_PERIOD_US 12000
#define LOADING_PERIOD_US 200000
#define WORTH_A_PREVIEW (4 << 20) /* bytes of a file */
#define PUBLISHING_SHARE 5        /* snapshots take at most one part in this many of the time */

typedef struct {
  dev_t device;
  ino_t inode;
} Input;

struct _ZoeSession {
  GObject parent_instance;
  ZoeFrameStore *store;
  ZoeChunkFile *file; /* atomic, and set once: the file that was loaded, or the spool */
  gboolean is_flawed; /* atomic: the file was cut or damaged */
  gint progress;      /* atomic */
  GArray *inputs;
  ZoeCapture *preview; /* while a large file loads */
  char *spool_path;
  guint64 spool_cap; /* atomic */
  ZoeChunk *halt;    /* the notice that says why the spool takes no more, or NULL */
  ZoeNotes *notes;
  GRecMutex
      publishing; /* so that an older snapshot never replaces a newer. "changed" may be emitted inside */
  ZoeLoader *loader;
  GMutex lock; /* for the inputs and the halt, for changing the connection, and for sending on it */
  ZoeConnection *connection;
  ZoeHello position;
  gint64 next_publication;
};

G_DEFINE_FINAL_TYPE (ZoeSession, zoe_session, G_TYPE_OBJECT)

static void
zoe_session_init (ZoeSession *self)
{
  self->store = zoe_frame_store_new ();
  self->inputs = g_array_new (FALSE, FALSE, sizeof (Input));
  self->spool_cap = ZOE_DEFAULT_SPOOL_CAP;
  self->notes = zoe_notes_new ();
  g_rec_mutex_init (&self->publishing);
  g_mutex_init (&self->lock);
}

static void
zoe_session_finalize (GObject *object)
{
  ZoeSession *self = ZOE_SESSION (object);

  g_clear_pointer (&self->connection, zoe_connection_free);
  g_clear_pointer (&self->loader, zoe_loader_free);
  g_clear_pointer (&self->preview, zoe_capture_unref);
  g_clear_pointer (&self->file, zoe_chunk_file_unref);
  g_array_unref (self->inputs);
  g_free (self->spool_path);
  g_free (self->halt);
  zoe_notes_free (self->notes);
  g_rec_mutex_clear (&self->publishing);
  g_object_unref (self->store);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (zoe_session_parent_class)->finalize (object);
}

static void
zoe_session_class_init (ZoeSessionClass *class)
{
  G_OBJECT_CLASS (class)->finalize = zoe_session_finalize;
}

ZoeSession *
zoe_session_new (void)
{
  return g_object_new (ZOE_TYPE_SESSION, NULL);
}

ZoeFrameStore *
zoe_session_get_store (ZoeSession *self)
{
  return self->store;
}

/* Takes over the reference. */
static void
publish (ZoeSession *self, ZoeCapture *capture)
{
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&self->publishing);

  zoe_frame_store_publish (self->store, zoe_notes_apply (self->notes, capture));
}

void
zoe_session_set_note (ZoeSession *self, ZoeSpan range, const char *text)
{
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&self->publishing);

  zoe_notes_set (self->notes, range, text);
  publish (self, zoe_frame_store_dup_capture (self->store));
}

static void
publish_so_far (ZoeSession *self, ZoeLoader *loader)
{
  ZoeCapture *capture = zoe_loader_snapshot (loader, ZOE_ENDING_NOT_YET);

  publish (self, self->preview != NULL ? zoe_preview_apply (self->preview, capture) : capture);
}

/* A progress chunk ends a pass over every thread, so the tracks agree there. */
static void
publish_if_due (ZoeSession *self, ZoeLoader *loader, const ZoeChunk *chunk, gint64 period)
{
  gint64 began = chunk->header.kind == ZOE_CHUNK_PROGRESS ? g_get_monotonic_time () : 0;

  if (began > self->next_publication) {
    publish_so_far (self, loader);
    self->next_publication = began + MAX (period, (g_get_monotonic_time () - began) * PUBLISHING_SHARE);
  }
}

static void
show_while_loading (const ZoeIngest *ingest, const ZoeChunk *chunk)
{
  ZoeSession *self = ingest->data;

  if (self->file == NULL)
    g_atomic_pointer_set (&self->file, zoe_chunk_file_ref (ingest->file));
  publish_if_due (self, ingest->loader, chunk, LOADING_PERIOD_US);
}

static void
show_frames_first (const ZoeIngest *ingest, guint64 size)
{
  ZoeSession *self = ingest->data;

  if (size < WORTH_A_PREVIEW || !zoe_cache_is_drawable (ingest->cache))
    return;
  self->preview = zoe_preview_read (ingest->file, ingest->cancellable);
  g_atomic_pointer_set (&self->file, zoe_chunk_file_ref (ingest->file));
  publish_so_far (self, ingest->loader);
}

gboolean
zoe_session_load_files (ZoeSession *self, const char *const *paths, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (self->file == NULL && paths[0] != NULL, FALSE);

  g_auto (ZoeIngest) ingest = { zoe_frame_store_get_cache (self->store),
                                cancellable,
                                g_strv_length ((GStrv) paths),
                                &self->progress,
                                show_while_loading,
                                show_frames_first,
                                self };

  self->next_publication = g_get_monotonic_time () + LOADING_PERIOD_US;
  g_autofree const char **sorted = zoe_parts_sort (paths);
  for (paths = sorted; *paths != NULL; paths++) {
    g_autoptr (ZoeSource) source = zoe_source_open (*paths, cancellable, error);
    if (source == NULL)
      return FALSE;

    const struct stat *status = zoe_source_get_status (source);
    Input input = { status->st_dev, status->st_ino };
    g_mutex_lock (&self->lock);
    g_array_append_val (self->inputs, input);
    g_mutex_unlock (&self->lock);
    if (!zoe_ingest_add (&ingest, *paths, source, error))
      return FALSE;
  }

  ZoeCapture *capture = zoe_loader_snapshot (ingest.loader, ingest.ending);
  g_clear_pointer (&self->preview, zoe_capture_unref);
  capture->complete &= !ingest.has_hole;
  g_atomic_int_set (&self->is_flawed, !capture->complete);
  if (self->file == NULL)
    g_atomic_pointer_set (&self->file, zoe_chunk_file_ref (ingest.file));
  publish (self, capture);
  return TRUE;
}

gboolean
zoe_session_load (ZoeSession *self, const char *path, GCancellable *cancellable, GError **error)
{
  return zoe_session_load_files (self, (const char *const[]){ path, NULL }, cancellable, error);
}

double
zoe_session_get_progress (ZoeSession *self)
{
  return (double) g_atomic_int_get (&self->progress) / ZOE_PROGRESS_WHOLE;
}

static void
replace_connection (ZoeSession *self, ZoeConnection *connection)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_clear_pointer (&self->connection, zoe_connection_free);
  self->connection = connection;
}

gboolean
zoe_session_set_switch (ZoeSession *self, ZoeFactKind kind, const char *name, gboolean on, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->connection != NULL)
    return zoe_connection_send_switch (self->connection, kind, name, on, error);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_CONNECTED, "No program is connected");
  return FALSE;
}

void
zoe_session_set_spool_path (ZoeSession *self, const char *path)
{
  g_free (self->spool_path);
  self->spool_path = g_strdup (path);
}

void
zoe_session_set_spool_cap (ZoeSession *self, guint64 bytes)
{
  __atomic_store_n (&self->spool_cap, bytes, __ATOMIC_RELAXED);
}

/* It is not written to the spool, which may have no room. With no cause, it is withdrawn. */
static void
set_halt (ZoeSession *self, const GError *cause)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree char *text =
      cause != NULL ? g_strconcat (cause->message, ". What the program did after that is missing.", NULL)
                    : g_strdup ("");

  g_free (self->halt);
  self->halt = zoe_fact_chunk_new (self->position.process, ZOE_FACT_NOTICE, "spool", text);
  zoe_loader_add (self->loader, self->halt, (ZoeChunkPlace){ 0 });
  if (cause == NULL)
    g_clear_pointer (&self->halt, g_free);
}

static gboolean
spool (ZoeSession *self, const ZoeChunk *chunk, ZoeChunkPlace *place, GError **error)
{
  guint64 cap = __atomic_load_n (&self->spool_cap, __ATOMIC_RELAXED);

  if (zoe_chunk_file_get_size (self->file) + sizeof chunk->header + chunk->header.size <= cap)
    return zoe_chunk_file_append (self->file, chunk, place, error);

  g_autofree char *size = g_format_size_full (cap, G_FORMAT_SIZE_IEC_UNITS);
  g_set_error (error, ZOE_ERROR, ZOE_ERROR_LIMIT, "The capture reached its cap of %s on disk", size);
  return FALSE;
}

gboolean
zoe_session_connect (ZoeSession *self, const char *address, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (self->file == NULL || self->loader != NULL, FALSE);

  replace_connection (self, NULL);
  g_autoptr (ZoeConnection) connection = zoe_connection_open (address, &self->position, cancellable, error);
  if (connection == NULL)
    return FALSE;

  if (self->file == NULL) {
    ZoeChunkFile *spool = self->spool_path != NULL ? zoe_chunk_file_new_spool_at (self->spool_path, error)
                                                   : zoe_chunk_file_new_spool (error);
    if (spool == NULL)
      return FALSE;
    self->loader = zoe_loader_new (zoe_frame_store_get_cache (self->store), spool);
    g_atomic_pointer_set (&self->file, spool);
  }
  replace_connection (self, g_steal_pointer (&connection));
  return TRUE;
}

gboolean
zoe_session_receive (ZoeSession *self, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (self->connection != NULL, FALSE);

  g_autoptr (ZoeCodec) codec = zoe_codec_new ();
  gboolean has_ended = FALSE;
  ZoeChunk chunk;

  for (ZoeHello before = self->position;
       !has_ended && zoe_connection_next (self->connection, &chunk, cancellable, error);
       before = self->position) {
    ZoeChunk stored = zoe_codec_compress (codec, &chunk);
    ZoeChunkPlace place;
    GError *cause = NULL;

    if (!spool (self, &stored, &place, &cause)) {
      set_halt (self, cause);
      g_propagate_error (error, cause);
      self->position = before; /* so that a reconnection asks for this chunk again */
      break;
    }
    if (self->halt != NULL)
      set_halt (self, NULL);
    zoe_loader_add (self->loader, &chunk, place);
    publish_if_due (self, self->loader, &chunk, LIVE_PERIOD_US);
    has_ended = chunk.header.kind == ZOE_CHUNK_END;
  }

  replace_connection (self, NULL);
  publish (self, zoe_loader_snapshot (self->loader, has_ended ? ZOE_ENDING_WHOLE : ZOE_ENDING_DISCONNECTED));
  return has_ended;
}

static gboolean
write_halt (ZoeSession *self, ZoeCaptureWriter *writer, guint16 *flags, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->halt == NULL)
    return TRUE;
  *flags |= ZOE_CHUNK_SALVAGED;
  return zoe_capture_writer_add (writer, self->halt, error);
}

gboolean
zoe_session_save (ZoeSession *self, const char *path, GCancellable *cancellable, GError **error)
{
  ZoeChunkFile *file = g_atomic_pointer_get (&self->file);

  g_return_val_if_fail (file != NULL, FALSE);

  g_autoptr (ZoeCapture) capture = zoe_frame_store_dup_capture (self->store);
  g_autoptr (ZoeCaptureWriter) writer = zoe_capture_writer_new (path, error);
  guint16 flags = g_atomic_int_get (&self->is_flawed) ? ZOE_CHUNK_SALVAGED : 0;

  return writer != NULL && zoe_capture_writer_add_file (writer, file, &flags, cancellable, error) &&
         write_halt (self, writer, &flags, error) && zoe_notes_write (self->notes, capture, writer, error) &&
         zoe_capture_writer_finish (writer, flags, error);
}

gboolean
zoe_session_check_output (ZoeSession *self, const char *path, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  struct stat status;

  if (stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    return TRUE;
  for (guint i = 0; i < self->inputs->len; i++) {
    const Input *input = &g_array_index (self->inputs, Input, i);

    if (input->device == status.st_dev && input->inode == status.st_ino) {
      g_autofree char *name = g_filename_display_name (path);
      g_set_error (error, ZOE_ERROR, ZOE_ERROR_OWN_INPUT, "Cannot write over “%s”, which is the input", name);
      return FALSE;
    }
  }
  return TRUE;
}
