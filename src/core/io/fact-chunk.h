/* For what a reader adds to a capture: a note, or a notice of its own. */
#pragma once

#include "io/codec.h"
#include "wire/fact.h"

/* A sealed chunk of one fact, outside the process's history. Free it with g_free(). */
ZoeChunk *zoe_fact_chunk_new (guint32 process, ZoeFactKind kind, const char *key, const char *value);
