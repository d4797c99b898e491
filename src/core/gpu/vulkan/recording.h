/* The zones that have been recorded in one command buffer, and not yet handed over for collection. */
#pragma once

#include "gpu/track.h"
#include "gpu/vulkan/queries.h"

#define ZOE_RECORDING_MOST_OPEN 64

typedef struct ZoeRecording ZoeRecording;

struct ZoeRecording {
  ZoeRecording *next; /* in its bucket */
  VkCommandBuffer commands;
  ZoeGpuZone *zones;
  uint32_t count;
  uint32_t capacity;
  ZoeGpuLoss loss;

  uint32_t views;
  uint16_t query; /* what is left of the block of the last zone */
  uint16_t queries_left;

  /* A reusable recording keeps its zones, and has its blocks from the start. */
  bool is_reusable;
  uint32_t n_reserved;
  uint32_t n_used;
  uint16_t *reserved;

  uint64_t levels;     /* how many zones are open, whether or not they record */
  uint64_t recording;  /* a bit for each level that does */
  uint64_t lost_level; /* 1 plus the level of an open zone that there was no room for, or 0 */
  uint32_t depth;
  uint32_t open[ZOE_RECORDING_MOST_OPEN];
};

/* NULL when memory runs out. */
ZoeRecording *zoe_recording_new (VkCommandBuffer commands);
void zoe_recording_free (ZoeRecording *recording);

/* Takes blocks, and records their reset. */
void zoe_recording_make_reusable (ZoeRecording *recording, ZoeQueries *queries, uint32_t most_zones);

/* These two are about a zone that `levels` has just counted. The second counts it as lost if it fails. */
static inline bool
zoe_recording_may_nest (const ZoeRecording *recording, const ZoeQueries *queries)
{
  return recording->lost_level == 0 && recording->levels <= ZOE_RECORDING_MOST_OPEN &&
         !zoe_vulkan_device_is_lost (queries->device);
}

bool zoe_recording_make_room (ZoeRecording *recording, ZoeQueries *queries, int64_t charged);

/* These two return the query to write, or -1. Site 0 opens a zone that does not record. */
static inline int32_t
zoe_recording_begin (ZoeRecording *recording, ZoeQueries *queries, const ZoeGpuTrack *track, uint32_t site)
{
  recording->levels++;
  if (site == 0)
    return -1;

  int64_t now = zoe_now ();
  bool has_room = zoe_recording_may_nest (recording, queries) && recording->count < recording->capacity &&
                  recording->views <= recording->queries_left / 2U;
  if (__builtin_expect (!has_room, 0) &&
      !zoe_recording_make_room (recording, queries, zoe_gpu_track_get_charge (track, now)))
    return -1;

  uint32_t index = recording->count++, depth = recording->depth++;
  uint16_t query = recording->query, width = (uint16_t) (2 * recording->views);
  ZoeGpuZone *zone = &recording->zones[index];

  recording->query += width;
  recording->queries_left -= width;
  recording->recording |= (uint64_t) 1 << (recording->levels - 1);
  recording->open[depth] = index;
  zoe_gpu_zone_open (zone, site, depth, query, width);
  if (!recording->is_reusable)
    zoe_gpu_track_issue (track, zone, now);
  return query;
}

static inline int32_t
zoe_recording_end (ZoeRecording *recording)
{
  if (recording->levels == 0)
    return -1;

  uint64_t level = --recording->levels;
  if (recording->lost_level == level + 1)
    recording->lost_level = 0;
  if (level >= ZOE_RECORDING_MOST_OPEN || (recording->recording >> level & 1) == 0)
    return -1;

  uint32_t index = recording->open[--recording->depth];
  recording->recording ^= (uint64_t) 1 << level;
  recording->zones[index].is_open = false;
  recording->zones[index].descendants = recording->count - 1 - index;
  return recording->zones[index].stamps[ZOE_GPU_END];
}

/* Closes the open tree as it stands. Its ends, if they come, will write nothing. */
void zoe_recording_abandon_open_tree (ZoeRecording *recording);

/* The closed trees, for the caller to free, or NULL. A reusable recording gives a copy. */
ZoeGpuZone *zoe_recording_take_trees (ZoeRecording *recording, uint32_t *count);

/* Whether a new one would serve as well. */
bool zoe_recording_is_blank (const ZoeRecording *recording);
