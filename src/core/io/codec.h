/* Adds zstd to a chunk, and takes it off. One thread at a time uses a codec. */
#pragma once

#include "wire/chunk.h"

#include <glib.h>

#define ZOE_MAX_EXPANSION 256 /* of zstd and gzip, so that a small file cannot ask for unbounded work */

typedef struct {
  ZoeChunkHeader header;
  const guint8 *payload; /* as stored */
} ZoeChunk;

typedef struct _ZoeCodec ZoeCodec;

ZoeCodec *zoe_codec_new (void);
void zoe_codec_free (ZoeCodec *codec);

/* Gives the chunk back unchanged if nothing is gained. The payload lasts until the codec's next use. */
ZoeChunk zoe_codec_compress (ZoeCodec *codec, const ZoeChunk *chunk);

static inline gboolean
zoe_chunk_expands_too_far (const ZoeChunkHeader *header)
{
  return header->plain_size / ZOE_MAX_EXPANSION > header->size + sizeof *header;
}

/* NULL if the payload expands too far, is damaged, or is in an encoding that is not known. */
GBytes *zoe_codec_expand (ZoeCodec *codec, const ZoeChunk *chunk);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeCodec, zoe_codec_free)
