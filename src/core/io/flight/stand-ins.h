/* What the encoder asks of the collector, answered for a viewer. */
#pragma once

#include "io/flight/outlet.h"

typedef struct {
  ZoeOutlet *outlet; /* NULL while nothing is to be sent */
  gint64 now;
  guint64 ticks;      /* at that time */
  gboolean is_halted; /* for making more work than real words could */

  guint8 *payload; /* of ZOE_MAX_CHUNK_SIZE */
  gsize made;
  gsize compared; /* names, in searches for an open zone */
} ZoeStandIns;

extern ZoeStandIns zoe_stand_ins;
