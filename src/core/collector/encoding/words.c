#include "collector/encoding/words.h"

#include "collector/encoding/frames.h"
#include "collector/encoding/losses.h"
#include "collector/queue.h"
#include "collector/sites.h"

static ZoeClockLine line;
static int64_t latest;
static bool is_halted;

void
zoe_words_start_pass (void)
{
  line = (ZoeClockLine){ 0 };
  latest = -ZOE_MAX_TIME;
  is_halted = false;
}

void
zoe_words_halt (void)
{
  is_halted = true;
}

int64_t
zoe_words_get_latest (void)
{
  return latest;
}

int64_t
zoe_words_time_of (uint64_t word)
{
  uint64_t offset = zoe_clock_line_offset (&line, word);
  if (offset < line.ticks)
    return zoe_clock_line_ns (&line, offset);

  int64_t time = zoe_clock_convert (word, &line);
  latest = time > latest ? time : latest;
  return time;
}

/* They last until more are staged. */
static ZoeBytes
take_staged (ZoeReplay *replay)
{
  ZoeBytes details = replay->has_lost_staged ? ZOE_NO_DETAILS : zoe_array_bytes (&replay->staged);

  if (replay->has_lost_staged)
    zoe_losses_count (ZOE_LOST_DETAIL);
  replay->has_lost_staged = false;
  replay->staged.count = 0;
  return details;
}

static size_t
read_details (ZoeReplay *replay, const uint64_t *words)
{
  size_t size = words[0] >> ZOE_TAG_BITS & ((1U << (ZOE_DETAILS_ZONE_SHIFT - ZOE_TAG_BITS)) - 1);
  ZoeZoneHandle zone = (ZoeZoneHandle) (words[0] >> ZOE_DETAILS_ZONE_SHIFT);

  replay->has_lost_staged |= replay->staged.count + size > ZOE_MOST_STAGED ||
                             !zoe_array_append (&replay->staged, words + 1, size, 1);
  if (zone != 0) {
    ZoeBytes details = take_staged (replay);
    uint32_t level = zoe_replay_find_target (replay, zone >> 1);

    if (level != 0)
      zoe_extras_add_packed (zoe_extras_find (&replay->extras, level), details);
  }
  return 1 + (size + 7) / 8;
}

static void
read_argument (ZoeReplay *replay, ZoeDetailKind kind, const uint64_t *words)
{
  uint32_t key = (uint32_t) (words[0] >> ZOE_TAG_BITS) & (ZOE_MAX_SITES - 1);
  uint32_t level = zoe_replay_find_target (replay, (uint32_t) (words[0] >> (2 * ZOE_TAG_BITS - 1)));
  if (level == 0)
    return;

  /* The ticks of a zone whose fiber was suspended take in other work. */
  ZoeOpenExtras *extras = zoe_extras_find (&replay->extras, level);
  if (kind != ZOE_DETAIL_TICKS || extras == NULL || !extras->was_suspended)
    zoe_extras_add (extras, &(ZoeDetail){ kind, key, .natural = words[1] });
}

static void
read_allocation (ZoeReplay *replay, bool is_free, uint64_t bytes)
{
  ZoeOpenExtras *extras = zoe_replay_find_charged (replay);

  if (extras != NULL) {
    ZoeHeapTally *tally = is_free ? &extras->freed : &extras->allocated;
    tally->calls++;
    tally->bytes += bytes;
  }
}

static int64_t
difference (int64_t later, int64_t earlier)
{
  return (int64_t) ((uint64_t) later - (uint64_t) earlier);
}

static size_t
read_gpu_zone (ZoeReplay *replay, const uint64_t *words)
{
  uint8_t details[2 * ZOE_DETAIL_MAX_SIZE], *end = details;
  ZoeQueueZone zone;

  memcpy (&zone, words, sizeof zone);
  if (zone.source != 0)
    end = zoe_detail_put (end, &(ZoeDetail){ ZOE_DETAIL_SOURCE, .natural = zone.source });
  if (zone.issued != zone.charged)
    end = zoe_detail_put (end,
                          &(ZoeDetail){ ZOE_DETAIL_QUEUED, .integer = difference (zone.start, zone.issued) });
  zoe_replay_record (replay,
                     &(ZoeRecord){ .kind = ZOE_RECORD_ZONE,
                                   .site = zone.site,
                                   .depth = (uint32_t) (zone.head >> ZOE_TAG_BITS),
                                   .time = zone.start,
                                   .length = difference (zone.end, zone.start),
                                   .value = difference (zone.start, zone.charged) },
                     (ZoeBytes){ details, end });
  return ZOE_WORDS_OF (zone);
}

/* These two return how many words the event took, or 0 if it must wait. */

static size_t
read_untimed (ZoeReplay *replay, uint32_t tag, const uint64_t *words)
{
  static const ZoeDetailKind kinds[] = { ZOE_DETAIL_TICKS, ZOE_DETAIL_BOOL, ZOE_DETAIL_INT, ZOE_DETAIL_UINT,
                                         ZOE_DETAIL_DOUBLE };
  ZoeOpenExtras *extras;

  switch (tag) {
  case ZOE_TAG_DETAILS:
    return read_details (replay, words);
  case ZOE_TAG_ALLOCATED:
  case ZOE_TAG_FREED:
    read_allocation (replay, tag == ZOE_TAG_FREED, words[0] >> ZOE_TAG_BITS);
    return 1;
  case ZOE_TAG_WAITS:
    if (replay->too_deep == 0 && (extras = zoe_replay_find_charged (replay)) != NULL)
      extras->waits = true;
    return 1;
  case ZOE_TAG_GPU_ZONE:
    return read_gpu_zone (replay, words);
  case ZOE_TAG_HIDE:
    zoe_replay_hide (replay, words[0] != tag);
    return 1;
  case ZOE_TAG_INTRODUCE:
    zoe_replay_introduce (replay);
    return 1;
  default:
    if (tag - ZOE_TAG_TICKS < sizeof kinds / sizeof *kinds)
      read_argument (replay, kinds[tag - ZOE_TAG_TICKS], words);
    return 2;
  }
}

