/* The calls of <zoetrope-vulkan.h>. Threads record into a table of recordings, from which collection takes
 * the closed trees. */
#include "gpu/vulkan/batches.h"
#include "gpu/vulkan/table.h"

#include <pthread.h>
#include <stdlib.h>

struct ZoeVulkan {
  ZoeVulkanDevice device;
  uint32_t n_reusable; /* atomic */
  bool has_started;    /* atomic: the track is open */
  ZoeRecordingBucket buckets[ZOE_BUCKETS];

  pthread_mutex_t lock; /* of what follows. It is taken before a bucket's */
  ZoeGpuTrack track;
  ZoeBatches batches;
  ZoeQueries queries;
};

ZoeVulkan *
zoe_vulkan_new (const ZoeVulkanInfo *info)
{
  ZoeVulkan *vulkan = calloc (1, sizeof *vulkan);
  ZoeGpuCounter counter;

  if (vulkan == NULL || !zoe_vulkan_device_init (&vulkan->device, info, &counter) ||
      !zoe_gpu_track_init (&vulkan->track, info->name, &counter, &vulkan->device)) {
    free (vulkan);
    return NULL;
  }
  pthread_mutex_init (&vulkan->lock, NULL);
  zoe_batches_init (&vulkan->batches, &vulkan->track, &vulkan->queries);
  if (!zoe_queries_init (&vulkan->queries, &vulkan->device, info->setup_commands)) {
    zoe_vulkan_free (vulkan);
    return NULL;
  }
  return vulkan;
}

/* At the bottom of the pipe for both ends, so that zones add up and do not overlap. */
static void
write_stamp (const ZoeVulkan *vulkan, VkCommandBuffer commands, int32_t query)
{
  if (query >= 0)
    vulkan->device.CmdWriteTimestamp (commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, vulkan->queries.pool,
                                      (uint32_t) query);
}

/* A reusable buffer has its zones whether or not they record yet, since it may run later, when they do. */
static bool
may_record (const ZoeVulkan *vulkan)
{
  return vulkan != NULL &&
         (zoe_gpu_is_recording () || __atomic_load_n (&vulkan->n_reusable, __ATOMIC_RELAXED) > 0);
}

static __attribute__ ((noinline)) bool
start (ZoeVulkan *vulkan)
{
  pthread_mutex_lock (&vulkan->lock);
  bool is_open = zoe_gpu_track_open (&vulkan->track);
  __atomic_store_n (&vulkan->has_started, is_open, __ATOMIC_RELAXED);
  pthread_mutex_unlock (&vulkan->lock);
  return is_open;
}

static inline __attribute__ ((always_inline)) void
begin (ZoeVulkan *vulkan, VkCommandBuffer commands, uint32_t tag)
{
  bool records =
      zoe_gpu_is_recording () && (__atomic_load_n (&vulkan->has_started, __ATOMIC_RELAXED) || start (vulkan));
  ZoeRecordingBucket *bucket = zoe_bucket_lock_for (vulkan->buckets, commands);
  ZoeRecording *recording = zoe_bucket_find_or_add (bucket, commands);
  int32_t query = -1;

  if (recording != NULL)
    query = zoe_recording_begin (recording, &vulkan->queries, &vulkan->track,
                                 records || recording->is_reusable ? tag >> 1 : 0);
  zoe_bucket_unlock (bucket);
  write_stamp (vulkan, commands, query);
}

bool
zoe_vulkan_begin_site (ZoeVulkan *vulkan, VkCommandBuffer commands, ZoeSite *site)
{
  if (!may_record (vulkan))
    return false;
  begin (vulkan, commands, zoe_site_tag (site));
  return true;
}

void
zoe_vulkan_begin (ZoeVulkan *vulkan, VkCommandBuffer commands, const char *name)
{
  zoe_vulkan_begin_named (vulkan, commands, may_record (vulkan) ? zoe_name (name) : (ZoeName){ 0 });
}

void
zoe_vulkan_begin_named (ZoeVulkan *vulkan, VkCommandBuffer commands, ZoeName name)
{
  if (vulkan != NULL)
    begin (vulkan, commands, name.tag);
}

void
zoe_vulkan_end (ZoeVulkan *vulkan, VkCommandBuffer commands)
{
  if (vulkan == NULL)
    return;

  ZoeRecordingBucket *bucket = zoe_bucket_lock_for (vulkan->buckets, commands);
  ZoeRecording *recording = *zoe_bucket_find (bucket, commands);
  int32_t query = recording != NULL ? zoe_recording_end (recording) : -1;
  zoe_bucket_unlock (bucket);
  write_stamp (vulkan, commands, query);
}

void
zoe_vulkan_set_name (ZoeVulkan *vulkan, const char *name)
{
  if (vulkan == NULL)
    return;

  pthread_mutex_lock (&vulkan->lock);
  zoe_gpu_track_set_name (&vulkan->track, name);
  pthread_mutex_unlock (&vulkan->lock);
}

void
zoe_vulkan_set_frame (ZoeVulkan *vulkan, int64_t index)
{
  if (vulkan != NULL)
    zoe_gpu_track_set_frame (&vulkan->track, index);
}

void
zoe_vulkan_set_view_count (ZoeVulkan *vulkan, VkCommandBuffer commands, uint32_t count)
{
  if (vulkan == NULL)
    return;

  ZoeRecordingBucket *bucket = zoe_bucket_lock_for (vulkan->buckets, commands);
  ZoeRecording *recording = zoe_bucket_find_or_add (bucket, commands);
  if (recording != NULL)
    recording->views = count > 1 ? count : 1;
  zoe_bucket_unlock (bucket);
}

