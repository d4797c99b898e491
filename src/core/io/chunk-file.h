/* A file of chunks that stays open, so that any thread can read them again: a capture, or a spool. */
#pragma once

#include "io/chunk-reader.h"

typedef struct _ZoeChunkFile ZoeChunkFile;

typedef struct {
  guint64 offset;
  guint32 header_check;
} ZoeChunkPlace;

ZoeChunkFile *zoe_chunk_file_open (const char *path, GError **error);

/* A private, nameless file in the user's cache folder, which unlike /tmp is seldom in memory. Where that
 * cannot be written it is in the temporary folder, or else in memory. */
ZoeChunkFile *zoe_chunk_file_new_spool (GError **error);

/* In a file that exists and is empty. */
ZoeChunkFile *zoe_chunk_file_new_spool_at (const char *path, GError **error);

ZoeChunkFile *zoe_chunk_file_ref (ZoeChunkFile *file);
void zoe_chunk_file_unref (ZoeChunkFile *file);

const char *zoe_chunk_file_get_name (const ZoeChunkFile *file);
guint64 zoe_chunk_file_get_size (const ZoeChunkFile *file);

/* For a spool, from one thread at a time. */
gboolean zoe_chunk_file_append (ZoeChunkFile *file, const ZoeChunk *chunk, ZoeChunkPlace *place,
                                GError **error);

/* For a spool that serves as scratch space, and holds no chunks. */
gboolean zoe_chunk_file_write_at (ZoeChunkFile *file, gconstpointer bytes, gsize size, guint64 offset,
                                  GError **error);
gssize zoe_chunk_file_read_at (ZoeChunkFile *file, gpointer buffer, gsize size, guint64 offset,
                               GError **error);

/* Has the system start to read those bytes. */
void zoe_chunk_file_expect (ZoeChunkFile *file, guint64 offset, gsize size);

/* A reader past the file header. On a spool it ends where the spool does now. */
ZoeChunkReader *zoe_chunk_file_read (ZoeChunkFile *file, GError **error);

/* Gives a chunk's header and plain payload, or fails if the file no longer has that chunk there. */
GBytes *zoe_chunk_file_fetch (ZoeChunkFile *file, ZoeChunkPlace place, ZoeChunkHeader *header,
                              ZoeCodec *codec, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeChunkFile, zoe_chunk_file_unref)
