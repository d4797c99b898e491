/* Valid C11 and C++11. Returns how many times an argument with a side effect was evaluated. */
#pragma once

#include <zoetrope.h>

static void
every_other_call (const char *text, ZoeName name)
{
  static ZoeSite site = ZOE_SITE_INIT ("Name", "function", "file", 1, "Category", 0);
  static ZoeLock lock = ZOE_LOCK_INIT ("Lock");
  ZoeGraphLog *graph = zoe_graph_new (text), *invoked = zoe_graph_new_invoked (graph, 1, text, text);
  ZoeFiber *fiber = zoe_fiber_new (text);
  size_t length;

  ZOE_ZONE_IN ("Category", "Name");
  ZOE_FUNCTION_IN ("Category");
  ZOE_ZONE_COLORED ("Name", 0x102030);
  ZOE_ZONE_PRECISE ("Name");
  ZOE_ZONE_WITH ("Name", ZOE_BOOL ("b", true), ZOE_INT ("i", -1));
  ZOE_SCOPE (scope, "Category", "Name", 0);
  ZOE_SCOPE_ARGS (scope, ZOE_UINT ("u", 1), ZOE_DOUBLE ("d", 0.5));
  ZOE_ARGS (ZOE_TEXT ("t", zoe_name_get_text (name, &length)));
  zoe_argument_text_sized (zoe_begin_in (text, text), ZOE_NAME ("key"), text, 1);
  zoe_argument_int (zoe_innermost (), name, 1);
  zoe_set_category_enabled (text, zoe_get_category_enabled (text));
  zoe_site_end (zoe_site_begin (&site));
  zoe_site_begin_once (&site);
  zoe_site_skip ();
  zoe_allocated (1);
  zoe_freed (1);
  zoe_set_thread_group (text);
  zoe_set_info (text, text);
  zoe_set_label (text);

  zoe_message (ZOE_LOG_INFO, text);
  zoe_message_sized (ZOE_LOG_INFO, text, 1);
  zoe_message_format (ZOE_LOG_INFO, "%s", text);
  zoe_marker_named (name);
  zoe_counter_set_named (name, 1);
  zoe_counter_add_named (name, 1);
  zoe_counter_set_unit (text, text);
  zoe_frame_in (text);
  zoe_frame_begin (text);
  zoe_frame_end (text);
  zoe_async_begin (text, 1);
  zoe_async_end (text, 1);
  zoe_flow_begin (text, 1);
  zoe_flow_step (1);
  zoe_flow_end (1);

  ZOE_WAIT (ZOE_IDLE, "Name");
  ZOE_WAIT_FOR_FLOW ("Name", 1);
  zoe_begin_wait (ZOE_FOR_GPU, text);
  ZOE_LOCK (&lock, zoe_now () > 0, zoe_now ());
  zoe_lock_gave_up (&lock);
  zoe_lock_released (&lock);
  zoe_fiber_enter (zoe_fiber_named (text));
  zoe_fiber_leave ();
  zoe_fiber_free (fiber);

  ZOE_GRAPH_SPAN (graph, zoe_graph_get_id (graph), text, ZOE_PHASE_EVALUATE);
  zoe_graph_begin (graph, 1, text, text);
  zoe_graph_computed (graph, 1, text);
  zoe_graph_count (graph, 1, text, ZOE_ELEMENTS_COPIED, 1);
  zoe_graph_speculated (graph, 1, text, 1);
  zoe_graph_free (invoked);
}

static int
every_call (void)
{
  ZOE_FUNCTION ();
  const char *only_for_zones = "Named";
  const int64_t now = zoe_now ();
  /* NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): with ZOE_DISABLE, that is the point */
  const ZoeName handle = zoe_name (only_for_zones);
  int evaluated = 0;

  if (now == 0) {
    every_other_call (only_for_zones, handle);
    zoe_listen ("0", only_for_zones);
    zoe_wait_for_viewer (1);
    zoe_set_background_priority (1);
    zoe_set_background_cpus ("0");
    zoe_set_clock ("system");
    zoe_set_enabled (zoe_get_enabled () || zoe_is_recording ());
    zoe_set_cpu_enabled (zoe_get_cpu_enabled () || zoe_has_viewer ());
    zoe_set_gpu_enabled (zoe_get_gpu_enabled ());
    ZOE_ZONE_NAMED (handle);
    zoe_begin_named (handle);
    zoe_end_named (handle);
    zoe_begin_timed (zoe_get_thread_name ());
    zoe_zone_at ("Afterwards", zoe_marker_timed ("Marker"), zoe_end_timed (0));
    return zoe_output ("") + zoe_flight ("") + zoe_save_hitches ("", 1, 1) + (int) zoe_get_frame_index () +
           (int) zoe_get_thread_index ();
  }

  zoe_set_thread_name ("Main");
  zoe_frame ();
  zoe_begin (only_for_zones);
  zoe_end (only_for_zones);
  zoe_begin_at ("Given", zoe_now ());
  zoe_end_at ("Given", zoe_now ());
  zoe_marker ("Marker");
  zoe_marker_at ("Marker", now);
  zoe_counter_set ("Counter", ++evaluated);
  zoe_counter_add ("Counter", 0.5);
  zoe_frame_at (zoe_now ());
  zoe_flush ();

  ZOE_ZONE ("First");
  ZOE_ZONE ("Second");
  return ZOE_TIME ("Expression", evaluated);
}
