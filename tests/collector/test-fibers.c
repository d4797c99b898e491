#include "expect.h"

#include <sys/wait.h>

#define DEEP 100

static gpointer
finish_job (gpointer fiber)
{
  ZOE_ZONE ("Schedule");

  zoe_fiber_enter (fiber);
  zoe_end ("Began while off");
  zoe_allocated (2);
  zoe_end ("Inner");
  zoe_end ("Job");
  zoe_end ("Schedule");
  zoe_fiber_leave ();
  return NULL;
}

TEST_SCENARIO (pieces)
{
  ZoeFiber *fiber = zoe_fiber_new ("Loader");

  zoe_fiber_enter (fiber);
  zoe_begin ("Job");
  zoe_set_thread_name ("Main");
  ZOE_TIME ("Whole", g_usleep (100));
  zoe_begin ("Inner");
  zoe_allocated (1);
  zoe_set_enabled (false);
  zoe_begin ("Began while off");
  zoe_fiber_leave ();
  zoe_set_enabled (true);
  zoe_begin ("Between");
  zoe_end (NULL);
  run_on_thread ("Worker", finish_job, fiber);
  zoe_fiber_free (fiber);
}

static gint64
length_of (TestZone zone)
{
  return zone.end - zone.start;
}

static void
test_pieces (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("pieces", NULL);
  gint64 job = length_of (find_zone (capture, "Main", "Job")),
         inner = length_of (find_zone (capture, "Main", "Inner"));
  gint64 whole = length_of (find_zone (capture, "Main", "Whole"));
  const char *last = find_zone (capture, "Worker", "Job").details;

  test_assert_outline (capture, "Main", "Job~(Whole Inner~) Between");
  test_assert_outline (capture, "Worker", "Schedule(Job(Inner))");
  assert_details (capture, "Main", "Inner", "fiber:Loader=1");
  assert_details (capture, "Worker", "Schedule", "");
  test_assert_contains (find_zone (capture, "Worker", "Inner").details, "allocations=2 allocated=3");
  g_assert_cmpint (number_in (last, "earlier"), ==, job);
  g_assert_cmpint (number_in (last, "earlier-self"), ==, job - inner - whole);
  g_assert_cmpuint (capture->totals.zones, ==, 5);
  test_assert_contains (capture->notices[0], "Schedule");
}

static gpointer
enter_and_exit (gpointer fiber)
{
  zoe_fiber_enter (fiber);
  zoe_begin ("Outlives its thread");
  return NULL;
}

static gpointer
intrude (gpointer fiber)
{
  zoe_fiber_enter (fiber);
  ZOE_TIME ("On the thread", zoe_flush ());
  zoe_fiber_leave ();
  zoe_fiber_free (fiber);
  return NULL;
}

TEST_SCENARIO (mistakes)
{
  ZoeFiber *fiber = zoe_fiber_new (NULL);

  zoe_set_thread_name ("Main");
  zoe_fiber_leave ();
  zoe_fiber_free (NULL);
  run_on_thread ("Exits", enter_and_exit, fiber);
  zoe_fiber_enter (fiber);
  run_on_thread ("Intruder", intrude, fiber);
  zoe_fiber_enter (zoe_fiber_named ("Named"));
  zoe_fiber_free (fiber);
  for (int i = 0; i < DEEP; i++)
    zoe_begin ("Deep");
  zoe_fiber_free (zoe_fiber_named ("Named"));
  zoe_fiber_enter (zoe_fiber_named ("Named"));
  for (int i = 0; i < DEEP; i++)
    zoe_end ("Deep");
}

static void
test_mistakes (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("mistakes", NULL);
  g_autofree char *notices = g_strjoinv ("\n", (char **) capture->notices);
  g_autofree char *outline = test_outline (capture, test_find_track (capture, "Main"));

  test_assert_outline (capture, "Exits", "Outlives its thread~");
  assert_details (capture, "Intruder", "On the thread", "");
  g_assert_true (g_str_has_prefix (outline, "Outlives its thread~ Outlives its thread! Deep~(Deep~("));
  g_assert_cmpuint (capture->totals.zones, ==, DEEP + 2);
  g_assert_cmpuint (capture->totals.unfinished_zones, ==, 1);
  test_assert_contains (notices, "running on another thread: 1.");
}

/* The child's service thread must not wait for runs that only the parent's saw. */
TEST_SCENARIO (forks)
{
  ZoeFiber *fiber = zoe_fiber_named ("Inherited");
  int status;

  zoe_fiber_enter (fiber);
  zoe_begin ("Parent's");
  zoe_counter_add ("Total", 5);
  zoe_fiber_leave ();
  zoe_flush ();

  pid_t child = fork ();
  zoe_fiber_enter (fiber);
  zoe_end ("Parent's");
  ZOE_TIME ("Both", zoe_counter_add ("Total", 1));
  if (child == 0)
    exit (0);
  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  g_assert_cmpint (status, ==, 0);
  test_scenario_tell (child);
}

