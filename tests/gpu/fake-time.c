#include "fake-time.h"

#include "collector/queue.h"

#define HEAD_START (3600 * SECOND) /* so that a queue opens, by the real clock, before the first frame */
#define KERNEL_TICK (10 * MS)

gint64 fake_now;
static gint64 frame_start;

/* The linker's --wrap sends the tracker's calls here. */
int64_t __real_zoe_now (void);
int64_t __wrap_zoe_now (void);
int64_t __wrap_zoe_rough_now (void);
void __wrap_zoe_queue_close (ZoeQueue *queue);

int64_t
__wrap_zoe_now (void)
{
  return fake_now;
}

int64_t
__wrap_zoe_rough_now (void)
{
  return fake_now - (fake_now - frame_start) % KERNEL_TICK;
}

/* By the real clock it would close before the first frame too. */
void
__wrap_zoe_queue_close (ZoeQueue *queue)
{
  zoe_queue_put (queue, &(ZoeRecord){ .kind = ZOE_RECORD_GPU_CLOSED, .time = fake_now });
}

void
fake_start_time (void)
{
  fake_now = frame_start = __real_zoe_now () + HEAD_START;
  zoe_frame_at (fake_now);
}

void
fake_pass_time (gint64 ns)
{
  fake_now += ns;
}

void
fake_next_frame (void)
{
  fake_now = frame_start = MAX (fake_now + 1, frame_start + FAKE_FRAME);
  zoe_frame_at (fake_now);
}