/* Lowers `earliest` to the charge of each tree that is still open. */
static void
empty_bucket (ZoeVulkan *vulkan, ZoeRecordingBucket *bucket, int64_t now, int64_t *earliest)
{
  zoe_bucket_lock (bucket);
  for (ZoeRecording **link = &bucket->first, *recording; (recording = *link) != NULL;) {
    if (!recording->is_reusable) {
      const ZoeGpuZone *root = recording->depth > 0 ? &recording->zones[recording->open[0]] : NULL;

      if (root != NULL && now - root->issued[ZOE_GPU_BEGIN] >= ZOE_GPU_PATIENCE_NS)
        zoe_recording_abandon_open_tree (recording);
      else if (root != NULL && root->charged < *earliest)
        *earliest = root->charged;
      zoe_batches_add (&vulkan->batches, recording);
    }
    if (zoe_recording_is_blank (recording)) {
      *link = recording->next;
      zoe_recording_free (recording);
    } else {
      link = &recording->next;
    }
  }
  zoe_bucket_unlock (bucket);
}

void
zoe_vulkan_collect (ZoeVulkan *vulkan, VkCommandBuffer commands)
{
  if (vulkan == NULL)
    return;

  pthread_mutex_lock (&vulkan->lock);
  int64_t now = zoe_now (), settled = zoe_gpu_track_get_charge (&vulkan->track, now);
  for (int i = 0; i < ZOE_BUCKETS; i++)
    empty_bucket (vulkan, &vulkan->buckets[i], now, &settled);
  if (vulkan->track.queue != NULL)
    zoe_gpu_track_calibrate_if_due (&vulkan->track, now);

  int64_t awaited = zoe_batches_resolve (&vulkan->batches, now);
  zoe_queries_recycle (&vulkan->queries, commands);
  if (vulkan->track.queue != NULL)
    zoe_gpu_track_settle (&vulkan->track, awaited < settled ? awaited : settled);
  pthread_mutex_unlock (&vulkan->lock);
}

/* For one that is in no bucket. */
static void
retire (ZoeVulkan *vulkan, ZoeRecording *recording)
{
  if (recording->is_reusable) {
    for (uint32_t i = 0; i < recording->n_reserved; i++)
      zoe_queries_release (&vulkan->queries, recording->reserved[i], ZOE_BLOCK_QUERIES);
    __atomic_fetch_sub (&vulkan->n_reusable, 1, __ATOMIC_RELAXED);
  } else {
    zoe_recording_abandon_open_tree (recording);
    zoe_batches_add (&vulkan->batches, recording);
  }
  zoe_recording_free (recording);
}

void
zoe_vulkan_discard (ZoeVulkan *vulkan, VkCommandBuffer commands)
{
  if (vulkan == NULL)
    return;

  pthread_mutex_lock (&vulkan->lock);
  ZoeRecordingBucket *bucket = zoe_bucket_lock_for (vulkan->buckets, commands);
  ZoeRecording **link = zoe_bucket_find (bucket, commands), *recording = *link;
  if (recording != NULL)
    *link = recording->next;
  zoe_bucket_unlock (bucket);

  if (recording != NULL)
    retire (vulkan, recording);
  zoe_batches_finish (&vulkan->batches, commands);
  zoe_queries_write_off (&vulkan->queries, commands, INT64_MAX);
  pthread_mutex_unlock (&vulkan->lock);
}

void
zoe_vulkan_make_reusable (ZoeVulkan *vulkan, VkCommandBuffer commands, uint32_t most_zones)
{
  if (vulkan == NULL)
    return;

  zoe_vulkan_discard (vulkan, commands);
  ZoeRecordingBucket *bucket = zoe_bucket_lock_for (vulkan->buckets, commands);
  ZoeRecording *recording = zoe_bucket_find_or_add (bucket, commands);
  if (recording != NULL) {
    zoe_recording_make_reusable (recording, &vulkan->queries, most_zones);
    __atomic_fetch_add (&vulkan->n_reusable, 1, __ATOMIC_RELAXED);
  }
  zoe_bucket_unlock (bucket);
}

void
zoe_vulkan_will_submit (ZoeVulkan *vulkan, VkCommandBuffer commands)
{
  if (vulkan == NULL)
    return;

  pthread_mutex_lock (&vulkan->lock);
  ZoeRecordingBucket *bucket = zoe_bucket_lock_for (vulkan->buckets, commands);
  ZoeRecording *recording = *zoe_bucket_find (bucket, commands);
  zoe_bucket_unlock (bucket);

  if (recording != NULL && recording->is_reusable) {
    zoe_batches_finish (&vulkan->batches, commands);
    if (zoe_gpu_is_recording () && zoe_gpu_track_open (&vulkan->track))
      zoe_batches_add_run (&vulkan->batches, recording);
  }
  pthread_mutex_unlock (&vulkan->lock);
}

void
zoe_vulkan_free (ZoeVulkan *vulkan)
{
  if (vulkan == NULL)
    return;

  for (int i = 0; i < ZOE_BUCKETS; i++) {
    for (ZoeRecording *recording; (recording = vulkan->buckets[i].first) != NULL;) {
      vulkan->buckets[i].first = recording->next;
      retire (vulkan, recording);
    }
  }
  if (vulkan->batches.first != NULL)
    zoe_batches_resolve (&vulkan->batches, zoe_now ());
  zoe_batches_clear (&vulkan->batches);
  if (vulkan->track.queue != NULL)
    zoe_gpu_track_settle (&vulkan->track, zoe_now ());
  zoe_gpu_track_clear (&vulkan->track);
  zoe_queries_clear (&vulkan->queries);
  pthread_mutex_destroy (&vulkan->lock);
  free (vulkan);
}
