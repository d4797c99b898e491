#include "mock-vulkan.h"

#define MOST_QUERIES 65536
#define MOST_EVENTS 128

typedef struct {
  gint64 time; /* how long work takes, and once submitted, when the command runs */
  enum {
    WORK,
    WRITE,
    RESET,
    SET_EVENT
  } kind;
  guint first;
  guint count;
} Command;

typedef struct {
  enum {
    NEVER_RESET,
    UNAVAILABLE,
    AVAILABLE
  } state;
  guint64 ticks;
} Query;

MockVulkan mock;

static GArray *buffers[1024], *submitted;
static Query queries[MOST_QUERIES];
static gboolean events[MOST_EVENTS];
static guint n_queries, n_events, n_objects;
static gint64 began;

/* A narrow counter starts a second before it wraps. */
static guint64
ticks_at (gint64 time)
{
  return (guint64) ((time - began - SECOND) / MOCK_TICK * 2 + 1) & G_MAXUINT64 >> (64 - mock.bits);
}

static void
run (const Command *command)
{
  if (command->kind == SET_EVENT)
    events[command->first] = TRUE;
  for (guint i = command->first; i < command->first + command->count; i++) {
    g_assert_cmpuint (i, <, n_queries);
    g_assert_true (command->kind == RESET || queries[i].state == UNAVAILABLE);
    queries[i].state = command->kind == RESET ? UNAVAILABLE : AVAILABLE;
    queries[i].ticks = i == command->first ? ticks_at (command->time) : 0;
  }
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  gint64 left = ((const Command *) a)->time, right = ((const Command *) b)->time;
  return (left > right) - (left < right);
}

static void
catch_up (void)
{
  guint done = 0;

  while (done < submitted->len && g_array_index (submitted, Command, done).time <= fake_now)
    run (&g_array_index (submitted, Command, done++));
  g_array_remove_range (submitted, 0, done);
}

static void
add (VkCommandBuffer commands, Command command)
{
  g_array_append_val ((GArray *) commands, command);
}

VkCommandBuffer
mock_begin (guint number)
{
  if (buffers[number] == NULL)
    buffers[number] = g_array_new (FALSE, FALSE, sizeof (Command));
  return (VkCommandBuffer) g_array_set_size (buffers[number], 0);
}

void
mock_work (VkCommandBuffer commands, gint64 ns)
{
  add (commands, (Command){ ns, WORK });
}

void
mock_submit (VkCommandBuffer commands, gint64 wait)
{
  const GArray *buffer = (GArray *) commands;
  gint64 time = fake_now + wait;

  for (guint i = 0; i < buffer->len; i++) {
    Command command = g_array_index (buffer, Command, i);

    command.time = time += command.time;
    g_array_append_val (submitted, command);
  }
  g_array_sort (submitted, compare_times);
}

static VkResult
CreateQueryPool (VkDevice device, const VkQueryPoolCreateInfo *info, const void *allocator, Query **pool)
{
  g_assert_cmpuint (n_queries = info->queryCount, <=, MOST_QUERIES);
  n_objects++;
  *pool = queries;
  return VK_SUCCESS;
}

static VkResult
CreateEvent (VkDevice device, const VkEventCreateInfo *info, const void *allocator, gboolean **event)
{
  g_assert_cmpuint (n_events, <, MOST_EVENTS);
  n_objects++;
  *event = &events[n_events++];
  return VK_SUCCESS;
}

static void
destroy (VkDevice device, const void *object, const void *allocator)
{
  n_objects -= object != NULL;
}

static VkResult
GetQueryPoolResults (VkDevice device, Query *pool, uint32_t first, uint32_t count, size_t size, char *data,
                     VkDeviceSize stride, VkQueryResultFlags flags)
{
  VkResult result = VK_SUCCESS;

  g_assert_cmphex (flags, ==, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WITH_AVAILABILITY_BIT);
  g_assert_cmpuint (size, >=, count * stride);
  memset (data, 0x55, size);
  mock.reads++;
  mock.queries_read += count;
  if (mock.is_lost)
    return VK_ERROR_DEVICE_LOST;

  catch_up ();
  for (const Query *query = pool + first; query < pool + first + count; query++, data += stride) {
    guint64 is_available = query->state == AVAILABLE;

    g_assert_cmpint (query->state, !=, NEVER_RESET);
    memcpy (data + sizeof query->ticks, &is_available, sizeof is_available);
    if (is_available)
      memcpy (data, &query->ticks, sizeof query->ticks);
    else
      result = VK_NOT_READY;
  }
  return result;
}

static void
ResetQueryPool (VkDevice device, Query *pool, uint32_t first, uint32_t count)
{
  g_assert_false (mock.has_no_host_reset);
  mock.resets++;
  catch_up ();
  for (const Command *command = (Command *) submitted->data;
       command < (Command *) submitted->data + submitted->len; command++)
    g_assert_false (command->count > 0 && command->first >= first && command->first < first + count);
  run (&(Command){ fake_now, RESET, first, count });
}

