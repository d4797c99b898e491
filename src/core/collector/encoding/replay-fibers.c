/* Carries a fiber's open zones from the thread that it left to the one that it enters. */
#include "collector/encoding/replay-private.h"

#include "collector/encoding/map.h"

typedef struct {
  uint32_t site;
  ZoeOpenExtras *extras;
} Suspended;

typedef struct {
  ZoeKey key;
  uint64_t runs; /* that have been read to their end */
  uint64_t too_deep;
  ZoeArray zones;  /* of Suspended, innermost first */
  int64_t left_at; /* and from which thread */
  uint32_t track;
  uint32_t system_id;
  uint32_t name;
} Fiber;

/* It needs no limit of its own, since the program holds a larger struct for each entry. */
static ZoeMap fibers = ZOE_MAP (Fiber, UINT32_MAX);
static bool has_lost_count; /* for want of memory. No run is waited for then, since it might never come */

static bool
is_due (const Fiber *fiber, ZoeFiberRun run)
{
  return run.number <= (fiber != NULL ? fiber->runs : 0) || has_lost_count;
}

static void
resume (ZoeReplay *replay, Fiber *fiber, ZoeFiberRun run, int64_t time)
{
  replay->fiber = (ZoeReplayFiber){ run.id, run.name, zoe_replay_count_open (replay), replay->too_deep };
  if (fiber == NULL)
    return;

  const Suspended *zones = fiber->zones.items;
  while (fiber->zones.count > 0) {
    Suspended zone = zones[--fiber->zones.count];

    zoe_replay_measured (replay, zone.site << 1, time);
    if (replay->too_deep > 0 || zone.extras == NULL) {
      zoe_extras_free (zone.extras);
    } else {
      zone.extras->level = zoe_replay_count_open (replay);
      zone.extras->next = replay->extras;
      replay->extras = zone.extras;
    }
  }
  replay->too_deep += fiber->too_deep;
}

bool
zoe_replay_enter_fiber (ZoeReplay *replay, ZoeFiberRun run, int64_t time)
{
  Fiber *fiber = zoe_map_find (&fibers, 0, run.id);

  if (!is_due (fiber, run))
    return false;
  resume (replay, fiber, run, time);
  return true;
}

static void
suspend (ZoeReplay *replay, Fiber *fiber, int64_t now)
{
  int64_t time = zoe_replay_time_of_missing_end (replay, now);

  for (uint32_t level = zoe_replay_count_open (replay); level > replay->fiber.floor; level--) {
    Suspended zone = { zoe_replay_zone_at (replay, level).site };

    zoe_extras_find (&replay->extras, level);
    zone.extras = zoe_replay_end_innermost (replay, time, true, ZOE_END_SUSPENDED);
    zoe_array_append (&fiber->zones, &zone, 1, sizeof zone);
  }
  fiber->too_deep = replay->too_deep - replay->fiber.too_deep;
  fiber->track = replay->slot->track;
  fiber->system_id = replay->slot->system_id;
  fiber->left_at = time;
  fiber->name = replay->fiber.name;
}

void
zoe_replay_leave_fiber (ZoeReplay *replay, int64_t time)
{
  Fiber *fiber = zoe_map_ensure (&fibers, 0, replay->fiber.id);
  uint32_t depth = zoe_replay_count_open (replay) - replay->fiber.floor;

  if (fiber != NULL && zoe_array_reserve (&fiber->zones, depth, sizeof (Suspended)))
    suspend (replay, fiber, time);
  else
    zoe_replay_cut_to (replay, replay->fiber.floor, time);
  if (fiber != NULL)
    fiber->runs++;
  has_lost_count |= fiber == NULL;
  replay->too_deep = replay->fiber.too_deep;
  replay->fiber = (ZoeReplayFiber){ 0 };
}

