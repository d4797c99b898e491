#include "io/chunk-reader.h"

#include "io/error.h"

#define READ_SIZE ((gsize) 256 << 10)
#define FIRST_READ ((gsize) 2 << 10) /* after a seek; each that follows is twice as long */
#define WORTH_SKIPPING (16U << 10)

struct _ZoeChunkReader {
  ZoeReadFunc read;
  gpointer source;
  GDestroyNotify free_source;
  guint8 *buffer;
  gsize capacity;
  gsize read_size;
  gsize start; /* of what has been read and not used */
  gsize end;
  guint64 position; /* in the stream, of `end` */
  guint64 chunk_offset;
  gboolean is_lost;       /* looking for a sound header, after damage */
  gboolean is_inside_cut; /* and inside a chunk that ran past the end, which is damage if one is found */
  guint64 searched_until;
  gboolean skims;
};

ZoeChunkReader *
zoe_chunk_reader_new (ZoeReadFunc read, gpointer source, GDestroyNotify free_source)
{
  ZoeChunkReader *reader = g_new (ZoeChunkReader, 1);

  *reader = (ZoeChunkReader){ read, source, free_source, g_malloc (READ_SIZE), READ_SIZE, READ_SIZE };
  return reader;
}

void
zoe_chunk_reader_free (ZoeChunkReader *reader)
{
  if (reader->free_source != NULL)
    reader->free_source (reader->source);
  g_free (reader->buffer);
  g_free (reader);
}

/* Gives ZOE_READ_CHUNK once the buffer holds `size` bytes. */
static ZoeRead
fill (ZoeChunkReader *reader, gsize size, GCancellable *cancellable, GError **error)
{
  if (reader->end - reader->start >= size)
    return ZOE_READ_CHUNK;

  reader->end -= reader->start;
  memmove (reader->buffer, reader->buffer + reader->start, reader->end);
  reader->start = 0;
  if (size > reader->capacity) {
    reader->capacity = size;
    reader->buffer = g_realloc (reader->buffer, size);
  }

  while (reader->end < size) {
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return ZOE_READ_FAILED;

    gssize count = reader->read (reader->source, reader->position, reader->buffer + reader->end,
                                 MAX (size, reader->read_size) - reader->end, cancellable, error);
    if (count <= 0)
      return count < 0 ? ZOE_READ_FAILED : reader->end == 0 ? ZOE_READ_END : ZOE_READ_CUT;
    reader->end += (gsize) count;
    reader->position += (guint64) count;
    reader->read_size = MIN (2 * reader->read_size, reader->capacity);
  }
  return ZOE_READ_CHUNK;
}

gboolean
zoe_chunk_reader_start (ZoeChunkReader *reader, const char *name, const char *expected,
                        GCancellable *cancellable, GError **error)
{
  ZoeFileHeader header;

  /* A stranger may say one word and then wait, so judge each byte as it comes. */
  for (gsize size = 1; size <= sizeof header; size++) {
    ZoeRead result = fill (reader, size, cancellable, error);

    if (result == ZOE_READ_FAILED)
      return FALSE;
    if (result == ZOE_READ_CUT) {
      g_set_error (error, ZOE_ERROR, ZOE_ERROR_CUT, "“%s” is cut short inside its header, and holds nothing",
                   name);
      return FALSE;
    }
    if (result == ZOE_READ_END || memcmp (reader->buffer, ZOE_MAGIC, MIN (size, sizeof header.magic)) != 0) {
      g_set_error (error, ZOE_ERROR, ZOE_ERROR_NOT_ZOETROPE, "“%s” is not a Zoetrope %s%s", name, expected,
                   result == ZOE_READ_END ? ": it is empty" : "");
      return FALSE;
    }
  }

  memcpy (&header, reader->buffer, sizeof header);
  reader->start = sizeof header;
  if (header.major > ZOE_FORMAT_MAJOR) {
    g_set_error (
        error, ZOE_ERROR, ZOE_ERROR_NEWER_FORMAT,
        "“%s” is in format %u.%u, which is newer than the %d.%d that this Zoetrope reads. Update Zoetrope.",
        name, header.major, header.minor, ZOE_FORMAT_MAJOR, ZOE_FORMAT_MINOR);
    return FALSE;
  }
  return TRUE;
}

static ZoeRead
find_header (ZoeChunkReader *reader, ZoeChunkHeader *header, GCancellable *cancellable, GError **error)
{
  for (;; reader->start++) {
    ZoeRead result = fill (reader, sizeof *header, cancellable, error);

    if (result != ZOE_READ_CHUNK)
      return result == ZOE_READ_END && reader->is_inside_cut ? ZOE_READ_CUT : result;
    memcpy (header, reader->buffer + reader->start, sizeof *header);
    if (zoe_chunk_header_is_sound (header))
      break;
    if (!reader->is_lost) {
      reader->is_lost = TRUE;
      return ZOE_READ_DAMAGED;
    }
  }

  ZoeRead result = reader->is_inside_cut ? ZOE_READ_DAMAGED : ZOE_READ_CHUNK;
  reader->is_lost = reader->is_inside_cut = FALSE;
  return result;
}

ZoeRead
zoe_chunk_reader_next (ZoeChunkReader *reader, ZoeChunk *chunk, GCancellable *cancellable, GError **error)
{
  ZoeChunkHeader *header = &chunk->header;
  ZoeRead result = find_header (reader, header, cancellable, error);

  if (result != ZOE_READ_CHUNK)
    return result;
  reader->chunk_offset = reader->position - (reader->end - reader->start);
  if (reader->skims && header->size >= WORTH_SKIPPING) {
    zoe_chunk_reader_seek (reader, reader->chunk_offset + sizeof *header + header->size, TRUE);
    chunk->payload = NULL;
    return ZOE_READ_CHUNK;
  }

  if ((result = fill (reader, sizeof *header + header->size, cancellable, error)) == ZOE_READ_FAILED)
    return result;
  chunk->payload = reader->buffer + reader->start + sizeof *header;
  if (result == ZOE_READ_CHUNK && zoe_chunk_payload_is_sound (header, chunk->payload)) {
    reader->start += sizeof *header + header->size;
    return ZOE_READ_CHUNK;
  }

  /* If bytes are missing from it, sound chunks lie where it should. Each place is searched only once. */
  gboolean is_searched = reader->chunk_offset < reader->searched_until;
  if (result == ZOE_READ_CUT && is_searched)
    return ZOE_READ_CUT;
  reader->searched_until = MAX (reader->searched_until, reader->chunk_offset + sizeof *header + header->size);
  reader->start += sizeof *header + (is_searched ? header->size : 0);
  reader->is_lost = TRUE;
  reader->is_inside_cut = result == ZOE_READ_CUT;
  return reader->is_inside_cut ? zoe_chunk_reader_next (reader, chunk, cancellable, error) : ZOE_READ_DAMAGED;
}

void
zoe_chunk_reader_seek (ZoeChunkReader *reader, guint64 offset, gboolean skims)
{
  reader->position = offset;
  reader->start = reader->end = reader->searched_until = 0;
  reader->read_size = FIRST_READ;
  reader->is_lost = reader->is_inside_cut = FALSE;
  reader->skims = skims;
}

guint64
zoe_chunk_reader_offset (const ZoeChunkReader *reader)
{
  return reader->chunk_offset;
}
