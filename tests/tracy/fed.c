/* A program marked for Zoetrope, to be built with -DZOE_TRACY, as C and as C++. */
#include "gl-context.h"

#include <zoetrope-gl.h>

static void
scopes (void)
{
  ZOE_FUNCTION ();
  ZOE_ARGS (ZOE_TEXT ("s", "x"));
  ZOE_ZONE ("Zone");
  ZOE_ZONE_COLORED ("Colored", 7);
  ZOE_ZONE_IN ("Logic", "In");
  ZOE_ZONE_PRECISE ("Precise");
  ZOE_ZONE_NAMED (ZOE_NAME ("Four"));
  ZOE_WAIT (ZOE_IDLE, "Idle");
  ZOE_WAIT_FOR_FLOW ("Flow", 1);
  ZOE_ZONE_WITH ("With", ZOE_INT ("i", -1), ZOE_UINT ("u", 2), ZOE_DOUBLE ("d", 0.5), ZOE_BOOL ("b", true));
}

static void
calls (void)
{
  zoe_end (NULL);
  zoe_begin ("Outer");
  zoe_begin_named (ZOE_NAME ("Named"));
  zoe_end ("Stray");
  zoe_begin_in ("Logic", "In");
  zoe_end (NULL);
  zoe_end_named (ZOE_NAME ("Named"));
  zoe_begin ("Abandoned");
  zoe_end ("Outer");

  ZoeFiber *fiber = zoe_fiber_named ("Job");
  zoe_fiber_enter (fiber);
  zoe_begin ("Step");
  zoe_fiber_leave ();
  zoe_begin ("Worker");
  zoe_fiber_enter (fiber);
  ZOE_ARGS (ZOE_INT ("resumed", 1));
  zoe_end (NULL);
  zoe_fiber_enter (ZOE_NULL_);
  ZOE_ARGS (ZOE_INT ("own", 1));
  zoe_fiber_enter (fiber = zoe_fiber_new ("Brief"));
  zoe_fiber_free (fiber);
  zoe_end ("Worker");
}

static void
events (void)
{
  char name[] = "Heap", set[] = "Physics";

  zoe_marker ("Loaded");
  zoe_message (ZOE_LOG_INFO, "plain");
  zoe_message_format (ZOE_LOG_INFO, "%d", 12);
  zoe_counter_set ("Heap", 1);
  zoe_counter_add (name, 2);
  zoe_counter_add_named (ZOE_NAME ("Heap"), 4);
  zoe_frame ();
  zoe_frame_in ("Physics");
  zoe_frame_in (set);
  zoe_frame_begin ("Audio");
  zoe_frame_end ("Audio");
}

static void
gpu (void)
{
  ZoeGl *gl = zoe_gl_new ("Queue");

  {
    ZOE_GL_ZONE (gl, "Pass");
    zoe_gl_begin (gl, "Draw");
    zoe_gl_end (gl);
  }
  glFinish ();
  zoe_gl_collect (gl);
  zoe_gl_free (gl);
}

int
main (void)
{
  if (!open_gl_context ())
    return 1;
  zoe_set_thread_name ("Main");
  scopes ();
  calls ();
  events ();
  gpu ();
  return 0;
}
