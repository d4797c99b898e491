/* A Vulkan queue, on a device with no feature or extension enabled. See the manual for two that help.
 *
 *   cc vulkan.c $(pkg-config --cflags --libs zoetrope-vulkan vulkan) */
#include <stdlib.h>
#include <vulkan/vulkan.h>
#include <zoetrope-vulkan.h>

static VkInstance instance;
static VkPhysicalDevice physical_device;
static VkDevice device;
static VkQueue queue;
static VkCommandPool pool;
static VkCommandBuffer commands;

static void
check (VkResult result)
{
  if (result < 0)
    abort ();
}

static void
open_device (void)
{
  const VkDeviceQueueCreateInfo queues = { VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1,
                                           .pQueuePriorities = &(float){ 1 } };
  const VkDeviceCreateInfo info = { VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
                                    .pQueueCreateInfos = &queues };

  check (
      vkCreateInstance (&(VkInstanceCreateInfo){ VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO }, NULL, &instance));
  check (vkEnumeratePhysicalDevices (instance, &(uint32_t){ 1 }, &physical_device));
  check (vkCreateDevice (physical_device, &info, NULL, &device));
  vkGetDeviceQueue (device, 0, 0, &queue);
  check (vkCreateCommandPool (
      device, &(VkCommandPoolCreateInfo){ VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO }, NULL, &pool));

  const VkCommandBufferAllocateInfo buffer = { VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                               .commandPool = pool, .commandBufferCount = 1 };
  check (vkAllocateCommandBuffers (device, &buffer, &commands));
}

static void
begin_commands (void)
{
  check (vkResetCommandPool (device, pool, 0));
  check (vkBeginCommandBuffer (commands,
                               &(VkCommandBufferBeginInfo){ VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO }));
}

/* It waits only because this program has one command buffer. */
static void
run_commands (void)
{
  const VkSubmitInfo info = { VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                              .pCommandBuffers = &commands };

  check (vkEndCommandBuffer (commands));
  check (vkQueueSubmit (queue, 1, &info, VK_NULL_HANDLE));
  check (vkQueueWaitIdle (queue));
}

static void
record_work (ZoeVulkan *gpu)
{
  ZOE_VULKAN_ZONE (gpu, commands, "Work");
  vkCmdSetLineWidth (commands, 1);
}

int
main (void)
{
  open_device ();
  begin_commands ();
  ZoeVulkan *gpu = zoe_vulkan_new (&(ZoeVulkanInfo){ .name = "GPU",
                                                     .instance = instance,
                                                     .get_instance_proc_addr = vkGetInstanceProcAddr,
                                                     .physical_device = physical_device,
                                                     .device = device,
                                                     .queue_family = 0,
                                                     .setup_commands = commands });
  run_commands ();

  zoe_frame ();
  for (int frame = 0; frame < 100; frame++) {
    begin_commands ();
    zoe_vulkan_collect (gpu, commands);
    record_work (gpu);
    run_commands ();
    zoe_frame ();
  }
  zoe_vulkan_free (gpu);

  vkDestroyCommandPool (device, pool, NULL);
  vkDestroyDevice (device, NULL);
  vkDestroyInstance (instance, NULL);
  return 0;
}
