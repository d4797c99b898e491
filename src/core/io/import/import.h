/* Reads a Chrome trace, and makes the chunks that a capture of the same events would have. */
#pragma once

#include "io/compactor.h"
#include "io/import/source.h"

#define ZOE_READING_SHARE 0.7 /* of the progress. The rest is composing */

typedef struct {
  ZoeSource *source;
  gboolean has_company; /* other files share its time axis, so its times are moved by its origin */
  GCancellable *cancellable;
  ZoeChunkFunc emit;
  void (*report_progress) (gpointer data, double fraction);
  gpointer data;
  gsize read_size; /* how much text to take at a time, or 0 for the usual */

  gboolean is_incomplete; /* set by the import, as for a file that is cut */
} ZoeImport;

/* What is not a trace is refused with ZOE_ERROR_NOT_ZOETROPE, by name where it is known. */
gboolean zoe_import_trace (ZoeImport *import, GError **error);
