/* Holds the newest snapshot of a capture, and caps the memory of its zones. Any thread may use it.
 *
 * Properties: "capture", "memory-cap", "memory-used" and "drawable". Clear the last before loading a capture
 * that only reports will read: it loads a quarter faster, and sample.h finds nothing in it.
 * "changed" is emitted in the main context that was the default when the store was made, once for any
 * number of new snapshots or of zones that came back into memory. */
#pragma once

#include "store/capture.h"

#define ZOE_DEFAULT_MEMORY_CAP ((guint64) 1 << 30)

typedef struct _ZoeCache ZoeCache;

#define ZOE_TYPE_FRAME_STORE (zoe_frame_store_get_type ())
G_DECLARE_FINAL_TYPE (ZoeFrameStore, zoe_frame_store, ZOE, FRAME_STORE, GObject)

ZoeFrameStore *zoe_frame_store_new (void);

/* Never NULL: a new store has an empty capture. */
ZoeCapture *zoe_frame_store_dup_capture (ZoeFrameStore *self);

/* For whatever fills the store. Publishing takes over the caller's reference. */
void zoe_frame_store_publish (ZoeFrameStore *self, ZoeCapture *capture);
ZoeCache *zoe_frame_store_get_cache (ZoeFrameStore *self);
