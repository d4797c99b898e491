/* A track from the program's own timestamps. The device here is a stand-in that counts microseconds, and
 * whose results are read a frame late.
 *
 *   cc any.c $(pkg-config --cflags --libs zoetrope-gpu) */
#include <zoetrope-gpu.h>

static uint64_t queries[ZOE_GPU_STAMP_COUNT];

static uint64_t
read_device_counter (void)
{
  return (uint64_t) zoe_now () / 1000 + 12345;
}

static int
write_timestamp (int query)
{
  if (query >= 0)
    queries[query] = read_device_counter ();
  return query;
}

static void
read_results (ZoeGpu *gpu, const int stamps[2])
{
  for (int i = 0; i < 2; i++)
    if (stamps[i] >= 0)
      zoe_gpu_set_stamp (gpu, stamps[i], queries[stamps[i]]);
}

static void
calibrate (ZoeGpu *gpu)
{
  int64_t before = zoe_now ();
  uint64_t ticks = read_device_counter ();
  int64_t half = (zoe_now () - before) / 2;

  zoe_gpu_calibrate (gpu, ticks, before + half, half + 1000);
}

int
main (void)
{
  ZoeGpu *gpu = zoe_gpu_new ("GPU", 64, 1000);
  int stamps[2] = { -1, -1 };

  zoe_frame ();
  for (int frame = 0; frame < 100; frame++) {
    if (frame % 60 == 0)
      calibrate (gpu);
    read_results (gpu, stamps);
    zoe_gpu_collect (gpu);

    stamps[0] = write_timestamp (zoe_gpu_begin (gpu, "Work"));
    stamps[1] = write_timestamp (zoe_gpu_end (gpu));
    zoe_frame ();
  }
  read_results (gpu, stamps);
  zoe_gpu_free (gpu);
  return 0;
}