static void
read_crossing (ZoeReplay *replay, ZoeCrossingKind kind, uint32_t site, uint64_t value, int64_t time)
{
  ZoeOpenExtras *extras;
  double delta;

  if (kind == ZOE_CROSSING_COUNTER_ADD && (extras = zoe_replay_find_charged (replay)) != NULL) {
    memcpy (&delta, &value, sizeof delta);
    zoe_extras_add_delta (extras, site, delta);
  }
  if (kind >= ZOE_CROSSING_FLOW_BEGIN && kind <= ZOE_CROSSING_ASYNC_END)
    zoe_replay_introduce (replay);
  zoe_crossings_add ((ZoeCrossing){ time, value, site, replay->slot->track, .kind = kind });
}

static size_t
read_frame (ZoeReplay *replay, const uint64_t *words, int64_t time)
{
  ZoeFrameWords frame;

  memcpy (&frame, words + 1, sizeof frame);
  frame.mark.time = frame.is_given ? frame.mark.time : time;
  frame.mark.track = replay->slot->track;
  zoe_frames_add_main (frame.mark, frame.flags);
  return 1 + ZOE_WORDS_OF (frame);
}

static size_t
read_fiber (ZoeReplay *replay, uint32_t tag, const uint64_t *words, int64_t time)
{
  ZoeFiberRun run;

  memcpy (&run, words + 1, sizeof run);
  bool is_read = tag == ZOE_TAG_ENTER_FIBER ? zoe_replay_enter_fiber (replay, run, time)
                                            : zoe_replay_free_fiber (replay, run, time);
  return is_read ? 1 + ZOE_WORDS_OF (run) : 0;
}

static size_t
read_timed (ZoeReplay *replay, uint32_t tag, const uint64_t *words)
{
  int64_t time = zoe_words_time_of (words[0]);
  ZoeRecord record;

  switch (tag) {
  case ZOE_TAG_MARKER:
    record = (ZoeRecord){ .kind = ZOE_RECORD_MARKER, .site = (uint32_t) words[1] >> 1, .time = time };
    zoe_replay_record (replay, &record, ZOE_NO_DETAILS);
    return 2;
  case ZOE_TAG_COUNTER_SET:
  case ZOE_TAG_COUNTER_ADD:
    read_crossing (replay, tag == ZOE_TAG_COUNTER_SET ? ZOE_CROSSING_COUNTER_SET : ZOE_CROSSING_COUNTER_ADD,
                   (uint32_t) words[1] >> 1, words[2], time);
    return 3;
  case ZOE_TAG_CROSSING:
    read_crossing (replay, (ZoeCrossingKind) (words[1] >> 32), (uint32_t) words[1], words[2], time);
    return 3;
  case ZOE_TAG_FRAME:
    return read_frame (replay, words, time);
  case ZOE_TAG_ZONE_AT:
    zoe_replay_given (replay, zoe_tag_of (words[1]), (int64_t) words[2], time);
    return 3;
  case ZOE_TAG_ABANDON:
    zoe_replay_abandon (replay, (uint32_t) words[1] >> 1, time);
    return 2;
  case ZOE_TAG_STALL:
    /* A thread that gives all its own times may not be on our clock at all. */
    if (replay->measured) {
      zoe_replay_measured (replay, ZOE_SITE_STALL << 1, zoe_words_time_of (words[1]));
      zoe_replay_measured (replay, ZOE_SITE_STALL << 1 | 1, time);
    }
    return 2;
  case ZOE_TAG_RECORD:
  case ZOE_TAG_RECORD_AT:
    memcpy (&record, words + 1, sizeof record);
    if (tag == ZOE_TAG_RECORD)
      record.time = time;
    zoe_replay_record (replay, &record, take_staged (replay));
    return 1 + ZOE_WORDS_OF (record);
  case ZOE_TAG_ENTER_FIBER:
  case ZOE_TAG_FREE_FIBER:
    return read_fiber (replay, tag, words, time);
  case ZOE_TAG_LEAVE_FIBER:
    zoe_replay_leave_fiber (replay, time);
    return 1;
  default:
    zoe_replay_measured (replay, tag, time);
    return 1;
  }
}

const uint64_t *
zoe_words_read (ZoeReplay *replay, const uint64_t *word, const uint64_t *end)
{
  for (size_t taken = 1; word < end && taken > 0 && !is_halted; word += taken) {
    if (zoe_tag_of (*word) >= 2 * ZOE_FIRST_SITE &&
        (word = zoe_replay_plain (replay, &line, word, end)) == end)
      break;

    uint32_t tag = zoe_tag_of (*word);
    taken = zoe_tag_is_timed (tag) ? read_timed (replay, tag, word) : read_untimed (replay, tag, word);
  }
  return word;
}
