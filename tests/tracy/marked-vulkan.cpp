/* A program marked with every macro of TracyVulkan.hpp. */
#include <glib.h>
#include <vulkan/vulkan.h>

#include <tracy/TracyVulkan.hpp>

extern "C" {
#include "vulkan-context.h"
}

namespace
{

void
run_zones ([[maybe_unused]] TracyVkCtx tracer, [[maybe_unused]] const char *name)
{
  VkCommandBuffer commands = context_begin (context_new_commands ());

  TracyVkContextName (tracer, name, 5);
  TracyVkCollect (tracer, commands);
  {
    TracyVkZone (tracer, commands, "Outer");
    {
      TracyVkZoneC (tracer, commands, "C", 1);
    }
    {
      TracyVkZoneS (tracer, commands, "S", 4);
    }
    {
      TracyVkZoneCS (tracer, commands, "CS", 1, 4);
    }
    {
      TracyVkNamedZone (tracer, zone, commands, "Inactive", false);
    }
    {
      TracyVkNamedZoneC (tracer, zone, commands, "NC", 1, true);
    }
    {
      TracyVkNamedZoneS (tracer, zone, commands, "NS", 4, true);
    }
    {
      TracyVkNamedZoneCS (tracer, zone, commands, "NCS", 1, 4, true);
    }
    {
      TracyVkZoneTransient (tracer, zone, commands, "T", true);
    }
    {
      TracyVkZoneTransientS (tracer, zone, commands, "TS", 4, true);
    }
  }
  context_end (commands);
  context_submit (commands);
  context_wait ();
  TracyVkCollectHost (tracer);
  TracyVkDestroy (tracer);
}

} // namespace

int
main ()
{
  if (!context_open (CONTEXT_TESTING))
    return 1;

  [[maybe_unused]] const ZoeVulkanInfo &info = context.info;
#ifdef TRACY_VK_USE_SYMBOL_TABLE
  TracyVkCtx plain = TracyVkContext (info.instance, info.physical_device, info.device, context.queue,
                                     context_new_commands (), vkGetInstanceProcAddr, vkGetDeviceProcAddr);
  TracyVkCtx calibrated =
      TracyVkContextCalibrated (info.instance, info.physical_device, info.device, context.queue,
                                context_new_commands (), vkGetInstanceProcAddr, vkGetDeviceProcAddr);
  TracyVkCtx host = TracyVkContextHostCalibrated (info.instance, info.physical_device, info.device,
                                                  vkGetInstanceProcAddr, vkGetDeviceProcAddr);
#else
  TracyVkCtx plain =
      TracyVkContext (info.physical_device, info.device, context.queue, context_new_commands ());
  TracyVkCtx calibrated = TracyVkContextCalibrated (info.physical_device, info.device, context.queue,
                                                    context_new_commands (), nullptr, nullptr);
  TracyVkCtx host =
      TracyVkContextHostCalibrated (info.physical_device, info.device, vkResetQueryPool, nullptr, nullptr);
#endif
  run_zones (plain, "Queue!");
  run_zones (calibrated, "Exact");
  run_zones (host, "Reset");
  context_close ();
}
