/* Takes files one after another, captures and traces alike, to a loader. */
#pragma once

#include "io/import/parts.h"
#include "io/loader.h"

#define ZOE_PROGRESS_WHOLE 1000000

typedef struct ZoeIngest {
  ZoeCache *cache;
  GCancellable *cancellable;
  guint n_files;
  gint *progress; /* atomic: out of ZOE_PROGRESS_WHOLE, or -1 */
  void (*on_chunk) (const struct ZoeIngest *ingest,
                    const ZoeChunk *chunk);                               /* after the loader has taken it */
  void (*on_lone_capture) (const struct ZoeIngest *ingest, guint64 size); /* before any of `file` loads */
  gpointer data;

  ZoeChunkFile *file; /* where the chunks are: a lone capture itself, or else a spool */
  ZoeLoader *loader;
  ZoeEnding ending;  /* the worst of any capture */
  gboolean has_hole; /* a trace is cut, or a part of a recording is missing */
  guint files_done;
  ZoeParts *parts;
} ZoeIngest;

/* The caller sets the first group of members and zeroes the rest. */
gboolean zoe_ingest_add (ZoeIngest *ingest, const char *path, ZoeSource *source, GError **error);
void zoe_ingest_clear (ZoeIngest *ingest);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ZoeIngest, zoe_ingest_clear)
