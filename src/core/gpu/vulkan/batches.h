/* The zones of command buffers that wait for their results. Buffers run in any order, late or never, so each
 * tree is resolved by itself. One thread at a time uses this, and the track is open before any zone is added.
 */
#pragma once

#include "gpu/vulkan/recording.h"

typedef struct ZoeBatch ZoeBatch;

typedef struct {
  ZoeGpuTrack *track;
  ZoeQueries *queries;
  ZoeBatch *first; /* oldest first */
  ZoeBatch **end;
} ZoeBatches;

void zoe_batches_init (ZoeBatches *batches, ZoeGpuTrack *track, ZoeQueries *queries);

/* Zones that still wait are counted as lost. */
void zoe_batches_clear (ZoeBatches *batches);

/* Takes the closed trees and the losses of a recording that runs once. */
void zoe_batches_add (ZoeBatches *batches, ZoeRecording *recording);

/* Adds the run of a reusable recording that this thread is about to submit. */
void zoe_batches_add_run (ZoeBatches *batches, ZoeRecording *recording);

/* Sends what is ready. Returns the earliest time that a zone which is still awaited is charged to. */
int64_t zoe_batches_resolve (ZoeBatches *batches, int64_t now);

/* Resolves a command buffer's zones for good: those that have not run never will. */
void zoe_batches_finish (ZoeBatches *batches, VkCommandBuffer commands);
