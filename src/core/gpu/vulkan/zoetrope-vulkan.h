/* Zoetrope: time the work of a Vulkan queue. Link with `pkg-config --libs zoetrope-vulkan`.
 *
 * Any thread may make any call, as long as it may use the command buffer that it passes. None waits for the
 * GPU or submits anything, and all accept a NULL ZoeVulkan. */
#ifndef ZOETROPE_VULKAN_H
#define ZOETROPE_VULKAN_H

#include <vulkan/vulkan_core.h>
#include <zoetrope.h>

typedef struct ZoeVulkan ZoeVulkan;

/* For a caller that has no VkInstance. The last may be NULL. */
typedef struct {
  PFN_vkGetDeviceProcAddr get_device_proc_addr;
  PFN_vkGetPhysicalDeviceProperties get_properties;
  PFN_vkGetPhysicalDeviceQueueFamilyProperties get_queue_families;
  PFN_vkGetPhysicalDeviceCalibrateableTimeDomainsEXT get_time_domains;
} ZoeVulkanFunctions;

typedef struct {
  const char *name;
  VkInstance instance;
  PFN_vkGetInstanceProcAddr get_instance_proc_addr;
  VkPhysicalDevice physical_device;
  VkDevice device;
  uint32_t queue_family; /* VK_QUEUE_FAMILY_IGNORED if it is not known */

  /* NULL if the device was made with hostQueryReset. Otherwise a command buffer that is being recorded,
   * outside a render pass, and that you submit to the queue once, before any that has zones. */
  VkCommandBuffer setup_commands;

  const ZoeVulkanFunctions *functions; /* if not NULL, in place of the instance and its function */
} ZoeVulkanInfo;

#ifndef ZOE_DISABLE

#ifdef __cplusplus
extern "C" {
#endif

/* A track for one queue. NULL if its family has no timestamps. Enable VK_KHR_calibrated_timestamps or the EXT
 * form on the device, or zones are placed by an estimate. */
ZOE_API ZoeVulkan *zoe_vulkan_new (const ZoeVulkanInfo *info);

/* Renames the track, until its first zone. */
ZOE_API void zoe_vulkan_set_name (ZoeVulkan *vulkan, const char *name);

/* Collects once more. No command buffer that it was given may be running, or be submitted later. */
ZOE_API void zoe_vulkan_free (ZoeVulkan *vulkan);

/* Times the commands in the rest of the scope, which must close before vkEndCommandBuffer(). The name is a
 * string literal. */
#define ZOE_VULKAN_ZONE(vulkan, commands, name) ZOE_VULKAN_SCOPE_ (vulkan, commands, "" name, __COUNTER__)

/* The same, with a name known only at run time. */
ZOE_API void zoe_vulkan_begin (ZoeVulkan *vulkan, VkCommandBuffer commands, const char *name);
ZOE_API void zoe_vulkan_begin_named (ZoeVulkan *vulkan, VkCommandBuffer commands, ZoeName name);
ZOE_API void zoe_vulkan_end (ZoeVulkan *vulkan, VkCommandBuffer commands);

/* Takes the results that are ready. Call it once a frame. With hostQueryReset, `commands` is not used.
 * Without, it is being recorded, outside a render pass, and you submit it once; it may be NULL at times. */
ZOE_API void zoe_vulkan_collect (ZoeVulkan *vulkan, VkCommandBuffer commands);

/* Charges the zones that follow to an earlier frame, by its zoe_get_frame_index(). -1 is the one under way.
 */
ZOE_API void zoe_vulkan_set_frame (ZoeVulkan *vulkan, int64_t index);

/* Before zones that begin or end in a multiview pass: the number of bits in its view mask. */
ZOE_API void zoe_vulkan_set_view_count (ZoeVulkan *vulkan, VkCommandBuffer commands, uint32_t count);

/* For a command buffer that is submitted more than once. Call the first just after vkBeginCommandBuffer(),
 * and the second before each submission, once the one before has finished. */
ZOE_API void zoe_vulkan_make_reusable (ZoeVulkan *vulkan, VkCommandBuffer commands, uint32_t most_zones);
ZOE_API void zoe_vulkan_will_submit (ZoeVulkan *vulkan, VkCommandBuffer commands);

/* What the command buffer holds is not running and will not run. A reusable one needs this at its end. */
ZOE_API void zoe_vulkan_discard (ZoeVulkan *vulkan, VkCommandBuffer commands);

/* What follows serves the macro. */

typedef struct {
  ZoeVulkan *vulkan;
  VkCommandBuffer commands;
} ZoeVulkanScope;

/* Returns whether the zone needs zoe_vulkan_end(). */
ZOE_API bool zoe_vulkan_begin_site (ZoeVulkan *vulkan, VkCommandBuffer commands, ZoeSite *site);

ZOE_INLINE ZoeVulkanScope
zoe_vulkan_scope_begin (ZoeVulkan *vulkan, VkCommandBuffer commands, ZoeSite *site)
{
  ZoeVulkanScope scope = { zoe_vulkan_begin_site (vulkan, commands, site) ? vulkan : 0, commands };
  return scope;
}

ZOE_INLINE void
zoe_vulkan_scope_end (const ZoeVulkanScope *scope)
{
  if (scope->vulkan)
    zoe_vulkan_end (scope->vulkan, scope->commands);
}

#define ZOE_VULKAN_SCOPE_(vulkan, commands, name, n)                                                         \
  ZOE_SITE_ (ZOE_JOIN (zoe_site_, n), name, 0, ZOE_NULL_, 0, ZOE_NULL_);                                     \
  const ZoeVulkanScope ZOE_JOIN (zoe_scope_, n) __attribute__ ((cleanup (zoe_vulkan_scope_end), unused)) =   \
      zoe_vulkan_scope_begin (vulkan, commands, &ZOE_JOIN (zoe_site_, n))

#ifdef __cplusplus
}
#endif

#else /* ZOE_DISABLE */

#define zoe_vulkan_new(...) (ZOE_IGNORE_ ((__VA_ARGS__)), (ZoeVulkan *) 0)
#define zoe_vulkan_set_name(vulkan, name) ZOE_IGNORE_2_ (vulkan, name)
#define zoe_vulkan_free(vulkan) ZOE_IGNORE_ (vulkan)
#define ZOE_VULKAN_ZONE(vulkan, commands, name) ZOE_IGNORE_3_ (vulkan, commands, "" name)
#define zoe_vulkan_begin(vulkan, commands, name) ZOE_IGNORE_3_ (vulkan, commands, name)
#define zoe_vulkan_begin_named(vulkan, commands, name) ZOE_IGNORE_3_ (vulkan, commands, name)
#define zoe_vulkan_end(vulkan, commands) ZOE_IGNORE_2_ (vulkan, commands)
#define zoe_vulkan_collect(vulkan, commands) ZOE_IGNORE_2_ (vulkan, commands)
#define zoe_vulkan_set_frame(vulkan, index) ZOE_IGNORE_2_ (vulkan, index)
#define zoe_vulkan_set_view_count(vulkan, commands, count) ZOE_IGNORE_3_ (vulkan, commands, count)
#define zoe_vulkan_make_reusable(vulkan, commands, most) ZOE_IGNORE_3_ (vulkan, commands, most)
#define zoe_vulkan_will_submit(vulkan, commands) ZOE_IGNORE_2_ (vulkan, commands)
#define zoe_vulkan_discard(vulkan, commands) ZOE_IGNORE_2_ (vulkan, commands)

#endif /* ZOE_DISABLE */
#endif /* ZOETROPE_VULKAN_H */
