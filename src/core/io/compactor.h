/* A live stream has a small chunk for each thread many times a second, whose headers would be half of a file
 * and whose payloads are too short to compress. This joins several seconds of them. */
#pragma once

#include "io/codec.h"

typedef struct _ZoeCompactor ZoeCompactor;
typedef gboolean (*ZoeChunkFunc) (gpointer data, const ZoeChunk *chunk, GError **error);

ZoeCompactor *zoe_compactor_new (ZoeChunkFunc emit, gpointer data);
void zoe_compactor_free (ZoeCompactor *compactor);

gboolean zoe_compactor_add (ZoeCompactor *compactor, const ZoeChunk *chunk, GError **error);
gboolean zoe_compactor_flush (ZoeCompactor *compactor, GError **error);
