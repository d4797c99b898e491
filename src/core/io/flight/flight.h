/* Reads a flight file, and makes the chunks that a capture of the same events would have. */
#pragma once

#include "io/compactor.h"
#include "io/import/source.h"

typedef struct {
  ZoeSource *source;
  const char *path; /* the source's */
  ZoeChunkFunc emit;
  gpointer data;

  gboolean is_incomplete; /* set by the reader: the program crashed or still runs, or the file is flawed */
} ZoeFlightReading;

gboolean zoe_flight_is_file (const ZoeSource *source);

/* Any thread may call it. Another layout is refused with ZOE_ERROR_NEWER_FORMAT. */
gboolean zoe_flight_read (ZoeFlightReading *reading, GCancellable *cancellable, GError **error);
