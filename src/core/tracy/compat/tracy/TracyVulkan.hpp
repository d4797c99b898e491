/* Tracy's Vulkan macros, recorded by Zoetrope. Include Vulkan's header, or a loader's, first. */
#pragma once

#include "Tracy.hpp"

#ifndef TRACY_ENABLE

using TracyVkCtx = void *;

#else

#include <zoetrope-vulkan.h>

namespace tracy
{

using VkCtx = ZoeVulkan;

/* With a command buffer, it runs the back end's set-up on the queue and waits for that. */
inline VkCtx *
zoe_open_vulkan (const ZoeVulkanFunctions &functions, VkPhysicalDevice physical_device, VkDevice device,
                 VkQueue queue, VkCommandBuffer commands)
{
#define ZOE_VK_(name) reinterpret_cast<PFN_##name> (functions.get_device_proc_addr (device, #name))
  VkCommandBufferBeginInfo begin = {};
  VkSubmitInfo submit = {};
  ZoeVulkanInfo info = {};

  begin.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO;
  begin.flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;
  submit.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO;
  submit.commandBufferCount = 1;
  submit.pCommandBuffers = &commands;
  info.name = "Vulkan";
  info.physical_device = physical_device;
  info.device = device;
  info.queue_family = VK_QUEUE_FAMILY_IGNORED;
  info.setup_commands = commands;
  info.functions = &functions;
  if (commands == nullptr)
    return zoe_vulkan_new (&info);
  if (ZOE_VK_ (vkBeginCommandBuffer) (commands, &begin) != VK_SUCCESS)
    return nullptr;

  VkCtx *context = zoe_vulkan_new (&info);
  if (ZOE_VK_ (vkEndCommandBuffer) (commands) == VK_SUCCESS &&
      ZOE_VK_ (vkQueueSubmit) (queue, 1, &submit, VK_NULL_HANDLE) == VK_SUCCESS &&
      ZOE_VK_ (vkQueueWaitIdle) (queue) == VK_SUCCESS)
    return context;
  zoe_vulkan_free (context);
  return nullptr;
#undef ZOE_VK_
}

#ifdef TRACY_VK_USE_SYMBOL_TABLE

inline VkCtx *
CreateVkContext (VkInstance instance, VkPhysicalDevice physical_device, VkDevice device, VkQueue queue,
                 VkCommandBuffer commands, PFN_vkGetInstanceProcAddr find,
                 PFN_vkGetDeviceProcAddr find_on_device, bool = false)
{
#define ZOE_VK_(name) reinterpret_cast<PFN_##name> (find (instance, #name))
  return zoe_open_vulkan ({ find_on_device, ZOE_VK_ (vkGetPhysicalDeviceProperties),
                            ZOE_VK_ (vkGetPhysicalDeviceQueueFamilyProperties),
                            ZOE_VK_ (vkGetPhysicalDeviceCalibrateableTimeDomainsEXT) },
                          physical_device, device, queue, commands);
#undef ZOE_VK_
}

inline VkCtx *
CreateVkContext (VkInstance instance, VkPhysicalDevice physical_device, VkDevice device,
                 PFN_vkGetInstanceProcAddr find, PFN_vkGetDeviceProcAddr find_on_device)
{
  return CreateVkContext (instance, physical_device, device, nullptr, nullptr, find, find_on_device);
}

#else

inline VkCtx *
CreateVkContext (VkPhysicalDevice physical_device, VkDevice device, VkQueue queue, VkCommandBuffer commands,
                 PFN_vkGetPhysicalDeviceCalibrateableTimeDomainsEXT get_domains = nullptr,
                 PFN_vkGetCalibratedTimestampsEXT = nullptr)
{
  return zoe_open_vulkan ({ vkGetDeviceProcAddr, vkGetPhysicalDeviceProperties,
                            vkGetPhysicalDeviceQueueFamilyProperties, get_domains },
                          physical_device, device, queue, commands);
}

inline VkCtx *
CreateVkContext (VkPhysicalDevice physical_device, VkDevice device, PFN_vkResetQueryPool,
                 PFN_vkGetPhysicalDeviceCalibrateableTimeDomainsEXT get_domains,
                 PFN_vkGetCalibratedTimestampsEXT)
{
  return CreateVkContext (physical_device, device, VkQueue (), VkCommandBuffer (), get_domains);
}

#endif /* TRACY_VK_USE_SYMBOL_TABLE */

inline void
DestroyVkContext (VkCtx *context)
{
  zoe_vulkan_free (context);
}

inline void
zoe_name_vulkan (VkCtx *context, const char *name, size_t size)
{
  ZoeTracyText copy;
  zoe_vulkan_set_name (context, zoe_tracy_terminate (&copy, name, size));
}

class VkCtxScope
{
public:
  VkCtxScope (VkCtx *context, VkCommandBuffer commands, ZoeSite &site, bool is_active)
      : scope_ (zoe_vulkan_scope_begin (is_active ? context : nullptr, commands, &site))
  {
  }
  VkCtxScope (VkCtx *context, VkCommandBuffer commands, const char *name, bool is_active)
      : scope_{ is_active ? context : nullptr, commands }
  {
    zoe_vulkan_begin (scope_.vulkan, commands, name);
  }
  VkCtxScope (VkCtx *context, const SourceLocationData *place, VkCommandBuffer commands, bool is_active)
      : VkCtxScope (context, commands, place->name != nullptr ? place->name : place->function, is_active)
  {
  }
  VkCtxScope (const VkCtxScope &) = delete;
  VkCtxScope &operator= (const VkCtxScope &) = delete;
  ~VkCtxScope ()
  {
    zoe_vulkan_scope_end (&scope_);
  }

private:
  ZoeVulkanScope scope_;
};

} // namespace tracy

