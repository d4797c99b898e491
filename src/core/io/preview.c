#include "io/preview.h"

#include "io/loader.h"
#include "store/spans.h"

static void
load (ZoeLoader *loader, ZoeChunkFile *file, ZoeCodec *codec, ZoeChunkPlace place)
{
  ZoeChunk chunk;
  g_autoptr (GBytes) payload = zoe_chunk_file_fetch (file, place, &chunk.header, codec, NULL);

  if (payload == NULL)
    return;
  chunk.payload = g_bytes_get_data (payload, NULL);
  chunk.header.encoding = ZOE_ENCODING_PLAIN;
  chunk.header.size = chunk.header.plain_size;
  chunk.header.sequence = 0; /* so that the chunks in between are not missed */
  zoe_loader_add (loader, &chunk, place);
}

ZoeCapture *
zoe_preview_read (ZoeChunkFile *file, GCancellable *cancellable)
{
  g_autoptr (ZoeCodec) codec = zoe_codec_new ();
  ZoeLoader *loader = zoe_loader_new (NULL, NULL);
  ZoeChunkHeader header;

  for (guint64 offset = sizeof (ZoeFileHeader);
       zoe_chunk_file_read_at (file, &header, sizeof header, offset, NULL) == sizeof header &&
       zoe_chunk_header_is_sound (&header) && !g_cancellable_is_cancelled (cancellable);
       offset += sizeof header + header.size)
    if (header.kind == ZOE_CHUNK_FRAMES && header.track == 0)
      load (loader, file, codec, (ZoeChunkPlace){ offset, header.header_check });

  ZoeCapture *preview = zoe_loader_snapshot (loader, ZOE_ENDING_NOT_YET);
  zoe_loader_free (loader);
  return preview;
}

ZoeCapture *
zoe_preview_apply (ZoeCapture *preview, ZoeCapture *loaded)
{
  if (preview->n_frames <= loaded->n_frames)
    return loaded;

  ZoeCapture *copy = zoe_capture_copy_shallow (loaded);
  copy->frames = preview->frames;
  copy->n_frames = preview->n_frames;
  copy->span = preview->span;
  if (loaded->span.start < loaded->span.end)
    zoe_span_cover (&copy->span, loaded->span.start, loaded->span.end);
  g_ptr_array_add (copy->owners, g_bytes_new_with_free_func (NULL, 0, (GDestroyNotify) zoe_capture_unref,
                                                             zoe_capture_ref (preview)));
  zoe_capture_unref (loaded);
  return copy;
}
