/* Waits, locks, and what a frame says of its thread. */
#include "expect.h"

#include "collector/queue.h"

#include <sys/mman.h>

#define PAGES 64
#define BURNT_NS 2000000

TEST_SCENARIO (waits)
{
  zoe_set_thread_name ("Main");
  zoe_frame ();
  for (int i = 0; i < 20; i++) {
    ZOE_WAIT (ZOE_FOR_DISPLAY, "Vsync");
  }
  {
    ZOE_WAIT_FOR_FLOW ("Result", 12);
  }
  zoe_begin_wait (ZOE_FOR_GPU, "Fence");
  zoe_end ("Fence");
  {
    ZOE_WAIT (ZOE_IDLE, "Sleep");
    g_usleep (100);
  }
  zoe_frame ();
}

static ZoeWaits
waits_of (const ZoeCapture *capture, const char *track, const char *name)
{
  return capture->sites[find_zone (capture, track, name).site].waits;
}

static void
test_waits (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("waits", NULL);
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);
  gint64 busy = capture->frames[0].end - capture->frames[0].start;

  g_assert_cmpuint (zones->len, ==, 23);
  for (guint i = 0; i < zones->len; i++)
    busy -= test_zone (zones, i)->end - test_zone (zones, i)->start;
  g_assert_cmpint (zoe_capture_get_busy_time (capture, 0), ==, busy);
  g_assert_cmpint (waits_of (capture, "Main", "Vsync"), ==, ZOE_WAITS_FOR_DISPLAY);
  g_assert_cmpint (waits_of (capture, "Main", "Result"), ==, ZOE_WAITS_FOR_FLOW);
  g_assert_cmpint (waits_of (capture, "Main", "Fence"), ==, ZOE_WAITS_FOR_GPU);
  g_assert_cmpint (waits_of (capture, "Main", "Sleep"), ==, ZOE_WAITS_IDLE);
  assert_details (capture, "Main", "Result", "id=12");
}

static GMutex mutex;
static ZoeLock state = ZOE_LOCK_INIT ("Queue");
static gint is_blocking;

static void
take_lock (void)
{
  ZOE_LOCK (&state, g_mutex_trylock (&mutex), (g_atomic_int_set (&is_blocking, TRUE), g_mutex_lock (&mutex)));
}

static void
release_lock (void)
{
  zoe_lock_released (&state);
  g_mutex_unlock (&mutex);
}

static gpointer
use_lock (gpointer unused)
{
  take_lock ();
  release_lock ();
  return NULL;
}

static gpointer
give_up (gpointer unused)
{
  zoe_lock_waiting (&state);
  zoe_lock_gave_up (&state);
  return NULL;
}

TEST_SCENARIO (locks)
{
  zoe_set_thread_name ("Main");
  take_lock ();
  run_on_thread ("Impatient", give_up, NULL);

  GThread *waiter = g_thread_new ("Waiter", use_lock, NULL);
  while (!g_atomic_int_get (&is_blocking))
    g_usleep (100);
  release_lock ();
  g_thread_join (waiter);

  /* This holder comes after the wait has begun, and records nothing else. */
  zoe_lock_waiting (&state);
  run_on_thread ("Quiet", use_lock, NULL);
  zoe_lock_acquired (&state);
}

static void
test_locks (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("locks", NULL);

  test_assert_outline (capture, "Main", "Queue");
  test_assert_outline (capture, "Quiet", "");
  assert_details (capture, "Impatient", "Queue", "holder=Main");
  assert_details (capture, "Waiter", "Queue", "holder=Main");
  assert_details (capture, "Main", "Queue", "holder=Quiet");
  g_assert_cmpint (waits_of (capture, "Waiter", "Queue"), ==, ZOE_WAITS_FOR_LOCK);
  assert_no_notices (capture);
}

static gint64
cpu_time (void)
{
  struct timespec time;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec * 1000000000 + time.tv_nsec;
}

TEST_SCENARIO (usage)
{
  gsize page = (gsize) getpagesize ();
  char *pages = mmap (NULL, PAGES * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

  zoe_frame ();
  for (gsize i = 0; i < PAGES; i++)
    pages[i * page] = 1;
  for (gint64 start = cpu_time (); cpu_time () - start < BURNT_NS;)
    continue;
  zoe_frame ();
  zoe_frame_at (zoe_now ());
  zoe_frame ();
  zoe_marker ("Has a track");
}

static void
test_usage (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("usage", NULL);

  g_assert_cmpuint (capture->frames[0].thread, ==, capture->tracks[0]->key);
  g_assert_cmpint (capture->frames[0].cpu_time, >=, BURNT_NS);
  g_assert_cmpint (capture->frames[1].cpu_time, ==, 0);
  g_assert_cmpint (capture->frames[2].cpu_time, ==, 0);
  if (capture->frames[0].page_faults == 0)
    g_test_skip ("this system does not count page faults");
  else
    g_assert_cmpuint (capture->frames[0].page_faults, >=, PAGES);
}

TEST_SCENARIO (issued)
{
  ZoeQueue *queue = zoe_queue_open ("GPU");

  zoe_set_thread_name ("Render");
  zoe_frame_at (100);
  zoe_frame_at (200);
  g_assert_cmpint (zoe_queue_frame_time (0), ==, 150);
  g_assert_cmpint (zoe_queue_frame_time (1), >, 200);
  g_assert_cmpint (zoe_queue_frame_time (2), ==, 0);
  zoe_queue_put_zone_slowly (queue, (ZoeQueueZone){ 1 << ZOE_TAG_BITS | ZOE_TAG_GPU_ZONE,
                                                    zoe_queue_site ("Inner"), 0, 100, 124, 120, 125 });
  zoe_queue_put_zone (
      queue, zoe_queue_get_writer (queue),
      (ZoeQueueZone){ ZOE_TAG_GPU_ZONE, zoe_queue_site ("Outer"), zoe_queue_source (), 100, 100, 110, 160 });
}

static void
test_issued (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("issued", NULL);

  test_assert_outline (capture, "GPU", "Outer(Inner)");
  assert_details (capture, "GPU", "Inner", "queued=-4");
  assert_details (capture, "GPU", "Outer", "source=Render");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/waits/kinds", test_waits);
  g_test_add_func ("/waits/locks", test_locks);
  g_test_add_func ("/waits/frame-usage", test_usage);
  g_test_add_func ("/waits/gpu-source", test_issued);
  return g_test_run ();
}
