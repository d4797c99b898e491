/* Where a flight file's chunks go. After an error it takes no more. */
#pragma once

#include "io/flight/flight.h"
#include "wire/fact.h"

typedef struct {
  ZoeFlightReading *reading;
  guint32 process;
  guint64 next_sequence;
  GArray *names; /* of guint32: for each site, the one that has its name */
  GError *error;
} ZoeOutlet;

void zoe_outlet_pass_on (ZoeOutlet *outlet, const ZoeChunk *chunk);

/* Seals it. */
void zoe_outlet_add (ZoeOutlet *outlet, ZoeChunkHeader header, gconstpointer payload, gsize size);
void zoe_outlet_add_fact (ZoeOutlet *outlet, ZoeFactKind kind, const char *key, const char *value);
