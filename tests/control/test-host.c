/* What the collector must leave as the program has it. The scenarios make the assertions. */
#include "emulation.h"
#include "sanitizers.h"
#include "scenarios.h"

#include <pthread.h>
#include <signal.h>
#include <sys/signalfd.h>

/* The entries of a folder in /proc, as numbers. */
static GArray *
list_numbers (const char *folder)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (int));

  for (const char *name; (name = g_dir_read_name (entries)) != NULL;) {
    int number = (int) g_ascii_strtoll (name, NULL, 10);
    g_array_append_val (numbers, number);
  }
  return numbers;
}

static void
call_everything (void)
{
  errno = EDOM;
  zoe_set_thread_name ("Name");
  for (int i = 0; i < 50000; i++) {
    ZOE_ZONE ("Zone");
    zoe_begin_at ("Given", zoe_now ());
    zoe_end_at ("Given", zoe_now ());
    zoe_marker ("Marker");
    zoe_counter_add ("Counter", 1);
    zoe_frame ();
  }
  ZOE_ZONE_NAMED (zoe_name (zoe_get_thread_name ()));
  zoe_flush ();
  g_assert_cmpint (errno, ==, EDOM);
}

TEST_SCENARIO (off)
{
  call_everything ();

  g_autoptr (GArray) threads = list_numbers ("/proc/self/task");
  g_autoptr (GArray) descriptors = list_numbers ("/proc/self/fd");
  g_autofree char *notices = g_build_filename (g_get_user_runtime_dir (), "zoetrope", NULL);
  g_assert_cmpuint (threads->len, ==, 1 + EMULATOR_THREADS);
  g_assert_cmpuint (descriptors->len, ==, 4); /* the standard three, and the listing's own */
  g_assert_false (g_file_test (notices, G_FILE_TEST_EXISTS));
}

TEST_SCENARIO (keeps_errno)
{
  call_everything ();
  g_assert_false (zoe_output ("/dev/null/capture.zoe"));
  g_assert_cmpint (zoe_listen ("nonsense", NULL), ==, 0);
  g_assert_cmpint (zoe_listen ("0", "no spaces allowed"), ==, 0);
  g_assert_true (zoe_output ("/dev/null"));
  g_assert_cmpint (errno, ==, EDOM);
  call_everything ();
}

TEST_SCENARIO (signals)
{
  sigset_t wanted, mask;

  g_assert_true (zoe_output ("/dev/null"));
  pthread_sigmask (SIG_SETMASK, NULL, &mask);
  g_assert_false (sigismember (&mask, SIGUSR1));
  for (int number = 1; number < 32; number++) {
    struct sigaction action = { 0 };
    sigaction (number, NULL, &action);
    g_assert_true (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN);
  }

  /* It would kill the process if any other thread took it. */
  sigemptyset (&wanted);
  sigaddset (&wanted, SIGUSR1);
  pthread_sigmask (SIG_BLOCK, &wanted, NULL);
  kill (getpid (), SIGUSR1);
  zoe_flush ();

  struct signalfd_siginfo taken = { 0 };
  g_assert_cmpint (read (signalfd (-1, &wanted, SFD_NONBLOCK), &taken, sizeof taken), ==, sizeof taken);
  g_assert_cmpuint (taken.ssi_signo, ==, SIGUSR1);
}

TEST_SCENARIO (unread_stderr)
{
  int ends[2];

  g_assert_no_errno (pipe (ends));
  close (ends[0]);
  dup2 (ends[1], STDERR_FILENO);
  g_assert_cmpint (zoe_listen ("nonsense", NULL), ==, 0);
  g_assert_false (zoe_output ("/dev/null/capture.zoe"));
}

TEST_SCENARIO (pinned_creator)
{
  cpu_set_t all, one, found;

  sched_getaffinity (0, sizeof all, &all);
  CPU_ZERO (&one);
  CPU_SET (sched_getcpu (), &one);
  g_assert_no_errno (sched_setaffinity (0, sizeof one, &one));
  sched_setscheduler (0, SCHED_FIFO, &(struct sched_param){ 1 }); /* refused to most users */
  g_assert_true (zoe_output ("/dev/null"));

  g_autoptr (GArray) threads = list_numbers ("/proc/self/task");
  g_assert_cmpuint (threads->len, >, 1 + EMULATOR_THREADS);
  for (guint i = 0; i < threads->len; i++) {
    pid_t thread = g_array_index (threads, int, i);

    sched_getaffinity (thread, sizeof found, &found);
    g_assert_true (CPU_EQUAL (&found, thread == getpid () ? &one : &all));
    g_assert_true (thread == getpid () || sched_getscheduler (thread) != SCHED_FIFO);
  }
}

static void *
start_when_cancelled (void *unused)
{
  pthread_cancel (pthread_self ());
  zoe_output ("/dev/null");
  zoe_flush ();
  pthread_testcancel ();
  return NULL;
}

TEST_SCENARIO (cancelled_thread)
{
  pthread_t thread;
  void *result = NULL;

  pthread_create (&thread, NULL, start_when_cancelled, NULL);
  pthread_join (thread, &result);
  g_assert_true (result == PTHREAD_CANCELED);
  g_assert_cmpint (zoe_listen ("0", NULL), >, 0);
}

static void
test_unsanitized_scenario (gconstpointer name)
{
  if (!skip_if_sanitized ())
    test_scenario (name);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/host/nothing-opened-when-off", "off", test_unsanitized_scenario);
  g_test_add_data_func ("/host/errno", "keeps_errno", test_scenario);
  g_test_add_data_func ("/host/signals", "signals", test_unsanitized_scenario);
  g_test_add_data_func ("/host/unread-stderr", "unread_stderr", test_scenario);
  g_test_add_data_func ("/host/pinned-creator", "pinned_creator", test_unsanitized_scenario);
  g_test_add_data_func ("/host/cancelled-thread", "cancelled_thread", test_scenario);
  return g_test_run ();
}
