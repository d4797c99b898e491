/* How the GPU libraries hand over a track. It is exported for them, and is not for programs. */
#pragma once

#include "collector/tags.h"
#include "wire/record.h"

typedef struct ZoeQueue ZoeQueue;

/* These two need recording to be on. A queue is used by one thread at a time, and is NULL past the limit. */
ZOE_API ZoeQueue *zoe_queue_open (const char *name);
ZOE_API uint32_t zoe_queue_site (const char *name);

ZOE_API void zoe_queue_put (ZoeQueue *queue, const ZoeRecord *record);

/* The calling thread's track, for zoe_queue_put_zone(). It needs recording to be on. */
ZOE_API uint32_t zoe_queue_source (void);

/* A zone as it is written. Children go before their parent. */
typedef struct {
  uint64_t head; /* its depth, above ZOE_TAG_GPU_ZONE */
  uint32_t site;
  uint32_t source; /* the track that issued it, or 0 */
  int64_t charged; /* a time in the frame that it belongs to */
  int64_t issued;
  int64_t start;
  int64_t end;
} ZoeQueueZone;

/* For a run of zones. */
ZOE_API ZoeWriter *zoe_queue_get_writer (ZoeQueue *queue);
ZOE_API void zoe_queue_put_zone_slowly (ZoeQueue *queue, ZoeQueueZone zone);

static inline __attribute__ ((always_inline)) void
zoe_queue_put_zone (ZoeQueue *queue, ZoeWriter *writer, ZoeQueueZone zone)
{
  uint32_t cursor = writer->cursor, end = cursor + (uint32_t) sizeof zone;

  if (__builtin_expect (end > writer->limit, 0)) {
    zoe_queue_put_zone_slowly (queue, zone);
    return;
  }
  *(ZoeQueueZone *) (void *) ((char *) writer + cursor) = zone;
  __atomic_store_n (&writer->cursor, end, __ATOMIC_RELEASE);
}

/* A time inside that main frame, if it is one of the last 64, or else 0. */
ZOE_API int64_t zoe_queue_frame_time (int64_t index);

ZOE_API void zoe_queue_close (ZoeQueue *queue);
