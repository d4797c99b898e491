/* The store keeps only what a queue's records did to each frame's GPU time, so a copy works them out again.
 */
#include "io/composer.h"

static void
add (ZoeComposer *composer, ZoeRecord record)
{
  zoe_composer_add_record (composer, &record, ZOE_NO_DETAILS);
}

void
zoe_composer_lose_gpu_frame (ZoeComposer *composer, ZoeSpan frame)
{
  if (frame.end > frame.start)
    add (composer,
         (ZoeRecord){ ZOE_RECORD_GPU_LOST, .time = frame.start, .length = frame.end - frame.start - 1 });
}

void
zoe_composer_describe_queue (ZoeComposer *composer, ZoeSpan life, gint64 alignment)
{
  if (life.start > life.end)
    life = (ZoeSpan){ ZOE_MAX_TIME, ZOE_MAX_TIME };
  add (composer, (ZoeRecord){ ZOE_RECORD_GPU_OPENED, .time = life.start });
  add (composer, (ZoeRecord){ ZOE_RECORD_GPU_SETTLED, alignment < 0 ? ZOE_SETTLED_ESTIMATE : 0,
                              .time = life.end, .value = MAX (alignment, 0) });
  add (composer, (ZoeRecord){ ZOE_RECORD_GPU_CLOSED, .time = life.end });
}