static void
test_fork (void)
{
#ifdef __SANITIZE_THREAD__
  g_test_skip ("ThreadSanitizer cannot start threads after a fork");
#else
  g_autofree char *pattern = test_path ("%p.zoe");
  /* A child cannot safely free the tables of its parent's service thread. */
  g_autoptr (TestChild) parent =
      test_scenario_start_recording ("forks", pattern, TEST_LIST ("ASAN_OPTIONS=detect_leaks=0"));
  g_autofree char *name = g_strdup_printf ("%d.zoe", (int) test_child_read_number (parent)),
                  *path = test_path (name);

  test_child_succeed (parent);
  g_autoptr (ZoeCapture) capture = test_load (path);
  g_autofree char *text = test_describe (capture);
  g_assert_cmpuint (capture->totals.zones, ==, 1);
  test_assert_contains (text, "fiber:Inherited=1 delta:Total=1");
  test_assert_contains (text, "counter Total += 1 at");
  assert_no_notices (capture);
#endif
}

static gpointer
pass_fibers_on (gpointer queues)
{
  GAsyncQueue **from_and_to = queues;

  for (int i = 0; i < 200; i++) {
    ZoeFiber *fiber = g_async_queue_pop (from_and_to[0]);

    zoe_fiber_enter (fiber);
    zoe_end ("Lap");
    zoe_begin ("Lap");
    zoe_fiber_leave ();
    g_async_queue_push (from_and_to[1], fiber);
  }
  return NULL;
}

#define RING 80 /* more threads than there are packers */

TEST_SCENARIO (ring)
{
  GAsyncQueue *queues[RING + 1];
  GThread *threads[RING];
  ZoeFiber *fiber = zoe_fiber_new ("Runner");

  for (int i = 0; i < RING; i++)
    queues[i] = g_async_queue_new ();
  queues[RING] = queues[0];
  for (int i = 0; i < RING; i++)
    threads[i] = g_thread_new (NULL, pass_fibers_on, queues + i);
  zoe_fiber_enter (fiber);
  zoe_begin ("Lap");
  zoe_fiber_leave ();
  g_async_queue_push (queues[0], fiber);
  for (int i = 0; i < RING; i++)
    g_thread_join (threads[i]);
  zoe_fiber_enter (fiber);
  zoe_end ("Lap");
  zoe_fiber_free (fiber);
  for (int i = 0; i < RING; i++)
    g_async_queue_unref (queues[i]);
}

static void
test_ring (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("ring", NULL);

  g_assert_cmpuint (capture->totals.zones, ==, RING * 200 + 1);
  assert_no_notices (capture);
}

/* See switcher.c. Each job's earlier pieces must add up to what its last one says. */
static void
test_real_switches (gconstpointer program)
{
  g_autofree char *path = test_path ("switches.zoe"), *setting = g_strconcat ("ZOETROPE_OUTPUT=", path, NULL);
  g_autoptr (TestChild) child = test_run (TEST_LIST (program), TEST_LIST (setting));
  gint64 unclaimed[9] = { 0 };
  guint jobs = 0;

  test_child_succeed (child);
  g_autoptr (ZoeCapture) capture = test_load (path);
  assert_no_notices (capture);
  g_assert_cmpuint (capture->n_tracks, ==, 2);
  for (gsize i = 0; i < capture->n_tracks; i++) {
    g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[i]);

    for (const TestZone *zone = test_zone (zones, 0); zone < test_zone (zones, zones->len); zone++) {
      gint64 fiber = number_in (zone->details, "fiber:Fiber");

      g_assert_cmpstr (zone->name, ==,
                       ((const char *[]){ "Run", "Job", "Step", "Yield" })[MIN (zone->depth, 3)]);
      g_assert_cmpint (fiber > 0 && fiber <= 8, ==, zone->depth > 0);
      if (zone->depth == 1) {
        unclaimed[fiber] +=
            zone->flags & ZOE_ZONE_SUSPENDED ? length_of (*zone) : -number_in (zone->details, "earlier");
        jobs += !(zone->flags & ZOE_ZONE_SUSPENDED);
      }
    }
  }
  g_assert_cmpuint (jobs, ==, (guint64) 8 * 200);
  for (gsize i = 0; i < G_N_ELEMENTS (unclaimed); i++)
    g_assert_cmpint (unclaimed[i], ==, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/fibers/pieces", test_pieces);
  g_test_add_func ("/fibers/mistakes", test_mistakes);
  g_test_add_func ("/fibers/fork", test_fork);
  g_test_add_func ("/fibers/ring", test_ring);
  if (argc > 1)
    g_test_add_data_func ("/fibers/real-switches", argv[1], test_real_switches);
  return g_test_run ();
}
