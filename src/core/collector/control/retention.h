/* How much of the history a new sink is given. The ring itself is left alone, for sinks that are behind. */
#pragma once

#include "collector/arena.h"

typedef struct {
  ZoeHistoryMark mark;
  int64_t until;          /* the latest time in what comes before it */
  uint64_t dropped_zones; /* by then */
} ZoeHistoryStart;

/* From any thread. The next pass clears. */
void zoe_retention_request_clear (void);

/* The rest is for the service thread. It takes the request before a pass, and clears after it. */
bool zoe_retention_take_request (void);
void zoe_retention_clear (void);

/* After the last clearing, and no more frames back than are wanted. The mark may have been evicted. */
ZoeHistoryStart zoe_retention_find_start (void);

/* Likewise, for that many frames. */
ZoeHistoryStart zoe_retention_find_frames (uint64_t wanted);

/* After all that there is. */
ZoeHistoryStart zoe_retention_find_end (void);
