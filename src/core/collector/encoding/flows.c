/* Joins the ends of flows to their begins. No end is known to be a flow's last, so old ones are forgotten. */
#include "collector/encoding/crossings.h"

#include "collector/encoding/losses.h"
#include "collector/encoding/map.h"

#define MOST_WAITING 65536
#define MOST_ARRIVED 16384
#define MOST_IN_CHECKPOINT                                                                                   \
  2048 /* of one map. A stream of flows keeps them full, and copying would slow each pass */

typedef struct {
  ZoeKey key;
  int64_t time;
  uint32_t name;
  uint32_t track;
} Source;

/* When the newer is full it takes the place of the older. */
typedef struct {
  ZoeMap newer;
  ZoeMap older;
} Sources;

/* They are apart so that a stream of short flows does not push out a long one. */
static Sources waiting = { ZOE_MAP (Source, MOST_WAITING), ZOE_MAP (Source, MOST_WAITING) };
static Sources arrived = { ZOE_MAP (Source, MOST_ARRIVED), ZOE_MAP (Source, MOST_ARRIVED) };
static ZoeMap *const maps[] = { &waiting.newer, &arrived.newer, &waiting.older, &arrived.older };

#define N_MAPS (sizeof maps / sizeof *maps)

static void
remember (Sources *sources, Source source)
{
  if (sources->newer.count == sources->newer.limit) {
    zoe_map_clear (&sources->older);
    sources->older = sources->newer;
    sources->newer = (ZoeMap) ZOE_MAP (Source, sources->older.limit);
  }

  Source *entry = zoe_map_ensure (&sources->newer, 0, source.key.id);
  if (entry == NULL) {
    zoe_losses_count (ZOE_LOST_CROSSING);
    return;
  }
  source.key = entry->key;
  *entry = source;
}

static bool
take_source (uint64_t id, Source *source)
{
  for (size_t i = 0; i < N_MAPS; i++) {
    Source *entry = zoe_map_find (maps[i], 0, id);

    if (entry != NULL) {
      *source = *entry;
      zoe_map_remove (maps[i], entry);
      return true;
    }
  }
  return false;
}

void
zoe_flows_take (const ZoeCrossing *crossing, ZoeRecordTrack *shared)
{
  Source source, here = { { crossing->value }, crossing->time, crossing->site, crossing->track };
  bool is_known = take_source (crossing->value, &source);

  if (crossing->kind == ZOE_CROSSING_FLOW_BEGIN) {
    remember (&waiting, here);
    return;
  }
  if (!is_known) {
    zoe_losses_count (ZOE_LOST_FLOW_END);
    return;
  }

  ZoeRecord arrow = { ZOE_RECORD_FLOW, .site = source.name, .time = source.time,
                      .length = here.time - source.time };
  zoe_record_track_add_link (shared, &arrow, crossing->value, source.track, here.track);
  here.name = source.name;
  if (crossing->kind == ZOE_CROSSING_FLOW_STEP)
    remember (&waiting, here);
  else
    remember (&arrived, source);
}

static bool
is_sound (const void *source)
{
  return zoe_time_in_range (((const Source *) source)->time);
}

void
zoe_flows_transfer (ZoeTransfer *transfer)
{
  for (size_t i = 0; i < N_MAPS; i++)
    zoe_transfer_map (transfer, maps[i]->count <= MOST_IN_CHECKPOINT ? maps[i] : &(ZoeMap){ 0 }, is_sound);
}

void
zoe_flows_reset (void)
{
  for (size_t i = 0; i < N_MAPS; i++)
    zoe_map_discard (maps[i]);
}
