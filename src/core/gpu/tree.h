/* Zones that wait for their stamps. A tree is an outermost zone and its descendants, in the order of their
 * begins. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define ZOE_GPU_MOST_OPEN 256

/* How long a zone may stay open, and how long its result may then take. */
#define ZOE_GPU_PATIENCE_NS 10000000000

enum {
  ZOE_GPU_BEGIN,
  ZOE_GPU_END
};

typedef struct {
  uint32_t site;
  uint32_t thread; /* the track of the one that issued it */
  uint32_t depth;
  uint32_t descendants; /* they follow it */
  uint16_t stamps[2];   /* the back end's numbers for them */
  uint16_t width;       /* how many numbers it holds, from the first */
  bool is_open;
  bool is_spoilt;
  int64_t charged;   /* a time in the frame that it belongs to */
  int64_t issued[2]; /* when the CPU asked for each stamp, or earlier */
  uint64_t ticks[2];
  int64_t ns[2]; /* the ticks, once placed on the CPU's axis */
} ZoeGpuZone;

/* Leaves the times alone, since each is set before it is read. */
static inline void
zoe_gpu_zone_open (ZoeGpuZone *zone, uint32_t site, uint32_t depth, uint16_t stamp, uint16_t width)
{
  zone->site = site;
  zone->depth = depth;
  zone->descendants = 0;
  zone->stamps[ZOE_GPU_BEGIN] = stamp;
  zone->stamps[ZOE_GPU_END] = stamp + width / 2;
  zone->width = width;
  zone->is_open = true;
  zone->is_spoilt = false;
}

static inline bool
zoe_gpu_zone_lies_in (const ZoeGpuZone *zone, const ZoeGpuZone *root)
{
  return root->ns[ZOE_GPU_BEGIN] <= zone->ns[ZOE_GPU_BEGIN] && zone->ns[ZOE_GPU_END] <= root->ns[ZOE_GPU_END];
}

/* It may wrap around the end of `zones`. A run of whole trees has the same form. */
typedef struct {
  ZoeGpuZone *zones;
  uint32_t first;
  uint32_t count;
  uint32_t mask;
} ZoeGpuTree;

static inline ZoeGpuTree
zoe_gpu_tree (ZoeGpuZone *zones, uint32_t first, uint32_t mask)
{
  return (ZoeGpuTree){ zones, first, zones[first & mask].descendants + 1, mask };
}

static inline ZoeGpuZone *
zoe_gpu_tree_at (const ZoeGpuTree *tree, uint32_t index)
{
  return &tree->zones[(tree->first + index) & tree->mask];
}

/* Visits each begin and end in the order of issue. */
static inline __attribute__ ((always_inline)) void
zoe_gpu_tree_walk (const ZoeGpuTree *tree, void (*visit) (void *data, ZoeGpuZone *zone, int side), void *data)
{
  ZoeGpuZone *open[ZOE_GPU_MOST_OPEN];
  uint32_t depth = 0;

  if (tree->count == 1) {
    ZoeGpuZone *only = zoe_gpu_tree_at (tree, 0);

    visit (data, only, ZOE_GPU_BEGIN);
    visit (data, only, ZOE_GPU_END);
    return;
  }
  for (uint32_t i = 0; i < tree->count; i++) {
    ZoeGpuZone *zone = zoe_gpu_tree_at (tree, i);

    while (depth > 0 && depth > zone->depth)
      visit (data, open[--depth], ZOE_GPU_END);
    open[depth++] = zone;
    visit (data, zone, ZOE_GPU_BEGIN);
  }
  while (depth > 0)
    visit (data, open[--depth], ZOE_GPU_END);
}
