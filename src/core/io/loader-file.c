/* Goes from header to header of a file, and leaves the payloads to the workers. */
#include "io/loader-private.h"

#define READ_AHEAD ((gsize) 4 << 20) /* the system does none by itself for reads that jump */

void
zoe_loader_add_sound_chunks (ZoeLoader *loader, ZoeChunkReader *reader,
                             void (*on_chunk) (gpointer data, const ZoeChunk *chunk, guint64 offset),
                             gpointer data, GCancellable *cancellable)
{
  guint64 offset = sizeof (ZoeFileHeader), expected = 0;
  ZoeChunk chunk;

  zoe_chunk_reader_seek (reader, offset, TRUE);
  while (zoe_expander_get_failure (loader->expander) == G_MAXUINT64 &&
         zoe_chunk_reader_next (reader, &chunk, cancellable, NULL) == ZOE_READ_CHUNK &&
         chunk.header.kind != ZOE_CHUNK_INDEX) {
    for (; expected < offset + READ_AHEAD; expected += READ_AHEAD / 4)
      zoe_chunk_file_expect (loader->file, expected, READ_AHEAD / 4);
    zoe_loader_add (loader, &chunk, (ZoeChunkPlace){ offset, chunk.header.header_check });
    on_chunk (data, &chunk, offset);
    offset += sizeof chunk.header + chunk.header.size;
  }

  zoe_expander_flush (loader->expander);
  zoe_chunk_reader_seek (reader, MIN (offset, zoe_expander_get_failure (loader->expander)), FALSE);
  zoe_expander_forget_failure (loader->expander);
}
