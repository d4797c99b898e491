/* Writes chunks, joined and compressed, as a capture file that ends with an index. */
#pragma once

#include "io/chunk-file.h"

typedef struct _ZoeCaptureWriter ZoeCaptureWriter;

ZoeCaptureWriter *zoe_capture_writer_new (const char *path, GError **error);
gboolean zoe_capture_writer_add (ZoeCaptureWriter *writer, const ZoeChunk *chunk, GError **error);

/* `flags` are the index's. Without this call, the path is left as it was. */
gboolean zoe_capture_writer_finish (ZoeCaptureWriter *writer, guint16 flags, GError **error);

/* From now on, what is written outlasts an error or a kill, as a cut capture. Returns its path, or NULL. */
char *zoe_capture_writer_keep_draft (ZoeCaptureWriter *writer);
void zoe_capture_writer_free (ZoeCaptureWriter *writer);

/* Adds every sound chunk of `from`, and ZOE_CHUNK_SALVAGED to `flags` if there were others. */
gboolean zoe_capture_writer_add_file (ZoeCaptureWriter *writer, ZoeChunkFile *from, guint16 *flags,
                                      GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeCaptureWriter, zoe_capture_writer_free)
