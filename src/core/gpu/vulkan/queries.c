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
  while (queries->clean.count < ZOE_BLOCKS) {
    queries->clean.blocks[queries->clean.count] = ZOE_BLOCKS - 1 - queries->clean.count;
    queries->clean.count++;
  }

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
  zoe_spin_lock (&queries->lock);
  bool has_one = queries->clean.count > 0;
  if (has_one)
    *first = queries->clean.blocks[--queries->clean.count] * ZOE_BLOCK_QUERIES;
  zoe_spin_unlock (&queries->lock);
  return has_one;
}

void
zoe_queries_start_round (ZoeQueries *queries)
{
  queries->round++;
  if (!queries->is_set_up)
    queries->is_set_up = is_set (queries->device, queries->setup);
}

void
zoe_queries_read_block (ZoeQueries *queries, uint32_t block)
{
  ZoeVulkanDevice *device = queries->device;
  ZoeQueryResult *results = &queries->results[(size_t) block * ZOE_BLOCK_QUERIES];
  const size_t size = ZOE_BLOCK_QUERIES * sizeof *results;

  if (!queries->is_set_up || zoe_vulkan_device_is_lost (device) ||
      zoe_vulkan_device_check (
          device,
          device->GetQueryPoolResults (device->handle, queries->pool, block * ZOE_BLOCK_QUERIES,
                                       ZOE_BLOCK_QUERIES, size, results, sizeof *results,
                                       VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WITH_AVAILABILITY_BIT)) < 0)
    memset (results, 0, size);
  queries->blocks[block].read_in = queries->round;
  queries->seen = zoe_now ();
}

static void
make_clean (ZoeQueries *queries, uint16_t block)
{
  queries->blocks[block].reset = 0;
  zoe_spin_lock (&queries->lock);
  queries->clean.blocks[queries->clean.count++] = block;
  zoe_spin_unlock (&queries->lock);
}

static void
reset_on_host (ZoeQueries *queries)
{
  const ZoeVulkanDevice *device = queries->device;
  ZoeBlockList *spent = &queries->spent;
  uint16_t done = 0;

  zoe_spin_lock (&queries->lock);
  int wanted = ENOUGH_CLEAN - queries->clean.count;
  zoe_spin_unlock (&queries->lock);

  for (; done < wanted && done < spent->count; done++) {
    uint16_t block = spent->blocks[done];

    if (queries->round - queries->blocks[block].spent_in < COOLING_ROUNDS)
      break;
    device->ResetQueryPool (device->handle, queries->pool, block * ZOE_BLOCK_QUERIES, ZOE_BLOCK_QUERIES);
    make_clean (queries, block);
  }
  spent->count -= done;
  memmove (spent->blocks, spent->blocks + done, spent->count * sizeof *spent->blocks);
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

  for (uint16_t i = 0; i < queries->spent.count; i++) {
    uint16_t block = queries->spent.blocks[i];

    if (queries->blocks[block].reset == 0) {
      device->CmdResetQueryPool (commands, queries->pool, block * ZOE_BLOCK_QUERIES, ZOE_BLOCK_QUERIES);
      queries->blocks[block].reset = (uint8_t) (reset - queries->resets + 1);
      reset->commands = commands;
    }
  }
  if (reset->commands != NULL) {
    reset->recorded = zoe_now ();
    reset->is_due = false;
    device->CmdSetEvent (commands, reset->event, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
  }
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
