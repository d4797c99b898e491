/* Arguments go to their own zone or nowhere, however the zones around them are switched. */
#include "expect.h"

static GRand *dice;
static bool is_on;

static void add_zone (int depth);

/* Gives two arguments, which say whether their zone records. */
static void
fill (int depth, bool records)
{
  for (int left = 2; left > 0;) {
    int action = g_rand_int_range (dice, 0, 8);

    if (action < 2) {
      zoe_set_enabled (is_on = true);
      if (action == 0)
        ZOE_ARGS (ZOE_BOOL ("own", records));
      else
        ZOE_ARGS (ZOE_TEXT ("own", records ? "true" : "false"));
      left--;
    } else if (action == 2) {
      zoe_set_enabled (is_on = !is_on);
      if (g_rand_int_range (dice, 0, 16) == 0)
        zoe_flush ();
    } else if (action == 3) {
      zoe_marker ("Marker");
    } else if (depth < 4) {
      add_zone (depth + 1);
    }
  }
}

#define FILLED(begin, records, end)                                                                          \
  {                                                                                                          \
    begin;                                                                                                   \
    fill (depth, records);                                                                                   \
    end;                                                                                                     \
    break;                                                                                                   \
  }

static void
add_zone (int depth)
{
  static ZoeLock lock = ZOE_LOCK_INIT ("Zone");
  static const ZoeSite passing = ZOE_SITE_INIT ("Zone", NULL, NULL, 0, "Off", 0);
  ZoeFiber *fiber;

  switch (g_rand_int_range (dice, 0, depth == 0 ? 12 : 11)) {
  case 0:
    FILLED (ZOE_ZONE ("Zone"), is_on, )
  case 1:
    FILLED (ZOE_ZONE_IN ("On", "Zone"), is_on, )
  case 2:
    FILLED (ZOE_ZONE_IN ("Off", "Zone"), false, )
  case 3:
    FILLED (ZOE_ZONE_NAMED (ZOE_NAME ("Zone")), is_on, )
  case 4:
    FILLED (ZOE_ZONE_PRECISE ("Zone"), is_on, )
  case 5:
    FILLED (ZOE_WAIT (ZOE_IDLE, "Zone"), is_on, )
  case 6:
    FILLED (zoe_begin ("Zone"), is_on, zoe_end (NULL))
  case 7:
    FILLED (zoe_begin_in ("Off", "Zone"), false, zoe_end ("Zone"))
  case 8:
    FILLED (ZoeZoneHandle zone = zoe_site_begin_once (&passing), false, zoe_site_end (zone))
  case 9:
    FILLED (ZOE_GRAPH_SPAN (NULL, 1, "Zone", ZOE_PHASE_EVALUATE), false, )
  case 10:
    FILLED (zoe_lock_waiting (&lock), is_on, zoe_lock_gave_up (&lock))
  default:
    zoe_fiber_enter (fiber = zoe_fiber_new ("Fiber"));
    add_zone (depth + 1);
    zoe_fiber_free (fiber);
  }
}

TEST_SCENARIO (random_zones)
{
  dice = g_rand_new_with_seed (5);
  is_on = true;
  zoe_set_category_enabled ("Off", false);
  for (int i = 0; i < 60; i++)
    add_zone (0);
  g_rand_free (dice);
}

static void
test_random_zones (gconstpointer clock)
{
  g_autoptr (ZoeCapture) capture = test_record ("random_zones", TEST_LIST (clock));
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);

  g_assert_cmpuint (zones->len, >, 1000);
  for (guint i = 0; i < zones->len; i++) {
    g_auto (GStrv) around = g_strsplit (test_zone (zones, i)->details, "true", -1);

    g_assert_null (strstr (test_zone (zones, i)->details, "false"));
    g_assert_cmpuint (g_strv_length (around), ==, 3);
  }
  assert_no_notices (capture);
}

static gpointer
resume (gpointer fiber)
{
  zoe_fiber_enter (fiber);
  ZOE_ARGS (ZOE_INT ("hidden", 1));
  zoe_end ("Hidden");
  ZOE_ARGS (ZOE_INT ("own", 1));
  zoe_end ("Task");
  zoe_fiber_free (fiber);
  return NULL;
}

TEST_SCENARIO (moved_fiber)
{
  ZoeFiber *fiber = zoe_fiber_new ("Fiber");
  int evaluated = 0;

  zoe_set_thread_name ("Main");
  zoe_set_category_enabled ("Off", false);
  ZOE_ZONE ("Worker");
  zoe_fiber_enter (fiber);
  zoe_begin ("Task");
  zoe_begin_in ("Off", "Hidden");
  ZOE_ARGS (ZOE_INT ("hidden", ++evaluated));
  zoe_fiber_leave ();
  ZOE_ARGS (ZOE_INT ("own", 2));
  run_on_thread ("Other", resume, fiber);
  g_assert_cmpint (evaluated, ==, 0);
}

static void
test_moved_fiber (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("moved_fiber", NULL);
  TestZone task = find_zone (capture, "Other", "Task");

  assert_details (capture, "Main", "Worker", "own=2");
  g_assert_cmpint (number_in (task.details, "own"), ==, 1);
  g_assert_null (strstr (task.details, "hidden"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/hidden/random", NULL, test_random_zones);
  g_test_add_data_func ("/hidden/random-on-system-clock", "ZOETROPE_CLOCK=system", test_random_zones);
  g_test_add_func ("/hidden/moved-fiber", test_moved_fiber);
  return g_test_run ();
}
