/* The program that the manual's commands run. Its times are exact, so that their verdicts never vary. */
#include <zoetrope-gpu.h>

#define MS ((int64_t) 1000000)

int
main (void)
{
  ZoeGpu *gpu = zoe_gpu_new ("GPU", 64, 1);
  int64_t time = zoe_now () - 4000 * MS;

  ZOE_ZONE_IN ("Audio", "Mix");
  for (int frame = 0; frame < 400; frame++) {
    int64_t physics = frame == 240 ? 5 * MS : MS;

    zoe_frame_at (time);
    zoe_marker_at ("DrawFrame", time);
    zoe_begin_at ("Physics", time);
    zoe_zone_at ("Grid::operator[]", time + 1, time + 1000);
    zoe_end_at ("Physics", time + physics);
    zoe_gpu_set_frame (gpu, frame);
    zoe_gpu_set_stamp (gpu, zoe_gpu_begin (gpu, "Draw"), zoe_now ());
    zoe_gpu_set_stamp (gpu, zoe_gpu_end (gpu), zoe_now ());
    zoe_gpu_collect (gpu);
    time += physics + MS;
  }
  zoe_frame_at (time);
  zoe_gpu_free (gpu);
  return 0;
}
