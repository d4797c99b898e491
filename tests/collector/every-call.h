/* Valid C11 and C++11. Returns how many times an argument with a side effect was evaluated. */
#pragma once

#include <zoetrope.h>

static int
every_call (void)
{
  ZOE_FUNCTION ();
  const char *only_for_zones = "Named";
  const int64_t now = zoe_now ();
  int evaluated = 0;

  if (now == 0) {
    zoe_listen ("0", only_for_zones);
    return zoe_output ("");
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
  return evaluated;
}
