#include "collector/encoding/crossings.h"

#include "collector/encoding/array.h"
#include "collector/encoding/frames.h"
#include "collector/encoding/losses.h"
#include "collector/encoding/map.h"

#define MOST_GATHERED (1U << 20) /* more than the buffers can hold in two passes */
#define MOST_COUNTERS 65536

typedef struct {
  ZoeKey key;
  double total;
} Counter;

static ZoeArray gathered;
static ZoeMap counters = ZOE_MAP (Counter, MOST_COUNTERS);
static int64_t taken_until = -ZOE_MAX_TIME;

void
zoe_crossings_add (ZoeCrossing crossing)
{
  /* A thread can be held up between reading the clock and writing. Its call was still under way then. */
  if (crossing.time < taken_until)
    crossing.time = taken_until;
  crossing.order = gathered.count;
  if (gathered.count == MOST_GATHERED || !zoe_array_append (&gathered, &crossing, 1, sizeof crossing))
    zoe_losses_count (ZOE_LOST_CROSSING);
}

static void
take_sample (const ZoeCrossing *sample, ZoeRecordTrack *shared)
{
  Counter *counter = zoe_map_ensure (&counters, sample->site, 0);
  bool is_delta = sample->kind == ZOE_CROSSING_COUNTER_ADD;
  double value;

  if (counter == NULL) {
    zoe_losses_count (ZOE_LOST_CROSSING);
    return;
  }
  memcpy (&value, &sample->value, sizeof value);
  counter->total = is_delta ? counter->total + value : value;
  zoe_record_track_add (shared,
                        &(ZoeRecord){ .kind = is_delta ? ZOE_RECORD_COUNTER_ADD : ZOE_RECORD_COUNTER_SET,
                                      .site = sample->site,
                                      .time = sample->time,
                                      .value = (int64_t) zoe_bits_of (counter->total) },
                        ZOE_NO_DETAILS);
}

static void
take (const ZoeCrossing *crossing, ZoeRecordTrack *shared)
{
  if (crossing->kind >= ZOE_CROSSING_FRAME)
    zoe_frames_take (crossing);
  else if (crossing->kind >= ZOE_CROSSING_ASYNC_BEGIN)
    zoe_async_take (crossing);
  else if (crossing->kind >= ZOE_CROSSING_FLOW_BEGIN)
    zoe_flows_take (crossing, shared);
  else
    take_sample (crossing, shared);
}

static int
compare_crossings (const void *a, const void *b)
{
  const ZoeCrossing *left = a, *right = b;
  return left->time != right->time ? ZOE_COMPARE (left->time, right->time)
                                   : ZOE_COMPARE (left->order, right->order);
}

void
zoe_crossings_flush (int64_t until, bool is_last)
{
  ZoeRecordTrack shared = { { ZOE_CHUNK_SHARED, ZOE_FIRST_RECORD_TRACK } };
  ZoeCrossing *crossings = gathered.items;
  uint32_t held = 0;

  zoe_array_sort (&gathered, sizeof *crossings, compare_crossings);
  for (uint32_t i = 0; i < gathered.count; i++) {
    if (crossings[i].time <= until || is_last) {
      taken_until = crossings[i].time;
      take (&crossings[i], &shared);
    } else {
      crossings[i].order = held;
      crossings[held++] = crossings[i];
    }
  }
  gathered.count = held;
  zoe_record_track_flush (&shared);

  if (is_last)
    zoe_async_end_all (until > taken_until ? until : taken_until);
  zoe_async_flush ();
}

void
zoe_crossings_visit_counters (void (*visit) (uint32_t site, double total, void *data), void *data)
{
  for (const Counter *counter = NULL; (counter = zoe_map_next (&counters, counter)) != NULL;)
    visit (counter->key.site, counter->total, data);
}

static bool
is_sound (const void *crossing)
{
  return zoe_time_in_range (((const ZoeCrossing *) crossing)->time);
}

void
zoe_crossings_transfer (ZoeTransfer *transfer)
{
  zoe_transfer_time (transfer, &taken_until);
  zoe_transfer_map (transfer, &counters, NULL);
  zoe_transfer_array (transfer, &gathered, sizeof (ZoeCrossing), MOST_GATHERED, is_sound);
  zoe_async_transfer (transfer);
  zoe_flows_transfer (transfer);
}

void
zoe_crossings_reset (void)
{
  taken_until = -ZOE_MAX_TIME;
  zoe_array_discard (&gathered);
  zoe_map_discard (&counters);
  zoe_flows_reset ();
  zoe_async_reset ();
}
