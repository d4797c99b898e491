/* The program's Vulkan device: its functions, and its clock. */
#pragma once

#include "gpu/device-clock.h"
#include "gpu/vulkan/zoetrope-vulkan.h"

#define ZOE_VULKAN_FUNCTIONS(F)                                                                              \
  F (CreateQueryPool)                                                                                        \
  F (DestroyQueryPool)                                                                                       \
  F (GetQueryPoolResults)                                                                                    \
  F (CmdWriteTimestamp)                                                                                      \
  F (CmdResetQueryPool)                                                                                      \
  F (CreateEvent)                                                                                            \
  F (DestroyEvent)                                                                                           \
  F (GetEventStatus)                                                                                         \
  F (ResetEvent)                                                                                             \
  F (CmdSetEvent)

typedef struct {
  VkDevice handle;
#define ZOE_DECLARE(name) PFN_vk##name name;
  ZOE_VULKAN_FUNCTIONS (ZOE_DECLARE)
#undef ZOE_DECLARE
  PFN_vkResetQueryPool ResetQueryPool; /* NULL if resets have to be recorded */
  PFN_vkGetCalibratedTimestampsEXT GetCalibratedTimestamps;
  bool reads_monotonic_clock;
  bool is_lost; /* atomic */
} ZoeVulkanDevice;

/* False if the queue cannot be timed. The counter's device is `device`. */
bool zoe_vulkan_device_init (ZoeVulkanDevice *device, const ZoeVulkanInfo *info, ZoeGpuCounter *counter);

/* Passes on the result of a call, and notes a lost device. */
VkResult zoe_vulkan_device_check (ZoeVulkanDevice *device, VkResult result);

static inline bool
zoe_vulkan_device_is_lost (const ZoeVulkanDevice *device)
{
  return __atomic_load_n (&device->is_lost, __ATOMIC_RELAXED);
}
