#include "../vulkan-context.h"
#include "api.h"

static ZoeVulkan *vulkan;
static VkCommandBuffer commands;
static VkQueryPool pool;
static PFN_vkCmdWriteTimestamp write_timestamp; /* past the loader, as the library calls it */
static ZoeSite site = { .name = "Work" };

static const char *
open_vulkan (void)
{
  const VkQueryPoolCreateInfo info = { VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                       .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = API_STAMPS };

  if (!context_open (0) || (vulkan = zoe_vulkan_new (&context.info)) == NULL)
    return NULL;
  zoe_vulkan_set_name (vulkan, "GPU");
  commands = context_new_commands ();
  write_timestamp =
      (PFN_vkCmdWriteTimestamp) vkGetDeviceProcAddr (context.info.device, "vkCmdWriteTimestamp");
  assert_vk (vkCreateQueryPool (context.info.device, &info, NULL, &pool));
  vkResetQueryPool (context.info.device, pool, 0, API_STAMPS);
  return context.properties.deviceName;
}

static void
close_vulkan (void)
{
  zoe_vulkan_free (vulkan);
  vkDestroyQueryPool (context.info.device, pool, NULL);
  context_close ();
}

static void
start (void)
{
  context_begin (commands);
}

static void
work (void)
{
  context_work (commands);
}

static void
submit (void)
{
  context_end (commands);
  context_submit (commands);
}

static void
begin_zone (void)
{
  zoe_vulkan_begin_site (vulkan, commands, &site);
}

static void
end_zone (void)
{
  zoe_vulkan_end (vulkan, commands);
}

static void
collect (void)
{
  zoe_vulkan_collect (vulkan, NULL);
}

static void
write_stamp (guint index)
{
  write_timestamp (commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool, index);
}

/* No counter has fewer than 36 bits, and the stamps are less than a wrap apart. */
static void
read_stamps (guint count, double *ns)
{
  static guint64 results[API_STAMPS][2];

  assert_vk (vkGetQueryPoolResults (context.info.device, pool, 0, count, sizeof results, results,
                                    sizeof *results,
                                    VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WITH_AVAILABILITY_BIT));
  vkResetQueryPool (context.info.device, pool, 0, count);
  for (guint i = 0; i < count; i++)
    ns[i] = (double) ((results[i][0] - results[0][0]) & G_MAXUINT64 >> 28) *
            context.properties.limits.timestampPeriod;
}

const Api api_vulkan = { "vulkan",     open_vulkan, close_vulkan, start,   work,        submit,
                         context_wait, begin_zone,  end_zone,     collect, write_stamp, read_stamps };
