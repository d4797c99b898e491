#include "gpu/vulkan/batches.h"

#include "gpu/vulkan/results.h"

#include <stdlib.h>

/* A tree that is done with has site 0. One whose root is spoilt has been counted as lost, and is kept because
 * a late submission would still write its queries. */
struct ZoeBatch {
  ZoeBatch *next;
  VkCommandBuffer commands;
  ZoeGpuZone *zones;
  uint32_t count;
  uint32_t first_waiting;
  bool is_run;        /* of a reusable recording, which keeps the queries */
  int64_t latest_ran; /* when the last tree that ran in this round was issued, or 0 */
  int64_t due;        /* trees issued before this have run if they ever will */
};

void
zoe_batches_init (ZoeBatches *batches, ZoeGpuTrack *track, ZoeQueries *queries)
{
  *batches = (ZoeBatches){ track, queries, NULL, &batches->first };
}

static ZoeBatch *
append (ZoeBatches *batches, ZoeRecording *recording)
{
  ZoeBatch *batch = calloc (1, sizeof *batch);

  if (batch == NULL || (batch->zones = zoe_recording_take_trees (recording, &batch->count)) == NULL) {
    free (batch);
    return NULL;
  }
  batch->commands = recording->commands;
  *batches->end = batch;
  batches->end = &batch->next;
  return batch;
}

void
zoe_batches_add (ZoeBatches *batches, ZoeRecording *recording)
{
  if (recording->count > 0)
    append (batches, recording);
  zoe_gpu_track_send_loss (batches->track, &recording->loss);
}

void
zoe_batches_add_run (ZoeBatches *batches, ZoeRecording *recording)
{
  ZoeBatch *batch = append (batches, recording);
  int64_t now = zoe_now (), charged = zoe_gpu_track_get_charge (batches->track, now);

  zoe_gpu_track_send_loss (batches->track, &(ZoeGpuLoss){ recording->loss.count, charged, charged });
  if (batch == NULL)
    return;

  batch->is_run = true;
  for (ZoeGpuZone *zone = batch->zones; zone < batch->zones + batch->count; zone++) {
    zoe_gpu_track_issue (batches->track, zone, now);
    for (int side = ZOE_GPU_BEGIN; side <= ZOE_GPU_END; side++) {
      const ZoeQueryResult *result = zoe_queries_read (batches->queries, zone->stamps[side]);
      zone->ticks[side] = result->is_available ? result->ticks : 0;
    }
  }
}

static void
give_up (ZoeBatches *batches, const ZoeGpuTree *tree)
{
  ZoeGpuZone *root = zoe_gpu_tree_at (tree, 0);

  if (!root->is_spoilt)
    zoe_gpu_track_lose (batches->track, tree);
  root->is_spoilt = true;
}

/* Returns whether the tree is done with. One that never ran is no loss, since it was no work. */
static bool
resolve_tree (ZoeBatches *batches, ZoeBatch *batch, const ZoeGpuTree *tree, int64_t now)
{
  ZoeGpuZone *root = zoe_gpu_tree_at (tree, 0);
  int64_t issued = root->issued[ZOE_GPU_BEGIN];

  if (zoe_results_has_tree (batches->queries, root, batch->is_run)) {
    zoe_results_take_tree (batches->queries, root);
    batch->latest_ran = issued;
    if (root->is_open)
      give_up (batches, tree);
    else if (!root->is_spoilt)
      zoe_gpu_track_send (batches->track, *tree, batches->queries->seen);
    return true;
  }

  bool is_lost = zoe_vulkan_device_is_lost (batches->queries->device), is_due = issued < batch->due;
  if (is_lost || (is_due ? batch->is_run : now - issued >= ZOE_GPU_PATIENCE_NS))
    give_up (batches, tree);
  return is_lost || is_due;
}

static ZoeGpuZone *
root_of (ZoeGpuZone *zone)
{
  while (zone->depth > 0)
    zone--;
  return zone;
}

static void
release (ZoeQueries *queries, const ZoeGpuZone *zones, uint32_t count)
{
  for (const ZoeGpuZone *zone = zones; zone < zones + count; zone++)
    zoe_queries_release (queries, zone->stamps[ZOE_GPU_BEGIN], zone->width);
}

/* What nearly always happens: the oldest trees of an ordinary batch are whole, and have run. */
static void
send_oldest_trees (ZoeBatches *batches, ZoeBatch *batch)
{
  ZoeQueries *queries = batches->queries;
  ZoeGpuZone *first = batch->zones + batch->first_waiting, *end = batch->zones + batch->count;
  ZoeGpuZone *zone = zoe_results_take_ready (queries, first, end);

  end = zone < end ? root_of (zone) : end;
  if (end == first)
    return;

  uint32_t count = (uint32_t) (end - first);
  zoe_gpu_track_send (batches->track, (ZoeGpuTree){ first, 0, count, UINT32_MAX }, queries->seen);
  release (queries, first, count);
  batch->latest_ran = root_of (end - 1)->issued[ZOE_GPU_BEGIN];
  batch->first_waiting += count;
}

