/* How the GPU libraries hand over a track. It is exported for them, and is not for programs. */
#pragma once

#include "collector/zoetrope.h"
#include "wire/record.h"

typedef struct ZoeQueue ZoeQueue;

/* These two need recording to be on. A queue is used by one thread at a time, and is NULL past the limit. */
ZOE_API ZoeQueue *zoe_queue_open (const char *name);
ZOE_API uint32_t zoe_queue_site (const char *name);

ZOE_API void zoe_queue_put (ZoeQueue *queue, const ZoeRecord *record);

/* The calling thread's track, for zoe_queue_put_zone(). It needs recording to be on. */
ZOE_API uint32_t zoe_queue_source (void);

/* A zone record, with the track that issued it or 0. `queued` is NULL unless the record's value is not how
 * long the zone queued. */
ZOE_API void zoe_queue_put_zone (ZoeQueue *queue, const ZoeRecord *record, uint32_t source,
                                 const int64_t *queued);

/* A time inside that main frame, if it is one of the last 64, or else 0. */
ZOE_API int64_t zoe_queue_frame_time (int64_t index);

ZOE_API void zoe_queue_close (ZoeQueue *queue);
