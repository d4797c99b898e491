/* The bytes of a file or of standard input, with any gzip taken off. */
#pragma once

#include <gio/gio.h>
#include <sys/stat.h>

typedef struct _ZoeSource ZoeSource;

/* "-" is standard input. */
ZoeSource *zoe_source_open (const char *path, GCancellable *cancellable, GError **error);
void zoe_source_free (ZoeSource *source);

const char *zoe_source_get_name (const ZoeSource *source);
const struct stat *zoe_source_get_status (const ZoeSource *source);

/* Whether its path can be opened again to read the same bytes, in any order. */
gboolean zoe_source_is_plain_file (const ZoeSource *source);

/* Its first few hundred bytes, or as many as it has. They are still to be read. */
const guint8 *zoe_source_peek (const ZoeSource *source, gsize *size);

/* Gives less than `size` only at the end, and -1 on an error. */
gssize zoe_source_read (ZoeSource *source, gpointer buffer, gsize size, GCancellable *cancellable,
                        GError **error);

/* Whether it ended because its gzip is cut or damaged. */
gboolean zoe_source_is_broken (const ZoeSource *source);

/* How much has been read, from 0 to 1. Negative for a pipe. */
double zoe_source_get_progress (const ZoeSource *source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeSource, zoe_source_free)
