/* Nearly every tree needs no correction: the calibration puts it between when it was issued and when it was
 * seen. A window is that stretch of time, worked out once for a run of trees, and it places those. */
#pragma once

#include "gpu/placer.h"

typedef struct {
  uint64_t first_ticks;
  uint64_t mask;
  uint64_t length;      /* in ticks. It is 0 for a window that takes nothing */
  int64_t since_anchor; /* of the first tick */
  int64_t anchor_ns;    /* corrected */
  double rate;
} ZoeGpuWindow;

ZoeGpuWindow zoe_placer_open_window (const ZoePlacer *placer, int64_t from, int64_t until);

static inline __attribute__ ((always_inline)) bool
zoe_gpu_window_convert (const ZoeGpuWindow *window, ZoeGpuZone *zone, int side)
{
  uint64_t offset = (zone->ticks[side] - window->first_ticks) & window->mask;

  if (offset >= window->length || zone->ticks[side] == 0)
    return false;
  zone->ns[side] =
      window->anchor_ns + (int64_t) ((double) (window->since_anchor + (int64_t) offset) * window->rate);
  return zone->ns[side] >= zone->issued[side];
}

static inline __attribute__ ((always_inline)) bool
zoe_gpu_window_convert_zone (const ZoeGpuWindow *window, ZoeGpuZone *zone)
{
  return !zone->is_spoilt && zoe_gpu_window_convert (window, zone, ZOE_GPU_BEGIN) &&
         zoe_gpu_window_convert (window, zone, ZOE_GPU_END) &&
         zone->ns[ZOE_GPU_BEGIN] <= zone->ns[ZOE_GPU_END];
}

/* Gives the times that zoe_placer_place() would, or returns false to leave the tree to that. */
static inline __attribute__ ((always_inline)) bool
zoe_gpu_window_place (const ZoeGpuWindow *window, ZoePlacer *placer, const ZoeGpuTree *tree)
{
  ZoeGpuZone *root = zoe_gpu_tree_at (tree, 0);

  if (!zoe_gpu_window_convert_zone (window, root) || root->ns[ZOE_GPU_BEGIN] < placer->previous_end)
    return false;
  for (uint32_t i = 1; i < tree->count; i++) {
    ZoeGpuZone *zone = zoe_gpu_tree_at (tree, i);

    if (!zoe_gpu_window_convert_zone (window, zone) || !zoe_gpu_zone_lies_in (zone, root))
      return false;
  }
  placer->previous_ticks = root->ticks[ZOE_GPU_END];
  placer->previous_end = root->ns[ZOE_GPU_END];
  return true;
}
