/* Takes the chunks of a file or a stream, in order, and makes snapshots of the capture that they hold. */
#pragma once

#include "io/chunk-file.h"
#include "store/frame-store.h"

typedef struct _ZoeLoader ZoeLoader;

typedef enum {
  ZOE_ENDING_NOT_YET,
  ZOE_ENDING_WHOLE,
  ZOE_ENDING_DISCONNECTED,
  ZOE_ENDING_CUT,
  ZOE_ENDING_SALVAGED, /* whole, but a copy of a file that was not */
} ZoeEnding;

ZoeLoader *zoe_loader_new (ZoeCache *cache, ZoeChunkFile *file);
void zoe_loader_free (ZoeLoader *loader);

/* `place` is where the file has the chunk, in any encoding. */
void zoe_loader_add (ZoeLoader *loader, const ZoeChunk *chunk, ZoeChunkPlace place);

/* Some bytes of the file were not a sound chunk. */
void zoe_loader_add_damage (ZoeLoader *loader);

ZoeCapture *zoe_loader_snapshot (ZoeLoader *loader, ZoeEnding ending);
