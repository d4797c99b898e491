#include "vulkan-context.h"

#define WORK_BYTES (16 << 20)
#define MOST 64

Context context;

static VkDebugUtilsMessengerEXT messenger;
static VkCommandPool pools[MOST];
static guint n_pools;
static VkBuffer buffer;
static VkDeviceMemory memory;

#define FIND(name) ((PFN_##name) vkGetInstanceProcAddr (context.info.instance, #name))

static VkBool32
fail (VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT types,
      const VkDebugUtilsMessengerCallbackDataEXT *message, void *data)
{
  g_error ("%s", message->pMessage);
  return VK_FALSE;
}

static gboolean
open_instance (ContextFlags flags)
{
  const char *layer = "VK_LAYER_KHRONOS_validation";
  const char *extensions[] = { VK_EXT_DEBUG_UTILS_EXTENSION_NAME };
  const VkDebugUtilsMessengerCreateInfoEXT messages = {
    .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
    .messageSeverity =
        VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
    .messageType =
        VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
    .pfnUserCallback = fail,
  };
  const VkApplicationInfo application = { .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                          .apiVersion = flags & CONTEXT_PLAIN ? VK_API_VERSION_1_0
                                                                              : VK_API_VERSION_1_2 };
  const uint32_t validates = (flags & CONTEXT_TESTING) != 0;
  const VkInstanceCreateInfo info = {
    VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, NULL, 0, &application, validates, &layer, validates, extensions
  };

  if (vkCreateInstance (&info, NULL, &context.info.instance) != VK_SUCCESS)
    return FALSE;
  if (validates)
    assert_vk (FIND (vkCreateDebugUtilsMessengerEXT) (context.info.instance, &messages, NULL, &messenger));
  return TRUE;
}

/* Tests prefer the software driver, and tools the hardware. */
static gboolean
choose_device (ContextFlags flags)
{
  VkPhysicalDevice devices[MOST];
  uint32_t count = MOST;

  if (vkEnumeratePhysicalDevices (context.info.instance, &count, devices) < 0)
    return FALSE;
  for (uint32_t i = 0; i < count; i++) {
    vkGetPhysicalDeviceProperties (context.info.physical_device = devices[i], &context.properties);
    if ((context.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) == ((flags & CONTEXT_TESTING) != 0))
      return TRUE;
  }
  return count > 0;
}

static void
open_device (ContextFlags flags)
{
  const char *calibration = VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME;
  const VkDeviceQueueCreateInfo queue = {
    VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, 0, 1, &(float){ 1 }
  };
  VkPhysicalDeviceHostQueryResetFeatures reset = {
    VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES, NULL, VK_TRUE
  };
  VkDeviceCreateInfo info = { .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                              .pNext = flags & CONTEXT_PLAIN ? NULL : &reset,
                              .queueCreateInfoCount = 1,
                              .pQueueCreateInfos = &queue,
                              .enabledExtensionCount = !(flags & CONTEXT_PLAIN),
                              .ppEnabledExtensionNames = &calibration };

  if (vkCreateDevice (context.info.physical_device, &info, NULL, &context.info.device) != VK_SUCCESS) {
    info.enabledExtensionCount = 0;
    assert_vk (vkCreateDevice (context.info.physical_device, &info, NULL, &context.info.device));
  }
  vkGetDeviceQueue (context.info.device, 0, 0, &context.queue);
}

static void
make_buffer (VkDevice device)
{
  const VkBufferCreateInfo info = { VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = WORK_BYTES,
                                    .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT };
  VkMemoryRequirements needs;

  assert_vk (vkCreateBuffer (device, &info, NULL, &buffer));
  vkGetBufferMemoryRequirements (device, buffer, &needs);

  const VkMemoryAllocateInfo allocation = { VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size,
                                            (uint32_t) g_bit_nth_lsf (needs.memoryTypeBits, -1) };
  assert_vk (vkAllocateMemory (device, &allocation, NULL, &memory));
  assert_vk (vkBindBufferMemory (device, buffer, memory, 0));
}

gboolean
context_open (ContextFlags flags)
{
  context.info = (ZoeVulkanInfo){ .name = "Queue", .get_instance_proc_addr = vkGetInstanceProcAddr };
  if (!open_instance (flags) || !choose_device (flags))
    return FALSE;
  open_device (flags);
  make_buffer (context.info.device);
  return TRUE;
}

void
context_close (void)
{
  while (n_pools > 0)
    vkDestroyCommandPool (context.info.device, pools[--n_pools], NULL);
  vkDestroyBuffer (context.info.device, buffer, NULL);
  vkFreeMemory (context.info.device, memory, NULL);
  vkDestroyDevice (context.info.device, NULL);
  if (messenger != VK_NULL_HANDLE)
    FIND (vkDestroyDebugUtilsMessengerEXT) (context.info.instance, messenger, NULL);
  vkDestroyInstance (context.info.instance, NULL);
}

VkCommandBuffer
context_new_commands (void)
{
  const VkCommandPoolCreateInfo pool = { VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                         VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, 0 };
  VkCommandBufferAllocateInfo info = { VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                       .commandBufferCount = 1 };
  VkCommandBuffer commands;

  g_assert_cmpuint (n_pools, <, MOST);
  assert_vk (vkCreateCommandPool (context.info.device, &pool, NULL, &info.commandPool));
  pools[n_pools++] = info.commandPool;
  assert_vk (vkAllocateCommandBuffers (context.info.device, &info, &commands));
  return commands;
}

VkCommandBuffer
context_begin (VkCommandBuffer commands)
{
  const VkCommandBufferBeginInfo info = { .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO };

  assert_vk (vkBeginCommandBuffer (commands, &info));
  return commands;
}

void
context_work (VkCommandBuffer commands)
{
  vkCmdFillBuffer (commands, buffer, 0, WORK_BYTES, 1);
}

void
context_end (VkCommandBuffer commands)
{
  assert_vk (vkEndCommandBuffer (commands));
}

void
context_submit (VkCommandBuffer commands)
{
  const VkSubmitInfo info = { VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                              .pCommandBuffers = &commands };

  assert_vk (vkQueueSubmit (context.queue, 1, &info, VK_NULL_HANDLE));
}

void
context_wait (void)
{
  assert_vk (vkQueueWaitIdle (context.queue));
}
