#include "gpu/vulkan/queries.h"

#include <string.h>

#define QUERIES (ZOE_BLOCKS * ZOE_BLOCK_QUERIES)

/* That a result is available does not quite prove that its command has finished, and the validation layer
 * knows only once the program has waited for it. So the host resets a block as late as it can afford to. */
#define COOLING_ROUNDS 3
#define ENOUGH_CLEAN (ZOE_BLOCKS * 3 / 4)

static bool
create_event (const ZoeVulkanDevice *device, VkEvent *event)
{
  const VkEventCreateInfo info = { .sType = VK_STRUCTURE_TYPE_EVENT_CREATE_INFO };

  if (*event == VK_NULL_HANDLE && device->CreateEvent (device->handle, &info, NULL, event) != VK_SUCCESS)
    *event = VK_NULL_HANDLE;
  return *event != VK_NULL_HANDLE;
}

static bool
is_set (ZoeVulkanDevice *device, VkEvent event)
{
  return zoe_vulkan_device_check (device, device->GetEventStatus (device->handle, event)) == VK_EVENT_SET;
}

bool
zoe_queries_init (ZoeQueries *queries, ZoeVulkanDevice *device, VkCommandBuffer setup_commands)
{
  const VkQueryPoolCreateInfo info = { .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                       .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                       .queryCount = QUERIES };
  VkQueryPool pool;

  queries->device = device;
  if (device->CreateQueryPool (device->handle, &info, NULL, &pool) != VK_SUCCESS)
    return false;
  queries->pool = pool;
  memset (queries->clean, 0xff, sizeof queries->clean);

  if (setup_commands == NULL) {
    device->ResetQueryPool (device->handle, pool, 0, QUERIES);
    queries->is_set_up = true;
    return true;
  }
  if (!create_event (device, &queries->setup))
    return false;
  device->CmdResetQueryPool (setup_commands, pool, 0, QUERIES);
  device->CmdSetEvent (setup_commands, queries->setup, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
  return true;
}

void
zoe_queries_clear (ZoeQueries *queries)
{
  const ZoeVulkanDevice *device = queries->device;

  for (int i = 0; i < ZOE_RESETS; i++)
    device->DestroyEvent (device->handle, queries->resets[i].event, NULL);
  device->DestroyEvent (device->handle, queries->setup, NULL);
  device->DestroyQueryPool (device->handle, queries->pool, NULL);
}

bool
zoe_queries_take_block (ZoeQueries *queries, uint16_t *first)
{
  for (int i = 0; i < ZOE_BLOCKS / 64; i++) {
    uint64_t bits = __atomic_load_n (&queries->clean[i], __ATOMIC_RELAXED);

    while (bits != 0) {
      if (__atomic_compare_exchange_n (&queries->clean[i], &bits, bits & (bits - 1), true, __ATOMIC_ACQUIRE,
                                       __ATOMIC_RELAXED)) {
        *first = (uint16_t) ((64 * i + __builtin_ctzll (bits)) * ZOE_BLOCK_QUERIES);
        return true;
      }
    }
  }
  return false;
}

void
zoe_queries_start_round (ZoeQueries *queries)
{
  queries->round++;
  if (!queries->is_set_up)
    queries->is_set_up = is_set (queries->device, queries->setup);
}

void
zoe_queries_read_blocks (ZoeQueries *queries, uint32_t first, uint32_t count)
{
  ZoeVulkanDevice *device = queries->device;
  ZoeQueryResult *results = &queries->results[(size_t) first * ZOE_BLOCK_QUERIES];
  const size_t size = (size_t) count * ZOE_BLOCK_QUERIES * sizeof *results;

  if (!queries->is_set_up || zoe_vulkan_device_is_lost (device) ||
      zoe_vulkan_device_check (
          device,
          device->GetQueryPoolResults (device->handle, queries->pool, first * ZOE_BLOCK_QUERIES,
                                       count * ZOE_BLOCK_QUERIES, size, results, sizeof *results,
                                       VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WITH_AVAILABILITY_BIT)) < 0)
    memset (results, 0, size);
  for (uint32_t block = first; block < first + count; block++)
    queries->blocks[block].read_in = queries->round;
  queries->seen = zoe_now ();
}

static void
make_clean (ZoeQueries *queries, uint16_t block)
{
  __atomic_fetch_or (&queries->clean[block / 64], (uint64_t) 1 << block % 64, __ATOMIC_RELEASE);
}

static int
count_clean (const ZoeQueries *queries)
{
  int count = 0;

  for (int i = 0; i < ZOE_BLOCKS / 64; i++)
    count += __builtin_popcountll (__atomic_load_n (&queries->clean[i], __ATOMIC_RELAXED));
  return count;
}

/* How many of the blocks, from the first, are neighbours in the pool. */
static uint32_t
measure_row (const uint16_t *blocks, uint32_t count)
{
  uint32_t length = 1;

  while (length < count && blocks[length] == blocks[0] + length)
    length++;
  return length;
}

static void
reset_on_host (ZoeQueries *queries)
{
  const ZoeVulkanDevice *device = queries->device;
  ZoeBlockList *spent = &queries->spent;
  uint16_t count = 0;

  for (int wanted = ENOUGH_CLEAN - count_clean (queries); count < wanted && count < spent->count; count++)
    if (queries->round - queries->blocks[spent->blocks[count]].spent_in < COOLING_ROUNDS)
      break;
  for (uint32_t i = 0, length; i < count; i += length) {
    length = measure_row (spent->blocks + i, count - i);
    device->ResetQueryPool (device->handle, queries->pool, spent->blocks[i] * ZOE_BLOCK_QUERIES,
                            length * ZOE_BLOCK_QUERIES);
  }
  for (uint32_t i = 0; i < count; i++)
    make_clean (queries, spent->blocks[i]);
  spent->count -= count;
  memmove (spent->blocks, spent->blocks + count, spent->count * sizeof *spent->blocks);
}

/* The blocks of a reset that will never run wait for another. */
static void
follow_reset (ZoeQueries *queries, ZoeRecordedReset *reset)
{
  bool has_run = is_set (queries->device, reset->event);
  uint16_t kept = 0;

  if (!has_run && !reset->is_due)
    return;
  for (uint16_t i = 0; i < queries->spent.count; i++) {
    uint16_t block = queries->spent.blocks[i];
    bool is_its = queries->blocks[block].reset == reset - queries->resets + 1;

    if (is_its)
      queries->blocks[block].reset = 0;
    if (is_its && has_run)
      make_clean (queries, block);
    else
      queries->spent.blocks[kept++] = block;
  }
  queries->spent.count = kept;
  queries->device->ResetEvent (queries->device->handle, reset->event);
  reset->commands = NULL;
}

static void
record_reset (ZoeQueries *queries, ZoeRecordedReset *reset, VkCommandBuffer commands)
{
  const ZoeVulkanDevice *device = queries->device;
  const ZoeBlockList *spent = &queries->spent;
  uint16_t blocks[ZOE_BLOCKS];
  uint32_t count = 0;

  for (const uint16_t *block = spent->blocks; block < spent->blocks + spent->count; block++) {
    if (queries->blocks[*block].reset == 0) {
      queries->blocks[*block].reset = (uint8_t) (reset - queries->resets + 1);
      blocks[count++] = *block;
    }
  }
  if (count == 0)
    return;

  for (uint32_t i = 0, length; i < count; i += length) {
    length = measure_row (blocks + i, count - i);
    device->CmdResetQueryPool (commands, queries->pool, blocks[i] * ZOE_BLOCK_QUERIES,
                               length * ZOE_BLOCK_QUERIES);
  }
  *reset = (ZoeRecordedReset){ reset->event, commands, zoe_now () };
  device->CmdSetEvent (commands, reset->event, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
}

void
zoe_queries_recycle (ZoeQueries *queries, VkCommandBuffer commands)
{
  ZoeRecordedReset *unused = NULL;

  if (queries->spent.count == 0 || zoe_vulkan_device_is_lost (queries->device))
    return;
  if (queries->device->ResetQueryPool != NULL) {
    reset_on_host (queries);
    return;
  }

  for (ZoeRecordedReset *reset = queries->resets; reset < queries->resets + ZOE_RESETS; reset++) {
    if (reset->commands != NULL)
      follow_reset (queries, reset);
    else if (unused == NULL)
      unused = reset;
  }
  if (commands != NULL && unused != NULL && create_event (queries->device, &unused->event))
    record_reset (queries, unused, commands);
}

void
zoe_queries_write_off (ZoeQueries *queries, VkCommandBuffer commands, int64_t time)
{
  if (queries->device->ResetQueryPool == NULL)
    for (ZoeRecordedReset *reset = queries->resets; reset < queries->resets + ZOE_RESETS; reset++)
      reset->is_due |= reset->commands == commands && reset->recorded < time;
}
