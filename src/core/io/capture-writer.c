#include "io/capture-writer.h"

#include "io/compactor.h"
#include "io/output.h"
#include "wire/index.h"

struct _ZoeCaptureWriter {
  ZoeOutput *output;
  ZoeCodec *codec;
  ZoeCompactor *compactor;
  guint64 size;
  ZoeIndex index;
};

static gboolean
write_chunk (ZoeCaptureWriter *writer, const ZoeChunkHeader *header, gconstpointer payload, GError **error)
{
  writer->size += sizeof *header + header->size;
  return zoe_output_write (writer->output, header, sizeof *header, error) &&
         zoe_output_write (writer->output, payload, header->size, error);
}

static gboolean
write_compressed (gpointer data, const ZoeChunk *chunk, GError **error)
{
  ZoeCaptureWriter *writer = data;
  ZoeChunk stored = zoe_codec_compress (writer->codec, chunk);

  zoe_index_add (&writer->index, writer->size);
  return write_chunk (writer, &stored.header, stored.payload, error);
}

ZoeCaptureWriter *
zoe_capture_writer_new (const char *path, GError **error)
{
  g_autoptr (ZoeOutput) output = zoe_output_create (path, error);
  if (output == NULL || !zoe_output_write (output, &ZOE_FILE_HEADER, sizeof (ZoeFileHeader), error))
    return NULL;

  ZoeCaptureWriter *writer = g_new (ZoeCaptureWriter, 1);
  *writer = (ZoeCaptureWriter){ g_steal_pointer (&output), zoe_codec_new (),
                                zoe_compactor_new (write_compressed, writer), sizeof (ZoeFileHeader),
                                ZOE_INDEX_INIT };
  return writer;
}

void
zoe_capture_writer_free (ZoeCaptureWriter *writer)
{
  zoe_output_free (writer->output);
  zoe_compactor_free (writer->compactor);
  zoe_codec_free (writer->codec);
  g_free (writer);
}

gboolean
zoe_capture_writer_add (ZoeCaptureWriter *writer, const ZoeChunk *chunk, GError **error)
{
  /* An index describes the file that it came from. */
  return chunk->header.kind == ZOE_CHUNK_INDEX || zoe_compactor_add (writer->compactor, chunk, error);
}

gboolean
zoe_capture_writer_finish (ZoeCaptureWriter *writer, guint16 flags, GError **error)
{
  if (!zoe_compactor_flush (writer->compactor, error))
    return FALSE;

  ZoeChunkHeader header = zoe_index_seal (&writer->index, writer->size, flags);
  return write_chunk (writer, &header, &writer->index, error) && zoe_output_commit (writer->output, error);
}

char *
zoe_capture_writer_keep_draft (ZoeCaptureWriter *writer)
{
  return zoe_output_keep_draft (writer->output);
}

gboolean
zoe_capture_writer_add_file (ZoeCaptureWriter *writer, ZoeChunkFile *from, guint16 *flags,
                             GCancellable *cancellable, GError **error)
{
  g_autoptr (ZoeChunkReader) reader = zoe_chunk_file_read (from, error);
  ZoeChunk chunk;

  while (reader != NULL) {
    ZoeRead result = zoe_chunk_reader_next (reader, &chunk, cancellable, error);

    if (result == ZOE_READ_FAILED ||
        (result == ZOE_READ_CHUNK && !zoe_capture_writer_add (writer, &chunk, error)))
      break;
    if (result == ZOE_READ_CUT || result == ZOE_READ_DAMAGED)
      *flags |= ZOE_CHUNK_SALVAGED;
    if (result == ZOE_READ_CUT || result == ZOE_READ_END)
      return TRUE;
  }
  return FALSE;
}
