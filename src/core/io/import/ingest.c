#include "io/import/ingest.h"

#include "io/import/import.h"

static void
report_progress (gpointer data, double fraction)
{
  const ZoeIngest *ingest = data;

  g_atomic_int_set (
      ingest->progress,
      fraction < 0 ? -1 : (int) ((ingest->files_done + fraction) / ingest->n_files * ZOE_PROGRESS_WHOLE));
}

static void
load (ZoeIngest *ingest, const ZoeChunk *chunk, ZoeChunkPlace place)
{
  zoe_loader_add (ingest->loader, chunk, place);
  ingest->on_chunk (ingest, chunk);
}

static gboolean
spool (gpointer data, const ZoeChunk *chunk, GError **error)
{
  ZoeIngest *ingest = data;
  ZoeChunkPlace place;

  if (g_cancellable_set_error_if_cancelled (ingest->cancellable, error) ||
      !zoe_chunk_file_append (ingest->file, chunk, &place, error))
    return FALSE;
  load (ingest, chunk, place);
  return TRUE;
}

/* Two files may hold one process, as a capture and its copy do. Each is shown, under an id of its own. */
static void
keep_apart (ZoeIngest *ingest, GHashTable *renamed, ZoeChunk *chunk)
{
  gpointer given = GUINT_TO_POINTER (chunk->header.process), id;

  if (!g_hash_table_lookup_extended (renamed, given, NULL, &id)) {
    for (id = given; !g_hash_table_add (ingest->processes, id);)
      id = GUINT_TO_POINTER (g_random_int () | 1);
    g_hash_table_insert (renamed, given, id);
  }
  if (id != given) {
    chunk->header.process = GPOINTER_TO_UINT (id);
    zoe_chunk_seal (&chunk->header, chunk->payload, chunk->header.size);
  }
}

static gssize
read_source (gpointer source, guint64 position, gpointer buffer, gsize size, GCancellable *cancellable,
             GError **error)
{
  return zoe_source_read (source, buffer, size, cancellable, error);
}

static gboolean
add_capture (ZoeIngest *ingest, ZoeSource *source, gboolean is_in_place, GError **error)
{
  g_autoptr (ZoeChunkReader) reader = zoe_chunk_reader_new (read_source, source, NULL);
  g_autoptr (GHashTable) renamed = g_hash_table_new (NULL, NULL);
  ZoeEnding ending = ZOE_ENDING_CUT;
  ZoeRead result;
  ZoeChunk chunk;

  if (!zoe_chunk_reader_start (reader, zoe_source_get_name (source), "capture", ingest->cancellable, error))
    return FALSE;

  while ((result = zoe_chunk_reader_next (reader, &chunk, ingest->cancellable, error)) == ZOE_READ_CHUNK ||
         result == ZOE_READ_DAMAGED) {
    if (result == ZOE_READ_DAMAGED) {
      zoe_loader_add_damage (ingest->loader);
      continue;
    }

    ending = chunk.header.kind != ZOE_CHUNK_INDEX      ? ZOE_ENDING_CUT
             : chunk.header.flags & ZOE_CHUNK_SALVAGED ? ZOE_ENDING_SALVAGED
                                                       : ZOE_ENDING_WHOLE;
    report_progress (ingest, zoe_source_get_progress (source));
    if (is_in_place) {
      load (ingest, &chunk, (ZoeChunkPlace){ zoe_chunk_reader_offset (reader), chunk.header.header_check });
    } else if (chunk.header.kind != ZOE_CHUNK_INDEX) {
      keep_apart (ingest, renamed, &chunk);
      if (!spool (ingest, &chunk, error))
        return FALSE;
    }
  }
  ingest->ending = MAX (ingest->ending, result == ZOE_READ_CUT ? ZOE_ENDING_CUT : ending);
  return result != ZOE_READ_FAILED;
}

static gboolean
add_trace (ZoeIngest *ingest, ZoeSource *source, GError **error)
{
  ZoeImport import = { source, ingest->n_files > 1, ingest->cancellable, spool, report_progress, ingest };
  gboolean is_read = zoe_import_trace (&import, error);

  ingest->has_cut_trace |= import.is_incomplete;
  return is_read;
}

gboolean
zoe_ingest_add (ZoeIngest *ingest, const char *path, ZoeSource *source, GError **error)
{
  gsize size;
  const guint8 *head = zoe_source_peek (source, &size);
  gboolean is_capture = size > 0 && memcmp (head, ZOE_MAGIC, MIN (size, strlen (ZOE_MAGIC))) == 0;
  gboolean is_in_place = is_capture && ingest->n_files == 1 && zoe_source_is_plain_file (source);

  if (ingest->file == NULL) {
    ingest->file = is_in_place ? zoe_chunk_file_open (path, error) : zoe_chunk_file_new_spool (error);
    if (ingest->file == NULL)
      return FALSE;
    ingest->loader = zoe_loader_new (ingest->cache, ingest->file);
    ingest->ending = ZOE_ENDING_WHOLE;
    ingest->processes = g_hash_table_new (NULL, NULL);
  }
  if (!(is_capture ? add_capture (ingest, source, is_in_place, error) : add_trace (ingest, source, error)))
    return FALSE;
  report_progress (ingest, 1);
  ingest->files_done++;
  return TRUE;
}

void
zoe_ingest_clear (ZoeIngest *ingest)
{
  g_clear_pointer (&ingest->loader, zoe_loader_free);
  g_clear_pointer (&ingest->file, zoe_chunk_file_unref);
  g_clear_pointer (&ingest->processes, g_hash_table_unref);
}
