/* Uses all of the GPU headers, as C or as C++. It prints how many of its names were evaluated. */
#include <stdio.h>
#include <zoetrope-cuda.h>
#include <zoetrope-gl.h>
#include <zoetrope-gpu.h>

static int evaluated;

static const char *
get_name (void)
{
  evaluated++;
  return "Name";
}

static void
use_gl (ZoeName name)
{
  ZoeGl *gl = zoe_gl_new (get_name ());

  zoe_gl_set_name (gl, "Name");
  zoe_gl_set_frame (gl, -1);
  {
    ZOE_GL_ZONE (gl, "Outer");
    ZOE_GL_ZONE (gl, "In the same scope");
    zoe_gl_begin (gl, get_name ());
    zoe_gl_begin_named (gl, name);
    zoe_gl_end (gl);
  }
  if (zoe_gl_take_disjoint (gl))
    zoe_gl_report_disjoint (gl);
  zoe_gl_collect (gl);
  zoe_gl_free (gl);
}

static void
use_cuda (ZoeName name)
{
  ZoeCuda *cuda = zoe_cuda_new ("Name", NULL);

  zoe_cuda_set_frame (cuda, -1);
  {
    ZOE_CUDA_ZONE (cuda, "Outer");
    ZOE_CUDA_ZONE (cuda, "In the same scope");
    zoe_cuda_begin (cuda, "Name");
    zoe_cuda_begin_named (cuda, name);
    zoe_cuda_end (cuda);
  }
  zoe_cuda_collect (cuda);
  zoe_cuda_free (cuda);
}

static void
use_any (ZoeName name)
{
  ZoeGpu *gpu = zoe_gpu_new ("Name", 64, 1);

  zoe_gpu_set_frame (gpu, -1);
  zoe_gpu_calibrate (gpu, 1, 1, 1);
  zoe_gpu_begin (gpu, "Name");
  zoe_gpu_set_stamp (gpu, zoe_gpu_begin_named (gpu, name), 1);
  zoe_gpu_end (gpu);
  zoe_gpu_report_disjoint (gpu);
  zoe_gpu_collect (gpu);
  zoe_gpu_free (gpu);
}

#if __has_include(<vulkan/vulkan_core.h>)
#include <zoetrope-vulkan.h>

static void
use_vulkan (ZoeName name)
{
  static ZoeVulkanInfo info;
  ZoeVulkan *vulkan = zoe_vulkan_new (&info);
  VkCommandBuffer commands = NULL;

  zoe_vulkan_set_name (vulkan, "Name");
  zoe_vulkan_set_frame (vulkan, -1);
  zoe_vulkan_make_reusable (vulkan, commands, 4);
  zoe_vulkan_set_view_count (vulkan, commands, 2);
  {
    ZOE_VULKAN_ZONE (vulkan, commands, "Outer");
    ZOE_VULKAN_ZONE (vulkan, commands, "In the same scope");
    zoe_vulkan_begin (vulkan, commands, "Name");
    zoe_vulkan_begin_named (vulkan, commands, name);
    zoe_vulkan_end (vulkan, commands);
  }
  zoe_vulkan_will_submit (vulkan, commands);
  zoe_vulkan_discard (vulkan, commands);
  zoe_vulkan_collect (vulkan, commands);
  zoe_vulkan_free (vulkan);
}
#else
#define use_vulkan(name) ((void) 0)
#endif

int
main (void)
{
  ZoeName name = zoe_name ("Name");

  use_gl (name);
  use_cuda (name);
  use_any (name);
  use_vulkan (name);
  return printf ("%d\n", evaluated) < 0;
}
