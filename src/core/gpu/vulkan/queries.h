/* The query pool, handed out in blocks. A block is handed out only once its reset is known to have happened,
 * since until then its queries show their old results as available.
 *
 * A call into the driver may cost as much as hundreds of queries. So the lowest blocks go out first, which
 * makes neighbours of a frame's, and one call reads or resets a whole row. */
#pragma once

#include "gpu/vulkan/device.h"

#define ZOE_BLOCK_QUERIES 32
#define ZOE_BLOCKS 1024
#define ZOE_RESETS 64

typedef struct {
  uint16_t count;
  uint16_t blocks[ZOE_BLOCKS];
} ZoeBlockList;

/* A reset of some blocks that has been recorded, and the event that follows it. */
typedef struct {
  VkEvent event;
  VkCommandBuffer commands; /* NULL while this is not in use */
  int64_t recorded;
  bool is_due; /* it has run if it ever will */
} ZoeRecordedReset;

typedef struct {
  uint8_t released; /* how many of its queries are done with */
  uint8_t reset;    /* 1 plus the index of the one that it waits for, or 0 */
  uint32_t read_in; /* these two are rounds */
  uint32_t spent_in;
} ZoeQueryBlock;

typedef struct {
  uint64_t ticks;
  uint64_t is_available;
} ZoeQueryResult;

typedef struct {
  ZoeVulkanDevice *device;
  VkQueryPool pool;
  VkEvent setup; /* set once the pool's first reset has run */
  bool is_set_up;
  uint32_t round; /* a block is read once in each */
  int64_t seen;   /* when one was last read */

  uint64_t clean[ZOE_BLOCKS / 64]; /* atomic: a bit for each block that may be handed out */
  ZoeBlockList spent;              /* oldest first */
  ZoeRecordedReset resets[ZOE_RESETS];
  ZoeQueryBlock blocks[ZOE_BLOCKS];
  ZoeQueryResult results[ZOE_BLOCKS * ZOE_BLOCK_QUERIES];
} ZoeQueries;

/* `queries` is zeroed. Clear it even if this fails. */
bool zoe_queries_init (ZoeQueries *queries, ZoeVulkanDevice *device, VkCommandBuffer setup_commands);
void zoe_queries_clear (ZoeQueries *queries);

/* Gives a block's first query, or false if there is none. Any thread may call this. The rest are for one
 * thread at a time. */
bool zoe_queries_take_block (ZoeQueries *queries, uint16_t *first);

/* The queries lie in one block, and no command that may still run uses them. */
static inline void
zoe_queries_release (ZoeQueries *queries, uint32_t first, uint32_t count)
{
  ZoeQueryBlock *block = &queries->blocks[first / ZOE_BLOCK_QUERIES];

  block->released += count;
  if (block->released == ZOE_BLOCK_QUERIES) {
    block->released = 0;
    block->spent_in = queries->round;
    queries->spent.blocks[queries->spent.count++] = first / ZOE_BLOCK_QUERIES;
  }
}

/* Forgets what has been read. */
void zoe_queries_start_round (ZoeQueries *queries);
void zoe_queries_read_blocks (ZoeQueries *queries, uint32_t first, uint32_t count);

static inline bool
zoe_queries_has_read (const ZoeQueries *queries, uint32_t query)
{
  return queries->blocks[query / ZOE_BLOCK_QUERIES].read_in == queries->round;
}

static inline const ZoeQueryResult *
zoe_queries_read (ZoeQueries *queries, uint32_t query)
{
  if (!zoe_queries_has_read (queries, query))
    zoe_queries_read_blocks (queries, query / ZOE_BLOCK_QUERIES, 1);
  return &queries->results[query];
}

/* Moves spent blocks toward being clean. `commands` may be NULL. */
void zoe_queries_recycle (ZoeQueries *queries, VkCommandBuffer commands);

/* What was recorded in `commands` before that time has run if it ever will. */
void zoe_queries_write_off (ZoeQueries *queries, VkCommandBuffer commands, int64_t time);
