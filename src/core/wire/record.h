/* Everything on a track that is not a plain begin or end. */
#pragma once

#include "wire/bytes.h"

typedef enum {
  ZOE_RECORD_ZONE = 1, /* a whole zone outside the track's order; children come before their parent */
  ZOE_RECORD_MARKER,
  ZOE_RECORD_COUNTER_SET,
  ZOE_RECORD_COUNTER_ADD,
  ZOE_RECORD_STRAY_END,
  ZOE_RECORD_GPU_OPENED,
  ZOE_RECORD_GPU_SETTLED, /* zones issued before `time` are sent or lost; aligned to within `value` */
  ZOE_RECORD_GPU_LOST,    /* `value` zones, issued from `time` for `length` */
  ZOE_RECORD_GPU_CLOSED,
} ZoeRecordKind;

enum {
  ZOE_END_UNFINISHED = 1, /* closed by an outer zone, or by the end of the thread */
  ZOE_END_MOVED = 2,      /* only holds its children; a zone record has its true times */
  ZOE_SETTLED_ESTIMATE = 1,
};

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
