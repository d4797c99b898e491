/* A real Vulkan device for the tests and tools. There is one. */
#pragma once

#include <glib.h>
#include <vulkan/vulkan.h>
#include <zoetrope-vulkan.h>

typedef enum {
  CONTEXT_TESTING = 1, /* with validation that ends the program at its first message */
  CONTEXT_PLAIN = 2,   /* Vulkan 1.0, with no host reset and no calibration */
} ContextFlags;

typedef struct {
  ZoeVulkanInfo info; /* its track is named "Queue" */
  VkPhysicalDeviceProperties properties;
  VkQueue queue;
} Context;

extern Context context;

/* False if there is no such device. */
gboolean context_open (ContextFlags flags);
void context_close (void);

/* Each has a pool of its own, so any thread may record it. */
VkCommandBuffer context_new_commands (void);
VkCommandBuffer context_begin (VkCommandBuffer commands);
void context_work (VkCommandBuffer commands);
void context_end (VkCommandBuffer commands);
void context_submit (VkCommandBuffer commands);
void context_wait (void);

#define assert_vk(call) g_assert_cmpint ((call), ==, VK_SUCCESS)
