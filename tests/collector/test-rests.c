/* Zones that are off cost nothing once none is open, and arguments still go astray nowhere. */
#include "expect.h"

/* Whether a zone that is off now does nothing but read the gate. */
static bool
zones_rest (void)
{
  zoe_flush ();
  return __atomic_load_n (&zoe_recording, __ATOMIC_RELAXED) == 0;
}

TEST_SCENARIO (rests)
{
  ZoeFiber *fiber = zoe_fiber_new ("Fiber");

  zoe_set_thread_name ("Main");
  bool is_inline = zoe_writer->limit > 0;
  for (int round = 0; round < 3; round++) {
    zoe_begin ("Thread");
    zoe_set_enabled (false);
    g_assert_false (zones_rest ());
    zoe_set_enabled (true);
    ZOE_ARGS (ZOE_INT ("round", round));
    zoe_end ("Thread");

    zoe_fiber_enter (fiber);
    zoe_begin ("Suspended");
    zoe_fiber_leave ();
    zoe_set_enabled (false);
    g_assert_false (zones_rest ());
    zoe_fiber_enter (fiber);
    zoe_end ("Suspended");
    zoe_fiber_leave ();
    g_assert_true (zones_rest ());
    zoe_set_enabled (false);
    zoe_frame ();
    g_assert_cmpint (zoe_recording, ==, 0);

    ZOE_ZONE ("Skipped");
    zoe_set_enabled (true);
    ZOE_ARGS (ZOE_INT ("skipped", 1));
    ZOE_ZONE ("After");
    ZOE_ARGS (ZOE_INT ("round", round));
    g_assert_cmpint (zoe_writer->limit > 0, ==, is_inline);
  }
  zoe_fiber_free (fiber);
}

static void
test_rests (gconstpointer clock)
{
  g_autoptr (ZoeCapture) capture = test_record ("rests", TEST_LIST (clock));

  assert_details (capture, "Main", "Thread", "round=2");
  assert_details (capture, "Main", "After", "round=2");
  g_assert_cmpuint (test_count_zones (capture, "After"), ==, 3);
  assert_no_notices (capture);
}

/* As a thread does that is held up between reading the gate and writing its begin. */
static ZoeZoneHandle
begin_in_rest (const char *name)
{
  zoe_set_enabled (false);
  g_assert_true (zones_rest ());
  zoe_put (zoe_name (name).tag);
  return zoe_name (name).tag | 1;
}

TEST_SCENARIO (held_up)
{
  zoe_set_thread_name ("Main");
  zoe_marker ("Start");
  for (int i = 0; i < 2; i++) {
    ZoeZoneHandle late = begin_in_rest (i == 0 ? "Number" : "Text");
    {
      ZOE_ZONE ("Skipped");
      zoe_set_enabled (true);
      if (i == 0)
        ZOE_ARGS (ZOE_INT ("skipped", 1));
      else
        ZOE_ARGS (ZOE_TEXT ("skipped", "1"));
    }
    ZOE_SCOPE_ARGS (late, ZOE_INT ("own", 1));
    zoe_site_end (late);
  }
}

static void
test_held_up (gconstpointer clock)
{
  g_autoptr (ZoeCapture) capture = test_record ("held_up", TEST_LIST (clock));

  assert_details (capture, "Main", "Number", "own=1");
  assert_details (capture, "Main", "Text", "own=1");
}

static gpointer
nest_until_stopped (gpointer stop)
{
  while (!g_atomic_int_get ((int *) stop)) {
    ZOE_ZONE ("Outer");
    for (int i = 0; i < 20; i++) {
      ZOE_ZONE ("Inner");
      g_thread_yield ();
      ZOE_ARGS (ZOE_INT ("inner", 1));
    }
  }
  return NULL;
}

TEST_SCENARIO (switched_from_outside)
{
  int stop = FALSE;
  GThread *thread = g_thread_new ("Worker", nest_until_stopped, &stop);

  zoe_set_thread_name ("Main");
  for (int i = 0; i < 100; i++) {
    zoe_set_enabled (false);
    for (int passes = i % 4; passes > 0; passes--)
      zoe_flush ();
    zoe_set_enabled (true);
    g_usleep (100);
  }
  g_atomic_int_set (&stop, TRUE);
  g_thread_join (thread);
  ZOE_ZONE ("Done");
}

static void
test_switched_from_outside (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("switched_from_outside", NULL);

  for (gsize i = 0; i < capture->n_tracks; i++) {
    g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[i]);

    for (guint j = 0; j < zones->len; j++)
      if (g_str_equal (test_zone (zones, j)->name, "Outer"))
        g_assert_cmpstr (test_zone (zones, j)->details, ==, "");
  }
  assert_no_notices (capture);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/rests/rounds", NULL, test_rests);
  g_test_add_data_func ("/rests/rounds-on-system-clock", "ZOETROPE_CLOCK=system", test_rests);
  g_test_add_data_func ("/rests/held-up", NULL, test_held_up);
  g_test_add_data_func ("/rests/held-up-on-system-clock", "ZOETROPE_CLOCK=system", test_held_up);
  g_test_add_func ("/rests/switched-from-outside", test_switched_from_outside);
  return g_test_run ();
}
