#include "io/session-private.h"

#include "io/capture-writer.h"
#include "io/import/ingest.h"
#include "io/preview.h"
#include "store/cache.h"

#define LOADING_PERIOD_US 200000
#define FIRST_ZONES_US 20000
#define WORTH_A_PREVIEW (4 << 20) /* bytes of a file */
#define PREVIEW_US 1000000        /* past this, as on a disk that seeks slowly, the zones come first */
#define PUBLISHING_SHARE 5        /* snapshots take at most one part in this many of the time */

typedef struct {
  dev_t device;
  ino_t inode;
} Input;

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

void
zoe_session_publish (ZoeSession *self, ZoeCapture *capture)
{
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&self->publishing);

  zoe_frame_store_publish (self->store, zoe_notes_apply (self->notes, capture));
}

void
zoe_session_set_note (ZoeSession *self, ZoeSpan range, const char *text)
{
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&self->publishing);

  zoe_notes_set (self->notes, range, text);
  zoe_session_publish (self, zoe_frame_store_dup_capture (self->store));
}

static void
publish_so_far (ZoeSession *self, ZoeLoader *loader)
{
  ZoeCapture *capture = zoe_loader_snapshot (loader, ZOE_ENDING_NOT_YET);

  zoe_session_publish (self, self->preview != NULL ? zoe_preview_apply (self->preview, capture) : capture);
}

/* A progress chunk ends a pass over every thread, so the tracks agree there. */
void
zoe_session_publish_if_due (ZoeSession *self, ZoeLoader *loader, const ZoeChunk *chunk, gint64 period)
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
  zoe_session_publish_if_due (self, ingest->loader, chunk, LOADING_PERIOD_US);
}

static void
show_frames_first (const ZoeIngest *ingest, guint64 size)
{
  ZoeSession *self = ingest->data;

  if (size < WORTH_A_PREVIEW || !zoe_cache_is_drawable (ingest->cache))
    return;
  self->preview = zoe_preview_read (ingest->file, g_get_monotonic_time () + PREVIEW_US, ingest->cancellable);
  g_atomic_pointer_set (&self->file, zoe_chunk_file_ref (ingest->file));
  publish_so_far (self, ingest->loader);

  /* After a slow preview, a snapshot would be due before any zone is in, and put off the next. */
  self->next_publication = MAX (self->next_publication, g_get_monotonic_time () + FIRST_ZONES_US);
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
  zoe_session_publish (self, capture);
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
