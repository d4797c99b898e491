/* The program that the manual's commands run. It has the names that they and its budget file use. */
#include <stdlib.h>
#include <zoetrope-gpu.h>

int
main (void)
{
  ZoeGpu *gpu = zoe_gpu_new ("GPU", 64, 1);

  zoe_frame ();
  for (int frame = 0; frame < 400; frame++) {
    zoe_marker ("DrawFrame");
    zoe_begin ("Physics");
    ZOE_TIME ("Grid::operator[]", (void) 0);
    zoe_end ("Physics");
    {
      ZOE_ZONE_IN ("Audio", "Mix");
      void *volatile samples = malloc (64);
      free (samples);
    }

    int begin = zoe_gpu_begin (gpu, "Draw"), end = zoe_gpu_end (gpu);
    zoe_gpu_set_stamp (gpu, begin, zoe_now ());
    zoe_gpu_set_stamp (gpu, end, zoe_now ());
    zoe_gpu_collect (gpu);
    zoe_frame ();
  }
  zoe_gpu_free (gpu);
  return 0;
}
