/* How the GPU libraries hand over a track. It is exported for them, and is not for programs. */
#pragma once

#include "collector/zoetrope.h"
#include "wire/record.h"

typedef struct ZoeQueue ZoeQueue;

/* These two need recording to be on. A queue is used by one thread at a time, and is NULL past the limit. */
ZOE_API ZoeQueue *zoe_queue_open (const char *name);
ZOE_API uint32_t zoe_queue_site (const char *name);

ZOE_API void zoe_queue_put (ZoeQueue *queue, const ZoeRecord *record);
ZOE_API void zoe_queue_close (ZoeQueue *queue);
