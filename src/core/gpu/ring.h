/* The zones that wait for their stamps, in the order of their begins. A tree is the oldest zone and its
 * descendants. */
#pragma once

#include "gpu/tracker.h"

#define ZOE_GPU_RING_SIZE (ZOE_GPU_STAMPS / 2)

enum {
  ZOE_GPU_BEGIN,
  ZOE_GPU_END
};

typedef struct {
  uint32_t site;
  uint32_t depth;
  uint32_t descendants; /* they follow it in the ring */
  bool is_open;
  int64_t issued[2]; /* when the CPU asked for each stamp */
  uint64_t ticks[2];
  int64_t ns[2]; /* the ticks, once placed on the CPU's axis */
} ZoeGpuZone;

typedef struct {
  uint64_t oldest;
  uint64_t next;
  ZoeGpuZone zones[ZOE_GPU_RING_SIZE];
} ZoeGpuRing;

static inline uint32_t
zoe_gpu_ring_count (const ZoeGpuRing *ring)
{
  return (uint32_t) (ring->next - ring->oldest);
}

/* `age` counts from the oldest zone. */
static inline ZoeGpuZone *
zoe_gpu_ring_at (ZoeGpuRing *ring, uint32_t age)
{
  return &ring->zones[(ring->oldest + age) % ZOE_GPU_RING_SIZE];
}

/* The back end's number for one of a zone's two stamps. */
static inline uint32_t
zoe_gpu_ring_stamp (const ZoeGpuRing *ring, const ZoeGpuZone *zone, int side)
{
  return (uint32_t) (2 * (zone - ring->zones) + side);
}
