/* Keeps arguments on disk from when they are read until their slice is composed. Each thread has a stash of
 * its own, so that they come back nearly in the order in which they were written. */
#pragma once

#include "io/chunk-file.h"
#include "wire/bytes.h"

#define ZOE_SHELF_SLOTS 32

/* The file that all stashes share, and the blocks that were last read from it. */
typedef struct {
  GError **error; /* once it is set, nothing more is kept or found */
  const char *name;
  ZoeChunkFile *file;
  guint64 size;
  guint8 *unwritten; /* the end of the file, from a multiple of its own size */
  struct {
    guint64 end;
    GByteArray *bytes;
  } slots[ZOE_SHELF_SLOTS];
} ZoeShelf;

/* It is empty when zeroed. */
typedef struct {
  GArray *blocks; /* where the full ones are */
  guint8 *tail;
  guint32 used;
  guint32 capacity;
} ZoeStash;

void zoe_shelf_clear (ZoeShelf *shelf);
void zoe_stash_clear (ZoeStash *stash);

/* Gives a ticket, which is 0 for no bytes. */
guint32 zoe_stash_put (ZoeShelf *shelf, ZoeStash *stash, ZoeBytes bytes);

/* They last until the next call of either. */
ZoeBytes zoe_stash_get (ZoeShelf *shelf, const ZoeStash *stash, guint32 ticket);
