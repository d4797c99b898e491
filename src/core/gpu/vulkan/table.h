/* The recordings under way, by command buffer. Threads that record different buffers seldom share a bucket.
 */
#pragma once

#include "gpu/vulkan/recording.h"

#include <sched.h>

#define ZOE_BUCKET_BITS 6
#define ZOE_BUCKETS (1 << ZOE_BUCKET_BITS)
#define ZOE_BUCKET_SIZE 64 /* a cache line */

typedef struct {
  bool is_locked; /* atomic. It guards the list, and all in it */
  ZoeRecording *first;
  char apart[ZOE_BUCKET_SIZE - 2 * sizeof (void *)];
} ZoeRecordingBucket;

/* It is held for a few instructions at every zone, so it spins, which costs half a mutex. */
static inline ZoeRecordingBucket *
zoe_bucket_lock (ZoeRecordingBucket *bucket)
{
  while (__builtin_expect (__atomic_exchange_n (&bucket->is_locked, true, __ATOMIC_ACQUIRE), 0))
    sched_yield ();
  return bucket;
}

static inline void
zoe_bucket_unlock (ZoeRecordingBucket *bucket)
{
  __atomic_store_n (&bucket->is_locked, false, __ATOMIC_RELEASE);
}

static inline ZoeRecordingBucket *
zoe_bucket_lock_for (ZoeRecordingBucket table[ZOE_BUCKETS], VkCommandBuffer commands)
{
  return zoe_bucket_lock (
      &table[(uint64_t) (uintptr_t) commands * 0x9e3779b97f4a7c15U >> (64 - ZOE_BUCKET_BITS)]);
}

/* Where the recording is, or would go. */
static inline ZoeRecording **
zoe_bucket_find (ZoeRecordingBucket *bucket, VkCommandBuffer commands)
{
  ZoeRecording **link = &bucket->first;

  while (*link != NULL && (*link)->commands != commands)
    link = &(*link)->next;
  return link;
}

/* NULL when memory runs out. */
static inline ZoeRecording *
zoe_bucket_find_or_add (ZoeRecordingBucket *bucket, VkCommandBuffer commands)
{
  ZoeRecording **link = zoe_bucket_find (bucket, commands);
  return *link != NULL ? *link : (*link = zoe_recording_new (commands));
}
