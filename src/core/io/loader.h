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

/* With no file, zones stay in memory whatever the cap, and no other thread is used. */
ZoeLoader *zoe_loader_new (ZoeCache *cache, ZoeChunkFile *file);
void zoe_loader_free (ZoeLoader *loader);

/* `place` is where the file has the chunk, in any encoding. */
void zoe_loader_add (ZoeLoader *loader, const ZoeChunk *chunk, ZoeChunkPlace place);

/* Adds the chunks of its file, which every core reads and checks, up to the index or to anything that is
 * wrong. It leaves `reader` there. `on_chunk` may be given one with no payload. */
void zoe_loader_add_sound_chunks (ZoeLoader *loader, ZoeChunkReader *reader,
                                  void (*on_chunk) (gpointer data, const ZoeChunk *chunk, guint64 offset),
                                  gpointer data, GCancellable *cancellable);

/* Some bytes of the file were not a sound chunk. */
void zoe_loader_add_damage (ZoeLoader *loader);

/* For a loader with no file. Drops the frames that end by `before`, and most of the rest that is older, so
 * that memory stays bounded. Later snapshots start there. */
void zoe_loader_forget (ZoeLoader *loader, gint64 before);

/* Likewise. A snapshot, all of which is then forgotten but for names, facts, zones that are still open and
 * frames that are not settled. So each finished zone is in exactly one. */
ZoeCapture *zoe_loader_take (ZoeLoader *loader);

ZoeCapture *zoe_loader_snapshot (ZoeLoader *loader, ZoeEnding ending);
