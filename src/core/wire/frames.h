/* The payload of a frames chunk: the number of its first mark, and then marks. Its header's track is the site
 * that names the frame set, or 0 for the main one. */
#pragma once

#include "wire/bytes.h"

/* The last three are the marking thread's, over the frame that the mark ends. */
typedef struct {
  int64_t time;
  uint32_t track; /* of the thread that marked it, or 0 */
  uint32_t page_faults;
  uint32_t preemptions;
  int64_t cpu_time; /* 0 where these were not sampled */
} ZoeFrameMark;

#define ZOE_FRAME_MARK_MAX_SIZE (5 * ZOE_VARINT_MAX)

/* `previous_time` is no later than the mark's. For the first mark it is the chunk's first time. */
static inline uint8_t *
zoe_frame_mark_put (uint8_t *out, const ZoeFrameMark *mark, int64_t previous_time)
{
  out = zoe_put_varint (out, (uint64_t) mark->time - (uint64_t) previous_time);
  out = zoe_put_varint (out, mark->track);
  out = zoe_put_varint (out, mark->page_faults);
  out = zoe_put_varint (out, mark->preemptions);
  return zoe_put_varint (out, (uint64_t) mark->cpu_time);
}

/* `mark` holds the previous time, and is replaced. */
static inline bool
zoe_frame_mark_get (ZoeBytes *bytes, ZoeFrameMark *mark)
{
  if (!zoe_bytes_remain (bytes))
    return false;

  mark->time = (int64_t) ((uint64_t) mark->time + zoe_get_varint (bytes));
  mark->track = (uint32_t) zoe_get_varint (bytes);
  mark->page_faults = (uint32_t) zoe_get_varint (bytes);
  mark->preemptions = (uint32_t) zoe_get_varint (bytes);
  mark->cpu_time = (int64_t) (zoe_get_varint (bytes) & INT64_MAX);
  return !bytes->failed;
}

static inline uint64_t
zoe_frames_count_marks (ZoeBytes payload)
{
  ZoeFrameMark mark = { 0 };
  uint64_t count = 0;

  for (zoe_get_varint (&payload); zoe_frame_mark_get (&payload, &mark);)
    count++;
  return count;
}
