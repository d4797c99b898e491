/* The sink that is read by this process itself. Like a viewer, it never stalls the program. */
#pragma once

#include "collector/zoetrope.h"

typedef struct ZoeTap ZoeTap;

/* Whole chunks. The reader frees them with free(). */
typedef struct {
  uint8_t *bytes;
  size_t size;
  bool has_more; /* the next pass will bring chunks that did not fit */
} ZoeTapBatch;

/* A counter as it stood when the tap was opened. Samples are running totals, which go on from there. */
typedef struct {
  const char *name; /* not terminated */
  uint32_t length;
  double total;
} ZoeTapCounter;

/* These four are for libzoetrope-core, from any thread. A tap starts recording, and gives what happens after
 * it was opened. Opening gives NULL after saying why on standard error. */
ZOE_API ZoeTap *zoe_tap_open (void);
ZOE_API const ZoeTapCounter *zoe_tap_list_counters (const ZoeTap *tap, size_t *count);
ZOE_API ZoeTapBatch zoe_tap_take (ZoeTap *tap);
ZOE_API void zoe_tap_close (ZoeTap *tap);

/* The rest is for the service thread. */
ZoeTap *zoe_taps_add (void);

typedef struct {
  bool has_taps;
  bool wants_restate;
} ZoeTapStatus;

ZoeTapStatus zoe_taps_pump (void);

/* In a forked child. */
void zoe_taps_abandon (void);
