/* However a process ends or splits, its status and its finished zones are kept. */
#include "emulation.h"
#include "sanitizers.h"
#include "scenarios.h"

#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>

static void
assert_outline (const char *path, const char *expected)
{
  g_autoptr (ZoeCapture) capture = test_load (path);

  g_assert_true (capture->complete);
  assert_first_track (capture, expected);
}

TEST_SCENARIO (zones_open)
{
  ZOE_ZONE ("Outer");
  put_zones ("Done", 1);
  zoe_begin ("Inner");
  exit (7);
}

static void
test_zones_open (void)
{
  g_autofree char *path = test_path ("open.zoe");
  g_autoptr (TestChild) child = test_scenario_start_recording ("zones_open", path, NULL);

  g_assert_cmpint (test_child_wait (child), ==, 7);
  assert_outline (path, "Outer!(Done Inner!)");
}

static void *
record_for_ever (void *started)
{
  put_zones ("Endless", 1000);
  pthread_barrier_wait (started);
  for (;;)
    put_zones ("Endless", 1000);
  return NULL;
}

TEST_SCENARIO (threads_running)
{
  static pthread_barrier_t started;

  pthread_barrier_init (&started, NULL, 4);
  for (int i = 0; i < 3; i++) {
    pthread_t thread;
    pthread_create (&thread, NULL, record_for_ever, &started);
    pthread_detach (thread);
  }
  pthread_barrier_wait (&started);
}

static void
test_threads_running (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("threads_running", NULL);

  g_assert_true (capture->complete);
  g_assert_cmpuint (capture->n_tracks, ==, 3);
  for (int i = 0; i < 3; i++)
    g_assert_cmpuint (capture->tracks[i]->zones, >=, 1000);
}

TEST_SCENARIO (last_thread)
{
  put_zones ("Done", 1);
  printf ("still in the buffer");
  pthread_exit (NULL);
}

static void
test_last_thread (void)
{
  if (skip_if_sanitized ())
    return;
  if (is_emulated ()) {
    g_test_skip ("the emulator's thread looks like one of the program's, which is then never over");
    return;
  }

  g_autofree char *path = test_path ("last.zoe");
  g_autoptr (TestChild) child = test_scenario_start_recording ("last_thread", path, NULL);

  test_child_succeed (child);
  g_assert_cmpstr (child->out, ==, "still in the buffer");
  assert_outline (path, "Done");
}

static void
shut_down (void)
{
  ZOE_ZONE ("Shut down");
}

static void
exit_on_signal (int number)
{
  exit (0); /* NOLINT(bugprone-signal-handler,cert-sig30-c): programs do this, so it is what is tested */
}

/* The thread spends its time in the collector's locks and waits, so that is where the signal finds it. */
TEST_SCENARIO (exits_in_handler)
{
  g_assert_cmpint (atexit (shut_down), ==, 0);
  (void) signal (SIGALRM, exit_on_signal);
  put_zones ("First", 1);
  ualarm (2000, 0);
  for (int i = 0;; i++) {
    char name[16];

    g_snprintf (name, sizeof name, "%d", i);
    zoe_marker (name);
    if (i % 100 == 0)
      zoe_flush ();
  }
}

static void
test_exit_in_handler (void)
{
  if (skip_if_sanitized ())
    return;

  for (int i = 0; i < 40; i++) {
    g_autofree char *path = test_record_file ("exits_in_handler", NULL);
    assert_outline (path, "First Shut down");
  }
}

TEST_SCENARIO (helper)
{
  put_zones ("Helper", 1);
  test_scenario_tell (getpid ());
}

TEST_SCENARIO (execs)
{
  const char *const *argv = TEST_LIST (test_program (), "--scenario", "helper");
  int status = -1;

  put_zones ("Before", 1);
  g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL, NULL, &status, NULL);
  g_assert_cmpint (status, ==, 0);
  put_zones ("After", 1);
}

TEST_SCENARIO (execs_after_exit)
{
  int parent_lives[2];
  char byte;

  put_zones ("Parent", 1);
  g_assert_no_errno (pipe (parent_lives));
  if (fork () != 0)
    return;

  close (parent_lives[1]);
  g_assert_cmpint (read (parent_lives[0], &byte, 1), ==, 0);
  execl (test_program (), test_program (), "--scenario", "helper", NULL);
}

static void
check_family (const char *scenario, const char *expected)
{
  g_autofree char *path = test_path ("family.zoe");
  g_autoptr (TestChild) child = test_scenario_start_recording (scenario, path, NULL);
  g_autofree char *name = g_strdup_printf ("family.%d.zoe", (int) test_child_read_number (child));
  g_autofree char *helper_path = test_path (name);

  test_child_succeed (child);
  test_assert_contains (child->err, helper_path);
  assert_outline (path, expected);
  assert_outline (helper_path, "Helper");
}

static void
test_exec (void)
{
  check_family ("execs", "Before After");
}

static void
test_exec_after_exit (void)
{
  check_family ("execs_after_exit", "Parent");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/exit/zones-open", test_zones_open);
  g_test_add_func ("/exit/threads-running", test_threads_running);
  g_test_add_func ("/exit/last-thread", test_last_thread);
  g_test_add_func ("/exit/in-signal-handler", test_exit_in_handler);
  g_test_add_func ("/exit/exec", test_exec);
  g_test_add_func ("/exit/exec-after-exit", test_exec_after_exit);
  return g_test_run ();
}
