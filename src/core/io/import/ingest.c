#include "io/import/ingest.h"

#include "io/fact-chunk.h"
#include "io/flight/flight.h"
#include "io/import/import.h"

static void
report_progress (gpointer data, double fraction)
{
  const ZoeIngest *ingest = data;

  g_atomic_int_set (
      ingest->progress,
      fraction < 0 ? -1 : (int) ((ingest->files_done + fraction) / ingest->n_files * ZOE_PROGRESS_WHOLE));
}

static gboolean
spool (gpointer data, const ZoeChunk *chunk, GError **error)
{
  ZoeIngest *ingest = data;
  ZoeChunkPlace place;

  if (g_cancellable_set_error_if_cancelled (ingest->cancellable, error) ||
      !zoe_chunk_file_append (ingest->file, chunk, &place, error))
    return FALSE;
  zoe_loader_add (ingest->loader, chunk, place);
  ingest->on_chunk (ingest, chunk);
  return TRUE;
}

static gboolean
start_part (ZoeIngest *ingest, const ZoeSource *source, GError **error)
{
  guint32 interrupted = zoe_parts_start_file (ingest->parts, source);
  if (interrupted == 0)
    return TRUE;

  g_autofree char *text =
      g_strdup_printf ("A part of the recording is missing before “%s”.", zoe_source_get_name (source));
  g_autofree ZoeChunk *notice = zoe_fact_chunk_new (interrupted, ZOE_FACT_NOTICE, text, text);
  ingest->has_hole = TRUE;
  return spool (ingest, notice, error);
}

static gssize
read_source (gpointer source, guint64 position, gpointer buffer, gsize size, GCancellable *cancellable,
             GError **error)
{
  return zoe_source_read (source, buffer, size, cancellable, error);
}

/* An index ends with its own offset, which is wrong if whole chunks have gone. */
static gboolean
is_misplaced_index (const ZoeChunk *chunk, guint64 offset)
{
  return chunk->header.kind == ZOE_CHUNK_INDEX &&
         (chunk->header.size < sizeof offset ||
          memcmp (chunk->payload + chunk->header.size - sizeof offset, &offset, sizeof offset) != 0);
}

static void
follow_in_place (gpointer data, const ZoeChunk *chunk, guint64 offset)
{
  ZoeIngest *ingest = data;

  report_progress (ingest, (double) offset / (double) zoe_chunk_file_get_size (ingest->file));
  ingest->on_chunk (ingest, chunk);
}

static ZoeChunkReader *
start_reading (const ZoeIngest *ingest, ZoeSource *source, GError **error)
{
  g_autoptr (ZoeChunkReader) reader = zoe_chunk_reader_new (read_source, source, NULL);

  return zoe_chunk_reader_start (reader, zoe_source_get_name (source), "capture", ingest->cancellable, error)
             ? g_steal_pointer (&reader)
             : NULL;
}

static gboolean
add_capture (ZoeIngest *ingest, ZoeSource *source, gboolean is_in_place, GError **error)
{
  g_autoptr (ZoeChunkReader) reader =
      is_in_place ? zoe_chunk_file_read (ingest->file, error) : start_reading (ingest, source, error);
  ZoeEnding ending = ZOE_ENDING_CUT;
  gboolean has_damage = FALSE;
  ZoeRead result;
  ZoeChunk chunk;

  if (reader == NULL || !start_part (ingest, source, error))
    return FALSE;
  if (is_in_place)
    zoe_loader_add_sound_chunks (ingest->loader, reader, follow_in_place, ingest, ingest->cancellable);

  while ((result = zoe_chunk_reader_next (reader, &chunk, ingest->cancellable, error)) == ZOE_READ_CHUNK ||
         result == ZOE_READ_DAMAGED) {
    if (result == ZOE_READ_DAMAGED ||
        (!has_damage && is_misplaced_index (&chunk, zoe_chunk_reader_offset (reader))))
      zoe_loader_add_damage (ingest->loader);
    has_damage |= result == ZOE_READ_DAMAGED;
    if (result == ZOE_READ_DAMAGED)
      continue;

    ending = chunk.header.kind != ZOE_CHUNK_INDEX      ? ZOE_ENDING_CUT
             : chunk.header.flags & ZOE_CHUNK_SALVAGED ? ZOE_ENDING_SALVAGED
                                                       : ZOE_ENDING_WHOLE;
    if (is_in_place) {
      guint64 offset = zoe_chunk_reader_offset (reader);

      zoe_loader_add (ingest->loader, &chunk, (ZoeChunkPlace){ offset, chunk.header.header_check });
      follow_in_place (ingest, &chunk, offset);
      continue;
    }
    report_progress (ingest, zoe_source_get_progress (source));
    if (chunk.header.kind != ZOE_CHUNK_INDEX && zoe_parts_adapt (ingest->parts, &chunk) &&
        !spool (ingest, &chunk, error))
      return FALSE;
  }
  ingest->ending = MAX (ingest->ending, result == ZOE_READ_CUT ? ZOE_ENDING_CUT : ending);
  return result != ZOE_READ_FAILED;
}

static gboolean
add_trace (ZoeIngest *ingest, ZoeSource *source, GError **error)
{
  ZoeImport import = { source, ingest->n_files > 1, ingest->cancellable, spool, report_progress, ingest };
  gboolean is_read = zoe_import_trace (&import, error);

  ingest->has_hole |= import.is_incomplete;
  return is_read;
}

static gboolean
add_flight (ZoeIngest *ingest, const char *path, ZoeSource *source, GError **error)
{
  ZoeFlightReading reading = { source, path, spool, ingest };
  gboolean is_read = zoe_flight_read (&reading, ingest->cancellable, error);

  ingest->has_hole |= reading.is_incomplete;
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
    ingest->parts = zoe_parts_new ();
    if (is_in_place)
      ingest->on_lone_capture (ingest, (guint64) zoe_source_get_status (source)->st_size);
  }
  if (!(is_capture                    ? add_capture (ingest, source, is_in_place, error)
        : zoe_flight_is_file (source) ? add_flight (ingest, path, source, error)
                                      : add_trace (ingest, source, error)))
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
  g_clear_pointer (&ingest->parts, zoe_parts_free);
}
