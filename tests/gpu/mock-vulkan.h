/* A Vulkan device in simulated time. It fails the test at any use of a query that the specification forbids.
 */
#pragma once

#include "fake-time.h"

#include <zoetrope-vulkan.h>

/* Set the first four before mock_vulkan_open(). */
typedef struct {
  gboolean has_no_host_reset;
  gboolean has_no_calibration;
  gboolean has_no_monotonic_domain;
  unsigned bits;  /* 0 means 64 */
  unsigned views; /* of the stamps that are recorded now; 0 means 1 */
  gboolean is_lost;

  guint reads; /* these three count what the library has asked for */
  guint queries_read;
  guint resets;
} MockVulkan;

extern MockVulkan mock;

#define MOCK_TICK 40 /* nanoseconds */

/* Starts the time too. The track is named "Queue". */
ZoeVulkan *mock_vulkan_open (void);

/* Checks that every object has been destroyed. */
void mock_vulkan_close (ZoeVulkan *vulkan);

/* One of 1024 command buffers, emptied. */
VkCommandBuffer mock_begin (guint number);
void mock_work (VkCommandBuffer commands, gint64 ns);

/* It starts after `wait`, whatever else is running. */
void mock_submit (VkCommandBuffer commands, gint64 wait);
