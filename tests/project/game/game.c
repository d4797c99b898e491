/* What a game's own build makes in the tests of packages. It records a zone on the CPU and one on a GPU, and
 * links every back end. */
#include <zoetrope.h>
#ifndef ZOETROPE_GPU_H /* the generated header has them all */
#include <zoetrope-cuda.h>
#include <zoetrope-gl.h>
#include <zoetrope-gpu.h>
#include <zoetrope-vulkan.h>
#endif

int
main (void)
{
  ZoeGpu *gpu = zoe_gpu_new ("GPU", 64, 1);

  zoe_frame ();
  {
    ZOE_ZONE ("Update");
    zoe_gpu_set_stamp (gpu, zoe_gpu_begin (gpu, "Draw"), 1000);
    zoe_gpu_set_stamp (gpu, zoe_gpu_end (gpu), 2000);
  }
  zoe_frame ();
  zoe_gpu_free (gpu);
  zoe_gl_free (NULL);
  zoe_vulkan_free (NULL);
  zoe_cuda_free (NULL);
  return 0;
}
