/* Takes zstd off chunks on every core, and gives them back in order. */
#pragma once

#include "io/decoder.h"

typedef struct _ZoeExpander ZoeExpander;

/* The piece's payload is NULL if it could not be expanded, and lasts for the call. */
typedef void (*ZoePieceFunc) (gpointer data, const ZoeTrackPiece *piece);

/* Without `uses_workers`, it gives each back at once. */
ZoeExpander *zoe_expander_new (gboolean uses_workers, ZoePieceFunc give, gpointer data);

/* Drops what it has not given back. */
void zoe_expander_free (ZoeExpander *expander);

void zoe_expander_add (ZoeExpander *expander, const ZoeChunk *chunk, ZoeChunkPlace place);
void zoe_expander_flush (ZoeExpander *expander);
