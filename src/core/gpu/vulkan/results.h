/* The results of zones that lie side by side in memory, as a command buffer's do. */
#pragma once

#include "gpu/tree.h"
#include "gpu/vulkan/queries.h"

/* Until the reset in a reusable buffer has executed, the run before shows as available. So for such a run,
 * the zone's ticks start as those of the one before. */
static inline bool
zoe_results_has_stamp (ZoeQueries *queries, const ZoeGpuZone *zone, int side, bool is_run)
{
  const ZoeQueryResult *result = zoe_queries_read (queries, zone->stamps[side]);
  return result->is_available && !(is_run && result->ticks == zone->ticks[side]);
}

static inline bool
zoe_results_has_tree (ZoeQueries *queries, const ZoeGpuZone *root, bool is_run)
{
  for (const ZoeGpuZone *zone = root; zone <= root + root->descendants; zone++)
    if ((!zone->is_open && !zoe_results_has_stamp (queries, zone, ZOE_GPU_END, is_run)) ||
        !zoe_results_has_stamp (queries, zone, ZOE_GPU_BEGIN, is_run))
      return false;
  return true;
}

static inline void
zoe_results_take_tree (const ZoeQueries *queries, ZoeGpuZone *root)
{
  for (ZoeGpuZone *zone = root; zone <= root + root->descendants; zone++)
    for (int side = ZOE_GPU_BEGIN; side <= ZOE_GPU_END; side++)
      zone->ticks[side] = queries->results[zone->stamps[side]].ticks;
}

/* Reads, in one call, the block of the first zone and those of the next that lie in a row with it. */
static inline void
zoe_results_read_row (ZoeQueries *queries, const ZoeGpuZone *zone, const ZoeGpuZone *end)
{
  uint32_t first = zone->stamps[ZOE_GPU_BEGIN] / ZOE_BLOCK_QUERIES, last = first;

  while (++zone < end && zone->stamps[ZOE_GPU_BEGIN] / ZOE_BLOCK_QUERIES - last <= 1)
    last = zone->stamps[ZOE_GPU_BEGIN] / ZOE_BLOCK_QUERIES;
  zoe_queries_read_blocks (queries, first, last - first + 1);
}

/* Gives zones their ticks, up to the first that has not run or is out of the ordinary, which it returns. The
 * rest are read only once the first block shows that they are worth it. */
static inline ZoeGpuZone *
zoe_results_take_ready (ZoeQueries *queries, ZoeGpuZone *first, const ZoeGpuZone *end)
{
  ZoeGpuZone *zone = first;

  for (; zone < end && zone->site != 0 && !zone->is_open && !zone->is_spoilt; zone++) {
    if (zone > first && !zoe_queries_has_read (queries, zone->stamps[ZOE_GPU_BEGIN]))
      zoe_results_read_row (queries, zone, end);

    const ZoeQueryResult *began = zoe_queries_read (queries, zone->stamps[ZOE_GPU_BEGIN]);
    const ZoeQueryResult *ended = &queries->results[zone->stamps[ZOE_GPU_END]]; /* in the same block */

    if (!began->is_available || !ended->is_available)
      break;
    zone->ticks[ZOE_GPU_BEGIN] = began->ticks;
    zone->ticks[ZOE_GPU_END] = ended->ticks;
  }
  return zone;
}