/* Each zone that is still open gets a last piece of no length, since only that counts as a call. */
bool
zoe_replay_free_fiber (ZoeReplay *replay, ZoeFiberRun run, int64_t time)
{
  Fiber *fiber = zoe_map_find (&fibers, 0, run.id);
  ZoeReplayFiber running = replay->fiber;

  if (!is_due (fiber, run))
    return false;
  if (fiber == NULL)
    return true;

  resume (replay, fiber, run, time);
  zoe_replay_cut_to (replay, replay->fiber.floor, time);
  replay->too_deep = replay->fiber.too_deep;
  replay->fiber = running;
  zoe_array_clear (&fiber->zones);
  zoe_map_remove (&fibers, fiber);
  return true;
}

bool
zoe_replay_has_suspended_zones (void)
{
  for (const Fiber *fiber = NULL; (fiber = zoe_map_next (&fibers, fiber)) != NULL;)
    if (fiber->zones.count > 0)
      return true;
  return false;
}

void
zoe_replay_close_fibers (int64_t now)
{
  for (Fiber *fiber = NULL; (fiber = zoe_map_next (&fibers, fiber)) != NULL;) {
    if (fiber->zones.count > 0) {
      /* That thread may be long gone. */
      ZoeSlot slot = { .kind = ZOE_CHUNK_THREAD, .track = fiber->track, .system_id = fiber->system_id };
      int64_t time = now > fiber->left_at ? now : fiber->left_at;
      ZoeReplay replay;

      zoe_replay_init (&replay, &slot);
      resume (&replay, fiber, (ZoeFiberRun){ fiber->key.id, .name = fiber->name }, time);
      zoe_replay_close_all (&replay, time);
      zoe_replay_flush (&replay, false);
      zoe_replay_clear (&replay);
    }
    zoe_array_clear (&fiber->zones);
  }
}

static void
transfer_suspended (ZoeTransfer *transfer, ZoeArray *zones)
{
  uint32_t count = zones->count;

  ZOE_TRANSFER (transfer, count);
  for (uint32_t i = 0; i < count && !transfer->failed; i++) {
    Suspended zone = transfer->is_restoring ? (Suspended){ 0 } : ((const Suspended *) zones->items)[i];

    ZOE_TRANSFER (transfer, zone.site);
    zoe_transfer_require (transfer, zone.site < ZOE_MAX_SITES);
    zone.extras = zoe_extras_transfer (transfer, zone.extras);
    if (transfer->is_restoring &&
        !zoe_transfer_require (transfer,
                               !transfer->failed && zoe_array_append (zones, &zone, 1, sizeof zone)))
      zoe_extras_free (zone.extras);
  }
}

static void
transfer_fiber (ZoeTransfer *transfer, Fiber *fiber)
{
  ZOE_TRANSFER (transfer, fiber->runs);
  ZOE_TRANSFER (transfer, fiber->too_deep);
  ZOE_TRANSFER (transfer, fiber->track);
  ZOE_TRANSFER (transfer, fiber->system_id);
  ZOE_TRANSFER (transfer, fiber->name);
  zoe_transfer_time (transfer, &fiber->left_at);
  transfer_suspended (transfer, &fiber->zones);
}

void
zoe_replay_transfer_fibers (ZoeTransfer *transfer)
{
  uint32_t count = fibers.count;
  Fiber *fiber = NULL;

  zoe_transfer_flag (transfer, &has_lost_count);
  for (ZOE_TRANSFER (transfer, count); count > 0 && !transfer->failed; count--) {
    fiber = transfer->is_restoring ? NULL : zoe_map_next (&fibers, fiber);
    uint64_t id = fiber != NULL ? fiber->key.id : 0;

    if (ZOE_TRANSFER (transfer, id) && transfer->is_restoring)
      zoe_transfer_require (transfer, (fiber = zoe_map_ensure (&fibers, 0, id)) != NULL);
    if (fiber != NULL)
      transfer_fiber (transfer, fiber);
  }
  has_lost_count |= transfer->is_restoring && transfer->failed;
}

void
zoe_replay_reset_fibers (void)
{
  zoe_map_discard (&fibers);
  has_lost_count = false;
}