static void
CmdWriteTimestamp (VkCommandBuffer commands, VkPipelineStageFlagBits stage, Query *pool, uint32_t query)
{
  add (commands, (Command){ 0, WRITE, query, MAX (mock.views, 1) });
}

static void
CmdResetQueryPool (VkCommandBuffer commands, Query *pool, uint32_t first, uint32_t count)
{
  mock.resets++;
  add (commands, (Command){ 0, RESET, first, count });
}

static void
CmdSetEvent (VkCommandBuffer commands, gboolean *event, VkPipelineStageFlags stages)
{
  add (commands, (Command){ 0, SET_EVENT, (guint) (event - events) });
}

static VkResult
GetEventStatus (VkDevice device, const gboolean *event)
{
  catch_up ();
  return mock.is_lost ? VK_ERROR_DEVICE_LOST : *event ? VK_EVENT_SET : VK_EVENT_RESET;
}

static VkResult
ResetEvent (VkDevice device, gboolean *event)
{
  *event = FALSE;
  return VK_SUCCESS;
}

static VkResult
GetCalibratedTimestampsKHR (VkDevice device, uint32_t count, const VkCalibratedTimestampInfoEXT *domains,
                            uint64_t *times, uint64_t *deviation)
{
  for (uint32_t i = 0; i < count; i++) {
    gboolean is_device = domains[i].timeDomain == VK_TIME_DOMAIN_DEVICE_EXT;

    g_assert_true (is_device || !mock.has_no_monotonic_domain);
    times[i] = is_device ? ticks_at (fake_now) : (uint64_t) fake_now;
  }
  *deviation = 5 * US;
  return VK_SUCCESS;
}

static PFN_vkVoidFunction
get_device_proc_addr (VkDevice device, const char *name)
{
#define OFFER(function)                                                                                      \
  if (g_str_equal (name, "vk" #function))                                                                    \
  return (PFN_vkVoidFunction) function
  OFFER (CreateQueryPool);
  OFFER (CreateEvent);
  OFFER (GetQueryPoolResults);
  OFFER (ResetQueryPool);
  OFFER (CmdWriteTimestamp);
  OFFER (CmdResetQueryPool);
  OFFER (CmdSetEvent);
  OFFER (GetEventStatus);
  OFFER (ResetEvent);
  if (!mock.has_no_calibration)
    OFFER (GetCalibratedTimestampsKHR);
  return g_str_has_prefix (name, "vkDestroy") ? (PFN_vkVoidFunction) destroy : NULL;
}

/* Ticks are odd, so that none reads 0, and so count two at a time. */
static void
get_properties (VkPhysicalDevice device, VkPhysicalDeviceProperties *properties)
{
  properties->limits.timestampPeriod = MOCK_TICK / 2.0F;
}

static void
get_queue_families (VkPhysicalDevice device, uint32_t *count, VkQueueFamilyProperties *families)
{
  *count = 2;
  families[0].timestampValidBits = 0;
  families[1].timestampValidBits = mock.bits;
}

static VkResult
get_time_domains (VkPhysicalDevice device, uint32_t *count, VkTimeDomainEXT *domains)
{
  *count = 2;
  domains[0] = VK_TIME_DOMAIN_DEVICE_EXT;
  domains[1] = mock.has_no_monotonic_domain ? VK_TIME_DOMAIN_CLOCK_MONOTONIC_RAW_EXT
                                            : VK_TIME_DOMAIN_CLOCK_MONOTONIC_EXT;
  return VK_SUCCESS;
}

ZoeVulkan *
mock_vulkan_open (void)
{
  static const ZoeVulkanFunctions functions = { get_device_proc_addr, get_properties, get_queue_families,
                                                get_time_domains };
  VkCommandBuffer setup = mock_begin (0);
  ZoeVulkanInfo info = { "Unnamed", .setup_commands = mock.has_no_host_reset ? setup : NULL,
                         .functions = &functions };

  fake_start_time ();
  began = fake_now;
  mock.bits = mock.bits != 0 ? mock.bits : 64;
  submitted = g_array_new (FALSE, FALSE, sizeof (Command));
  g_assert_null (zoe_vulkan_new (&info));

  info.queue_family = VK_QUEUE_FAMILY_IGNORED;
  ZoeVulkan *vulkan = zoe_vulkan_new (&info);
  g_assert_nonnull (vulkan);
  zoe_vulkan_set_name (vulkan, "Queue");
  zoe_vulkan_collect (vulkan, NULL);
  mock_submit (setup, 0);
  return vulkan;
}

void
mock_vulkan_close (ZoeVulkan *vulkan)
{
  zoe_vulkan_free (vulkan);
  g_assert_cmpuint (n_objects, ==, 0);
}
