/* Valid C11 and C++11. Returns how many times an argument with a side effect was evaluated. */
#pragma once

#include <zoetrope.h>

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
    return zoe_output ("") + (int) zoe_get_frame_index () + (int) zoe_get_thread_index ();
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
