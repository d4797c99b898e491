#include <vulkan/vulkan.h>
#include <zoetrope-gl.h>
#include <zoetrope-vulkan.h>

#define draw_shadows(commands) ((void) 0)

static VkInstance instance;
static VkPhysicalDevice physical_device;
static VkDevice device;
static VkCommandBuffer commands;
static uint32_t family;
static ZoeGl *gpu;

static struct {
  int64_t frame;
} * packet;
