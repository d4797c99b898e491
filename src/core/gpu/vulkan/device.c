#include "gpu/vulkan/device.h"

#define MOST_LISTED 32 /* of queue families, and of time domains */

VkResult
zoe_vulkan_device_check (ZoeVulkanDevice *device, VkResult result)
{
  if (result == VK_ERROR_DEVICE_LOST)
    __atomic_store_n (&device->is_lost, true, __ATOMIC_RELAXED);
  return result;
}

static bool
read_clock (void *data, ZoeClockReading *reading)
{
  static const VkCalibratedTimestampInfoEXT domains[] = {
    { VK_STRUCTURE_TYPE_CALIBRATED_TIMESTAMP_INFO_EXT, NULL, VK_TIME_DOMAIN_DEVICE_EXT },
    { VK_STRUCTURE_TYPE_CALIBRATED_TIMESTAMP_INFO_EXT, NULL, VK_TIME_DOMAIN_CLOCK_MONOTONIC_EXT },
  };
  const ZoeVulkanDevice *device = data;
  uint64_t times[2] = { 0 }, deviation = 0;

  if (zoe_vulkan_device_is_lost (device) ||
      device->GetCalibratedTimestamps (device->handle, device->reads_monotonic_clock ? 2 : 1, domains, times,
                                       &deviation) != VK_SUCCESS)
    return false;

  reading->ticks = times[0];
  if (device->reads_monotonic_clock) {
    reading->ns = (int64_t) times[1];
    reading->uncertainty = (int64_t) deviation;
  }
  return true;
}

/* A function of an extension that is not enabled is NULL. */
static PFN_vkVoidFunction
find_either (PFN_vkGetDeviceProcAddr find, VkDevice device, const char *name, const char *other_name)
{
  PFN_vkVoidFunction function = find (device, name);
  return function != NULL ? function : find (device, other_name);
}

static ZoeVulkanFunctions
find_instance_functions (const ZoeVulkanInfo *info)
{
#define FIND(name) ((PFN_##name) info->get_instance_proc_addr (info->instance, #name))
  ZoeVulkanFunctions functions = { FIND (vkGetDeviceProcAddr), FIND (vkGetPhysicalDeviceProperties),
                                   FIND (vkGetPhysicalDeviceQueueFamilyProperties), NULL };
#undef FIND

  /* The loader offers these whether or not this device has them, so the device is asked which it has. */
  if (functions.get_device_proc_addr != NULL) {
    bool is_khr = functions.get_device_proc_addr (info->device, "vkGetCalibratedTimestampsKHR") != NULL;
    functions.get_time_domains =
        (PFN_vkGetPhysicalDeviceCalibrateableTimeDomainsEXT) info->get_instance_proc_addr (
            info->instance, is_khr ? "vkGetPhysicalDeviceCalibrateableTimeDomainsKHR"
                                   : "vkGetPhysicalDeviceCalibrateableTimeDomainsEXT");
  }
  return functions;
}

/* For a family that is not known, the narrowest counter serves, since a wider one wraps there too. */
static unsigned
count_valid_bits (const ZoeVulkanFunctions *functions, const ZoeVulkanInfo *info)
{
  VkQueueFamilyProperties families[MOST_LISTED];
  uint32_t count = MOST_LISTED, least = 0;

  functions->get_queue_families (info->physical_device, &count, families);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t bits = families[i].timestampValidBits;

    if ((i == info->queue_family || info->queue_family == VK_QUEUE_FAMILY_IGNORED) && bits != 0 &&
        (least == 0 || bits < least))
      least = bits;
  }
  return least;
}

static bool
has_monotonic_domain (const ZoeVulkanFunctions *functions, VkPhysicalDevice physical_device)
{
  VkTimeDomainEXT domains[MOST_LISTED];
  uint32_t count = MOST_LISTED;

  if (functions->get_time_domains == NULL ||
      functions->get_time_domains (physical_device, &count, domains) < 0)
    return false;
  for (uint32_t i = 0; i < count; i++)
    if (domains[i] == VK_TIME_DOMAIN_CLOCK_MONOTONIC_EXT)
      return true;
  return false;
}

static bool
find_device_functions (ZoeVulkanDevice *device, PFN_vkGetDeviceProcAddr find, bool has_host_reset)
{
  bool has_all = true;

#define FIND(name) has_all &= (device->name = (PFN_vk##name) find (device->handle, "vk" #name)) != NULL;
  ZOE_VULKAN_FUNCTIONS (FIND)
#undef FIND

  device->GetCalibratedTimestamps = (PFN_vkGetCalibratedTimestampsEXT) find_either (
      find, device->handle, "vkGetCalibratedTimestampsKHR", "vkGetCalibratedTimestampsEXT");
  if (has_host_reset)
    device->ResetQueryPool =
        (PFN_vkResetQueryPool) find_either (find, device->handle, "vkResetQueryPool", "vkResetQueryPoolEXT");
  return has_all && (!has_host_reset || device->ResetQueryPool != NULL);
}

bool
zoe_vulkan_device_init (ZoeVulkanDevice *device, const ZoeVulkanInfo *info, ZoeGpuCounter *counter)
{
  if (info->functions == NULL && info->get_instance_proc_addr == NULL)
    return false;

  ZoeVulkanFunctions functions = info->functions != NULL ? *info->functions : find_instance_functions (info);
  *device = (ZoeVulkanDevice){ .handle = info->device };
  if (functions.get_device_proc_addr == NULL || functions.get_properties == NULL ||
      functions.get_queue_families == NULL ||
      !find_device_functions (device, functions.get_device_proc_addr, info->setup_commands == NULL))
    return false;

  VkPhysicalDeviceProperties properties;
  functions.get_properties (info->physical_device, &properties);
  *counter = (ZoeGpuCounter){ NULL, count_valid_bits (&functions, info), properties.limits.timestampPeriod };
  if (device->GetCalibratedTimestamps != NULL) {
    counter->read = read_clock;
    device->reads_monotonic_clock = has_monotonic_domain (&functions, info->physical_device);
  }
  return counter->bits > 0 && counter->ns_per_tick > 0;
}