/* While its oldest tree has not finished and its newest has not started, those between are not read. If some
 * of those ran, since the buffer was recorded over twice, they wait until the first is due. */
static bool
is_on_its_way (ZoeBatches *batches, const ZoeBatch *batch, int64_t now)
{
  const ZoeGpuZone *first = &batch->zones[batch->first_waiting], *last = &batch->zones[batch->count - 1];
  int64_t issued = first->issued[ZOE_GPU_BEGIN];

  return !first->is_spoilt && issued >= batch->due && now - issued < ZOE_GPU_PATIENCE_NS &&
         !zoe_results_has_tree (batches->queries, first, batch->is_run) &&
         !zoe_results_has_stamp (batches->queries, last, ZOE_GPU_BEGIN, batch->is_run) &&
         !zoe_vulkan_device_is_lost (batches->queries->device);
}

/* Lowers `earliest` to the charge of each tree that is still awaited. */
static void
resolve_batch (ZoeBatches *batches, ZoeBatch *batch, int64_t now, int64_t *earliest)
{
  ZoeGpuTree tree;

  if (!batch->is_run)
    send_oldest_trees (batches, batch);
  if (batch->first_waiting < batch->count && is_on_its_way (batches, batch, now)) {
    int64_t charged = batch->zones[batch->first_waiting].charged;

    *earliest = charged < *earliest ? charged : *earliest;
    return;
  }
  for (uint32_t first = batch->first_waiting; first < batch->count; first += tree.count) {
    ZoeGpuZone *root = &batch->zones[first];

    tree = zoe_gpu_tree (batch->zones, first, UINT32_MAX);
    if (root->site != 0 && resolve_tree (batches, batch, &tree, now)) {
      if (!batch->is_run)
        release (batches->queries, root, tree.count);
      root->site = 0;
    }
    if (root->site == 0 && first == batch->first_waiting)
      batch->first_waiting += tree.count;
    if (root->site != 0 && !root->is_spoilt && root->charged < *earliest)
      *earliest = root->charged;
  }
}

/* Frees the batch at `link` if it is done with. Returns the link to the next. */
static ZoeBatch **
step (ZoeBatches *batches, ZoeBatch **link)
{
  ZoeBatch *batch = *link;

  if (batch->first_waiting < batch->count)
    return &batch->next;
  if ((*link = batch->next) == NULL)
    batches->end = link;
  free (batch->zones);
  free (batch);
  return link;
}

/* Once a zone has run, whatever went into its command buffer earlier has run too, or was recorded over. The
 * next round tells which. So a program need not say what it never submits. */
static void
write_off_earlier (ZoeBatches *batches, ZoeBatch *ran)
{
  for (ZoeBatch *batch = batches->first; batch != ran->next; batch = batch->next)
    if (batch->commands == ran->commands && batch->due < ran->latest_ran)
      batch->due = ran->latest_ran;
  zoe_queries_write_off (batches->queries, ran->commands, ran->latest_ran);
  ran->latest_ran = 0;
}

int64_t
zoe_batches_resolve (ZoeBatches *batches, int64_t now)
{
  int64_t earliest = INT64_MAX;

  zoe_queries_start_round (batches->queries);
  for (ZoeBatch **link = &batches->first; *link != NULL; link = step (batches, link)) {
    resolve_batch (batches, *link, now, &earliest);
    if ((*link)->latest_ran != 0)
      write_off_earlier (batches, *link);
  }
  return earliest;
}

void
zoe_batches_finish (ZoeBatches *batches, VkCommandBuffer commands)
{
  int64_t earliest = INT64_MAX;

  zoe_queries_start_round (batches->queries);
  for (ZoeBatch **link = &batches->first; *link != NULL; link = step (batches, link)) {
    if ((*link)->commands == commands) {
      (*link)->due = INT64_MAX;
      resolve_batch (batches, *link, 0, &earliest);
    }
  }
}

void
zoe_batches_clear (ZoeBatches *batches)
{
  for (ZoeBatch **link = &batches->first; *link != NULL; link = step (batches, link)) {
    ZoeBatch *batch = *link;

    for (ZoeGpuTree tree; batch->first_waiting < batch->count; batch->first_waiting += tree.count) {
      tree = zoe_gpu_tree (batch->zones, batch->first_waiting, UINT32_MAX);
      if (zoe_gpu_tree_at (&tree, 0)->site != 0)
        give_up (batches, &tree);
    }
  }
}
