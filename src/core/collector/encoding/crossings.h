/* Events whose meaning rests on those of other threads. They are gathered over a pass, and taken in order of
 * time. */
#pragma once

#include "collector/encoding/chunks.h"
#include "collector/encoding/transfer.h"
#include "collector/slots.h"

typedef struct {
  int64_t time;
  uint64_t value; /* an id, or a double */
  uint32_t site;
  uint32_t track;
  uint32_t order; /* among those of one time */
  ZoeCrossingKind kind;
} ZoeCrossing;

void zoe_crossings_add (ZoeCrossing crossing);

/* Holds back those after `until`, whose causes may have been written since their threads were read. */
void zoe_crossings_flush (int64_t until, bool is_last);

/* Each counter's total so far. It is for the service thread, between passes. */
void zoe_crossings_visit_counters (void (*visit) (uint32_t site, double total, void *data), void *data);

void zoe_crossings_transfer (ZoeTransfer *transfer);
void zoe_crossings_reset (void);

/* The parts that take them. */

void zoe_flows_take (const ZoeCrossing *crossing, ZoeRecordTrack *shared);
void zoe_flows_transfer (ZoeTransfer *transfer);
void zoe_flows_reset (void);

void zoe_async_take (const ZoeCrossing *crossing);
void zoe_async_end_all (int64_t time);
void zoe_async_flush (void);
void zoe_async_transfer (ZoeTransfer *transfer);
void zoe_async_reset (void);
