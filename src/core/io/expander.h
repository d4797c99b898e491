/* Reads chunks, checks them and takes zstd off on every core, and gives them back in order. */
#pragma once

#include "io/decoder.h"

typedef struct _ZoeExpander ZoeExpander;

/* The piece's payload is NULL if it could not be expanded, and lasts for the call. */
typedef void (*ZoePieceFunc) (gpointer data, const ZoeTrackPiece *piece);

/* With no file, it gives each back at once. */
ZoeExpander *zoe_expander_new (ZoeChunkFile *file, ZoePieceFunc give, gpointer data);

/* Drops what it has not given back. */
void zoe_expander_free (ZoeExpander *expander);

/* A chunk with no payload is read from the file. If that fails, it is dropped with all that follow. */
void zoe_expander_add (ZoeExpander *expander, const ZoeChunk *chunk, ZoeChunkPlace place);
void zoe_expander_flush (ZoeExpander *expander);

/* The offset of the chunk that failed so, or G_MAXUINT64. */
guint64 zoe_expander_get_failure (const ZoeExpander *expander);

/* Takes chunks again. It must have been flushed. */
void zoe_expander_forget_failure (ZoeExpander *expander);
