/* Cuts a stream of bytes into checked chunks. */
#pragma once

#include "io/codec.h"

#include <gio/gio.h>

/* Gives 0 at the end and -1 on an error. `position` is how many bytes it has given before. */
typedef gssize (*ZoeReadFunc) (gpointer source, guint64 position, gpointer buffer, gsize size,
                               GCancellable *cancellable, GError **error);

typedef struct _ZoeChunkReader ZoeChunkReader;

typedef enum {
  ZOE_READ_CHUNK,
  ZOE_READ_END,     /* between two chunks */
  ZOE_READ_CUT,     /* inside one */
  ZOE_READ_DAMAGED, /* the next read starts at the next sound chunk */
  ZOE_READ_FAILED,  /* the only one that sets the error */
} ZoeRead;

ZoeChunkReader *zoe_chunk_reader_new (ZoeReadFunc read, gpointer source, GDestroyNotify free_source);
void zoe_chunk_reader_free (ZoeChunkReader *reader);

/* Reads the file header. `name` is for messages, and `expected` is "capture" or "program". */
gboolean zoe_chunk_reader_start (ZoeChunkReader *reader, const char *name, const char *expected,
                                 GCancellable *cancellable, GError **error);

/* The payload lasts until the next read. */
ZoeRead zoe_chunk_reader_next (ZoeChunkReader *reader, ZoeChunk *chunk, GCancellable *cancellable,
                               GError **error);

/* For a source that can be read at any position. Goes on from `offset`, where a chunk should start. With
 * `skims` it steps over large payloads unread and unchecked, and gives NULL for them. */
void zoe_chunk_reader_seek (ZoeChunkReader *reader, guint64 offset, gboolean skims);

/* Where the chunk that was last read starts. */
guint64 zoe_chunk_reader_offset (const ZoeChunkReader *reader);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeChunkReader, zoe_chunk_reader_free)
