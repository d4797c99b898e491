#include "gpu/vulkan/recording.h"

#include <stdlib.h>
#include <string.h>

#define FIRST_CAPACITY 16
#define GROWTH 8 /* it starts afresh in each frame, so it is copied as seldom as may be */

ZoeRecording *
zoe_recording_new (VkCommandBuffer commands)
{
  ZoeRecording *recording = malloc (sizeof *recording);

  if (recording != NULL)
    *recording = (ZoeRecording){ .commands = commands, .views = 1 };
  return recording;
}

void
zoe_recording_free (ZoeRecording *recording)
{
  free (recording->zones);
  free (recording->reserved);
  free (recording);
}

void
zoe_recording_make_reusable (ZoeRecording *recording, ZoeQueries *queries, uint32_t most_zones)
{
  uint32_t wanted = most_zones / (ZOE_BLOCK_QUERIES / 2) + (most_zones % (ZOE_BLOCK_QUERIES / 2) != 0);

  recording->is_reusable = true;
  recording->reserved = malloc (ZOE_BLOCKS * sizeof *recording->reserved);
  while (recording->reserved != NULL && recording->n_reserved < wanted &&
         zoe_queries_take_block (queries, &recording->reserved[recording->n_reserved]))
    queries->device->CmdResetQueryPool (recording->commands, queries->pool,
                                        recording->reserved[recording->n_reserved++], ZOE_BLOCK_QUERIES);
}

/* The last zone takes what is left, so that the block is spent once its zones are. */
static void
leave_block (ZoeRecording *recording)
{
  if (recording->queries_left > 0)
    recording->zones[recording->count - 1].width += recording->queries_left;
  recording->queries_left = 0;
}

static __attribute__ ((cold)) bool
grow (ZoeRecording *recording)
{
  uint32_t capacity = recording->capacity == 0 ? FIRST_CAPACITY : GROWTH * recording->capacity;
  ZoeGpuZone *zones = realloc (recording->zones, capacity * sizeof *zones);

  if (zones == NULL)
    return false;
  recording->zones = zones;
  recording->capacity = capacity;
  return true;
}

static bool
enter_block (ZoeRecording *recording, ZoeQueries *queries)
{
  leave_block (recording);
  if (recording->views > ZOE_BLOCK_QUERIES / 2)
    return false;
  if (recording->n_used < recording->n_reserved)
    recording->query = recording->reserved[recording->n_used++];
  else if (recording->is_reusable || !zoe_queries_take_block (queries, &recording->query))
    return false;
  recording->queries_left = ZOE_BLOCK_QUERIES;
  return true;
}

bool
zoe_recording_make_room (ZoeRecording *recording, ZoeQueries *queries, int64_t charged)
{
  if (zoe_recording_may_nest (recording, queries) &&
      (recording->count < recording->capacity || grow (recording)) &&
      (recording->views <= recording->queries_left / 2U || enter_block (recording, queries)))
    return true;

  if (recording->lost_level == 0)
    recording->lost_level = recording->levels;
  zoe_gpu_loss_add (&recording->loss, charged);
  return false;
}

void
zoe_recording_abandon_open_tree (ZoeRecording *recording)
{
  if (recording->depth > 0)
    recording->zones[recording->open[0]].descendants = recording->count - 1 - recording->open[0];
  recording->depth = 0;
  recording->recording = 0;
}

ZoeGpuZone *
zoe_recording_take_trees (ZoeRecording *recording, uint32_t *count)
{
  ZoeGpuZone *trees = recording->zones;

  *count = recording->depth > 0 ? recording->open[0] : recording->count;
  if (*count == 0)
    return NULL;
  leave_block (recording);
  if (*count == recording->count && !recording->is_reusable) {
    recording->zones = NULL;
    recording->count = recording->capacity = 0;
    return trees;
  }

  if ((trees = malloc (*count * sizeof *trees)) == NULL)
    return NULL;
  memcpy (trees, recording->zones, *count * sizeof *trees);
  if (!recording->is_reusable) {
    recording->count -= *count;
    memmove (recording->zones, recording->zones + *count, recording->count * sizeof *trees);
    for (uint32_t i = 0; i < recording->depth; i++)
      recording->open[i] -= *count;
  }
  return trees;
}

bool
zoe_recording_is_blank (const ZoeRecording *recording)
{
  return recording->count == 0 && recording->levels == 0 && recording->views == 1 && !recording->is_reusable;
}
