/* Receives a running program's chunks, through a spool. */
#include "io/session-private.h"

#include "io/fact-chunk.h"

#define LIVE_PERIOD_US 12000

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
    zoe_session_publish_if_due (self, self->loader, &chunk, LIVE_PERIOD_US);
    has_ended = chunk.header.kind == ZOE_CHUNK_END;
  }

  replace_connection (self, NULL);
  zoe_session_publish (
      self, zoe_loader_snapshot (self->loader, has_ended ? ZOE_ENDING_WHOLE : ZOE_ENDING_DISCONNECTED));
  return has_ended;
}