using TracyVkCtx = tracy::VkCtx *;

#endif /* TRACY_ENABLE */

#define TracyVkContext(...) ZOE_TRACY_OR_ (tracy::CreateVkContext (__VA_ARGS__);, nullptr)
#define TracyVkContextCalibrated TracyVkContext
#define TracyVkContextHostCalibrated TracyVkContext
#define TracyVkDestroy(context) ZOE_IF_TRACY_ (tracy::DestroyVkContext (context);)
#define TracyVkContextName(context, name, size) ZOE_IF_TRACY_ (tracy::zoe_name_vulkan (context, name, size);)
#define TracyVkCollect(context, commands) ZOE_IF_TRACY_ (zoe_vulkan_collect (context, commands);)
#define TracyVkCollectHost(context) TracyVkCollect (context, nullptr)

#define TracyVkNamedZoneC(context, variable, commands, name, color, active)                                  \
  ZOE_IF_TRACY_ (ZOE_TRACY_SITE_ (variable, name, color); tracy::VkCtxScope variable (                       \
                     context, commands, TracyConcat (zoe_site_of_, variable), static_cast<bool> (active));)
#define TracyVkNamedZone(context, variable, commands, name, active)                                          \
  TracyVkNamedZoneC (context, variable, commands, name, 0, active)
#define TracyVkZoneC(context, commands, name, color) TracyVkZoneCS (context, commands, name, color, 0)
#define TracyVkZone(context, commands, name) TracyVkZoneC (context, commands, name, 0)
#define TracyVkZoneTransient(context, variable, commands, name, active)                                      \
  ZOE_IF_TRACY_ (tracy::VkCtxScope variable (context, commands, name, static_cast<bool> (active));)

#define TracyVkNamedZoneCS(context, variable, commands, name, color, depth, active)                          \
  TracyVkNamedZoneC (context, variable, commands, name, color, ((void) (depth), active))
#define TracyVkNamedZoneS(context, variable, commands, name, depth, active)                                  \
  TracyVkNamedZoneCS (context, variable, commands, name, 0, depth, active)
#define TracyVkZoneCS(context, commands, name, color, depth)                                                 \
  SuppressVarShadowWarning (                                                                                 \
      TracyVkNamedZoneCS (context, ___tracy_gpu_zone, commands, name, color, depth, true))
#define TracyVkZoneS(context, commands, name, depth) TracyVkZoneCS (context, commands, name, 0, depth)
#define TracyVkZoneTransientS(context, variable, commands, name, depth, active)                              \
  TracyVkZoneTransient (context, variable, commands, name, ((void) (depth), active))
