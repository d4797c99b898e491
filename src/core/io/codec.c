#include "io/codec.h"

#include "store/memory.h"
#include "wire/track-chunk.h"

#include <zstd.h>

#define SMALLEST_WORTHWHILE 48
#define SMALLEST_BLOCK 256 /* a shorter section would not pay for a Huffman table of its own */

struct _ZoeCodec {
  ZSTD_CCtx *compressor;
  ZSTD_DCtx *expander;
  GByteArray *compressed;
};

ZoeCodec *
zoe_codec_new (void)
{
  ZoeCodec *codec = g_new (ZoeCodec, 1);

  *codec = (ZoeCodec){ ZSTD_createCCtx (), ZSTD_createDCtx (), g_byte_array_new () };
  /* Times are noise from a small alphabet, in which short matches are slow to find and cost more than the
   * bytes that they replace. */
  ZSTD_CCtx_setParameter (codec->compressor, ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter (codec->compressor, ZSTD_c_minMatch, 7);
  return codec;
}

void
zoe_codec_free (ZoeCodec *codec)
{
  ZSTD_freeCCtx (codec->compressor);
  ZSTD_freeDCtx (codec->expander);
  g_byte_array_unref (codec->compressed);
  g_free (codec);
}

/* Ending a block at each section gives that section its own entropy tables. */
static gboolean
compress_sections (ZoeCodec *codec, const ZoeChunk *chunk, ZSTD_outBuffer *out)
{
  gboolean is_track = zoe_chunk_is_track (chunk->header.kind);
  ZSTD_inBuffer in = { chunk->payload, 0, 0 };
  ZoeTrackChunk track;

  ZSTD_CCtx_reset (codec->compressor, ZSTD_reset_session_only);
  ZSTD_CCtx_setPledgedSrcSize (codec->compressor, chunk->header.size);
  if (is_track && zoe_track_chunk_parse (&track, chunk->payload, chunk->header.size)) {
    for (int i = 0; i < ZOE_N_SECTIONS; i++) {
      in.size = (size_t) (track.sections[i].end - chunk->payload);
      if (in.size - in.pos >= SMALLEST_BLOCK && chunk->header.size - in.size >= SMALLEST_BLOCK &&
          ZSTD_compressStream2 (codec->compressor, out, &in, ZSTD_e_flush) != 0)
        return FALSE;
    }
  }
  in.size = chunk->header.size;
  return ZSTD_compressStream2 (codec->compressor, out, &in, ZSTD_e_end) == 0;
}

/* What packs tighter than a reader allows is filled out, with a frame that zstd skips. */
static void
pad (ZSTD_outBuffer *out, gsize least)
{
  const guint32 frame[] = { ZSTD_MAGIC_SKIPPABLE_START, (guint32) (least - out->pos) };

  memset (mempcpy ((guint8 *) out->dst + out->pos, frame, sizeof frame), 0, frame[1]);
  out->pos = least + sizeof frame;
}

ZoeChunk
zoe_codec_compress (ZoeCodec *codec, const ZoeChunk *chunk)
{
  if (chunk->header.encoding != ZOE_ENCODING_PLAIN || chunk->header.size < SMALLEST_WORTHWHILE)
    return *chunk;

  g_byte_array_set_size (codec->compressed, (guint) ZSTD_compressBound (chunk->header.size));
  ZSTD_outBuffer out = { codec->compressed->data, codec->compressed->len, 0 };
  if (!compress_sections (codec, chunk, &out) || out.pos >= chunk->header.size)
    return *chunk;

  ZoeChunk smaller = { chunk->header, out.dst };
  smaller.header.encoding = ZOE_ENCODING_ZSTD;
  smaller.header.size = (guint32) out.pos;
  if (zoe_chunk_expands_too_far (&smaller.header))
    pad (&out, chunk->header.size / ZOE_MAX_EXPANSION);
  zoe_chunk_seal (&smaller.header, out.dst, out.pos);
  return smaller;
}

GBytes *
zoe_codec_expand (ZoeCodec *codec, const ZoeChunk *chunk)
{
  const ZoeChunkHeader *header = &chunk->header;

  if (zoe_chunk_expands_too_far (header))
    return NULL;

  guint8 *start;
  g_autoptr (GBytes) plain = zoe_memory_new_passing (header->plain_size, &start);
  if (header->encoding == ZOE_ENCODING_PLAIN && header->size > 0)
    memcpy (start, chunk->payload, header->size);
  else if (header->encoding != ZOE_ENCODING_PLAIN &&
           (header->encoding != ZOE_ENCODING_ZSTD ||
            ZSTD_decompressDCtx (codec->expander, start, header->plain_size, chunk->payload, header->size) !=
                header->plain_size))
    return NULL;
  return g_steal_pointer (&plain);
}
