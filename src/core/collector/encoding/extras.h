/* What an open zone gathers, to go out as details with its end. Most zones have none. */
#pragma once

#include "collector/encoding/transfer.h"
#include "wire/detail.h"

#define ZOE_MOST_ZONE_DETAILS (256U << 10) /* bytes, apart from its sums */

typedef struct {
  uint64_t calls;
  uint64_t bytes;
} ZoeHeapTally;

typedef struct ZoeOpenExtras {
  uint32_t level;  /* the zone's, from 1 */
  uint32_t hiders; /* zones that are open directly inside it, and do not record */
  bool waits;
  bool was_suspended;
  ZoeHeapTally allocated;
  ZoeHeapTally freed;
  int64_t children_time; /* these three are kept only in a fiber. The first is for the piece under way */
  int64_t earlier_time;
  int64_t earlier_self;
  ZoeArray details; /* of bytes */
  ZoeArray deltas;
  struct ZoeOpenExtras *next; /* of the zone further out that has any */
} ZoeOpenExtras;

/* In a list that starts at the innermost zone. It adds them if need be, and is NULL if there is no memory. */
ZoeOpenExtras *zoe_extras_find (ZoeOpenExtras **list, uint32_t level);
void zoe_extras_free (ZoeOpenExtras *extras);

/* These take NULL, and count what they cannot keep. */
void zoe_extras_add (ZoeOpenExtras *extras, const ZoeDetail *detail);
void zoe_extras_add_packed (ZoeOpenExtras *extras, ZoeBytes details);
void zoe_extras_add_delta (ZoeOpenExtras *extras, uint32_t counter, double delta);

/* All of it, after `first` if that is not NULL. They last until the next call. */
ZoeBytes zoe_extras_pack (const ZoeOpenExtras *extras, const ZoeDetail *first);

/* One zone's or none, without their level. Returns them, or NULL if there are none or they cannot be
 * restored. */
ZoeOpenExtras *zoe_extras_transfer (ZoeTransfer *transfer, ZoeOpenExtras *extras);

/* Frees those that are kept for reuse. */
void zoe_extras_trim (void);
void zoe_extras_reset (void);
