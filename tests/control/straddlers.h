#pragma once

#include <zoetrope.h>

/* Each kind of thing begins before a checkpoint, and ends after it or never. */
static inline void
put_straddlers (void)
{
  zoe_set_thread_name ("Main");
  zoe_frame ();
  zoe_frame_in ("Ticks");
  zoe_begin ("Outer");
  zoe_begin ("Load");
  ZOE_ARGS (ZOE_INT ("before", 1));
  zoe_counter_set ("Count", 1);
  zoe_async_begin ("Fetch", 7);
  zoe_flow_begin ("Message", 8);
  zoe_fiber_enter (zoe_fiber_named ("First"));
  zoe_begin ("Job");
  zoe_fiber_leave ();
  zoe_flush ();
  zoe_fiber_enter (zoe_fiber_named ("First"));
  zoe_end ("Job");
  zoe_fiber_leave ();
  ZOE_ARGS (ZOE_INT ("after", 2));
  zoe_end ("Load");

  zoe_fiber_enter (zoe_fiber_named ("Second"));
  zoe_begin ("Parked");
  zoe_fiber_leave ();

  zoe_async_end ("Fetch", 7);
  zoe_flow_end (8);
  zoe_message (ZOE_LOG_INFO, "Nearly there");
  zoe_frame_in ("Ticks");
  zoe_frame ();
  zoe_set_info ("scene", "Cave");
  zoe_begin ("Inner");
}
