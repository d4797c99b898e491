/* Everything on a track that is not a plain begin or end. */
#pragma once

#include "wire/detail.h"

typedef enum {
  ZOE_RECORD_ZONE = 1, /* a whole zone outside the track's order; children come before their parent */
  ZOE_RECORD_MARKER,
  ZOE_RECORD_MESSAGE,     /* `value` is its level and `site` the level's name; its text is a detail */
  ZOE_RECORD_FLOW,        /* one arrow, which leaves at `time` and arrives after `length` */
  ZOE_RECORD_NODE,        /* an instant of a graph's node: `flags` say which, and `site` names a quantity */
  ZOE_RECORD_COUNTER_SET, /* `site` is a plain text, and `value` the counter's new total */
  ZOE_RECORD_COUNTER_ADD, /* the same, where a delta led to it */
  ZOE_RECORD_STRAY_END,
  ZOE_RECORD_WAITED, /* repeats the times of a zone that is a wait, for a reader that decodes no zones */
  ZOE_RECORD_GPU_OPENED,
  ZOE_RECORD_GPU_SETTLED, /* zones issued before `time` are sent or lost; aligned to within `value` */
  ZOE_RECORD_GPU_LOST,    /* `value` zones, issued from `time` for `length` */
  ZOE_RECORD_GPU_CLOSED,
} ZoeRecordKind;

enum {
  ZOE_END_UNFINISHED = 1, /* closed by an outer zone, or by the end of the thread */
  ZOE_END_MOVED = 2,      /* only holds its children; a zone record has its true times */
  ZOE_END_SUSPENDED = 4,  /* its fiber left: a later piece counts as the call */
  ZOE_HAS_DETAILS = 128,  /* on an end or any record: the packer sets it */
  ZOE_SETTLED_ESTIMATE = 1,
};

typedef enum {
  ZOE_NODE_COMPUTED = 1,
  ZOE_NODE_QUANTITY,   /* `value` is the amount */
  ZOE_NODE_SPECULATED, /* `value` is the output's id */
} ZoeNodeEvent;

typedef struct {
  uint8_t kind;
  uint8_t flags;
  uint32_t site;
  uint32_t depth;
  int64_t time;
  int64_t length;
  int64_t value; /* a counter's double, bit for bit; how long a GPU zone was queued */
} ZoeRecord;

#define ZOE_RECORD_MAX_SIZE (2 + 6 * ZOE_VARINT_MAX)

/* `previous_time` starts at 0 in each chunk. */
uint8_t *zoe_record_put (uint8_t *out, const ZoeRecord *record, int64_t *previous_time);
bool zoe_record_get (ZoeBytes *bytes, ZoeRecord *record, int64_t *previous_time);
