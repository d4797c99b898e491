/* Adds zstd to a chunk, and takes it off. One thread at a time uses a codec. */
#pragma once

#include "wire/chunk.h"

#include <glib.h>

typedef struct {
  ZoeChunkHeader header;
  const guint8 *payload; /* as stored */
} ZoeChunk;

typedef struct _ZoeCodec ZoeCodec;

ZoeCodec *zoe_codec_new (void);
void zoe_codec_free (ZoeCodec *codec);

/* Gives the chunk back unchanged if nothing is gained. The payload lasts until the codec's next use. */
ZoeChunk zoe_codec_compress (ZoeCodec *codec, const ZoeChunk *chunk);

/* NULL if the payload is damaged, or in an encoding that is not known. */
GBytes *zoe_codec_expand (ZoeCodec *codec, const ZoeChunk *chunk);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeCodec, zoe_codec_free)
