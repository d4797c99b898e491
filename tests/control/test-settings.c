/* Waiting for a viewer, the background threads' priority and CPUs, and the clock. */
#include "support.h"

#include <sched.h>
#include <sys/resource.h>

#define LOWEST_PRIORITY 19

TEST_SCENARIO (has_viewer)
{
  g_assert_true (zoe_has_viewer ());
  ZOE_ZONE ("Seen");
}

TEST_SCENARIO (waits_for_viewer)
{
  g_assert_true (zoe_wait_for_viewer (-1));
  scenario_has_viewer ();
}

static void
check_viewer_sees_all (const char *scenario, const char *setting)
{
  g_autoptr (TestChild) child = test_scenario_start (scenario, TEST_LIST ("ZOETROPE_LISTEN=0", setting));
  g_autofree char *address = test_child_await_address (child);
  g_autoptr (ZoeSession) session = zoe_session_new ();
  g_autoptr (GError) error = NULL;

  if (zoe_session_connect (session, address, NULL, &error))
    zoe_session_receive (session, NULL, &error);
  g_assert_no_error (error);
  test_child_succeed (child);

  g_autoptr (ZoeCapture) capture = test_session_capture (session);
  g_assert_cmpuint (test_count_zones (capture, "Seen"), ==, 1);
}

static void
test_viewer_comes (void)
{
  check_viewer_sees_all ("has_viewer", "ZOETROPE_WAIT=forever");
  check_viewer_sees_all ("waits_for_viewer", NULL);
}

TEST_SCENARIO (no_viewer)
{
  g_assert_false (zoe_wait_for_viewer (-1));
  g_assert_cmpint (zoe_listen ("0", NULL), >, 0);
  g_assert_false (zoe_wait_for_viewer (0.01));
  g_assert_false (zoe_has_viewer ());
}

static void
check_message (const char *scenario, const char *setting, const char *message)
{
  g_autoptr (TestChild) child = test_scenario_start (scenario, TEST_LIST (setting));

  test_child_succeed (child);
  test_assert_contains (child->err, message);
}

static void
test_no_viewer (void)
{
  check_message ("no_viewer", "ZOETROPE_WAIT=forever", "going on without a viewer");
}

static int
last_allowed_cpu (void)
{
  cpu_set_t cpus;
  int cpu = CPU_SETSIZE - 1;

  sched_getaffinity (0, sizeof cpus, &cpus);
  while (!CPU_ISSET (cpu, &cpus))
    cpu--;
  return cpu;
}

TEST_SCENARIO (starts_scheduled)
{
  g_autoptr (GDir) threads = g_dir_open ("/proc/self/task", 0, NULL);
  guint count = 0;

  for (const char *name; (name = g_dir_read_name (threads)) != NULL;) {
    g_autofree char *path = g_build_filename ("/proc/self/task", name, "comm", NULL), *title = NULL;
    pid_t thread = (pid_t) g_ascii_strtoll (name, NULL, 10);
    cpu_set_t cpus;

    if (!g_file_get_contents (path, &title, NULL, NULL) || !g_str_has_prefix (title, "zoetrope"))
      continue;
    sched_getaffinity (thread, sizeof cpus, &cpus);
    g_assert_cmpint (CPU_COUNT (&cpus), ==, 1);
    g_assert_true (CPU_ISSET (last_allowed_cpu (), &cpus));
    g_assert_cmpint (getpriority (PRIO_PROCESS, (id_t) thread), ==, LOWEST_PRIORITY);
    count++;
  }
  g_assert_cmpuint (count, ==, 2);
}

TEST_SCENARIO (schedules_later)
{
  int cpu = last_allowed_cpu ();
  g_autofree char *list = g_strdup_printf ("%d,%d-%d", cpu, cpu, cpu);
  int own_priority = getpriority (PRIO_PROCESS, 0);

  g_assert_true (zoe_set_background_cpus (list));
  g_assert_true (zoe_set_background_priority (LOWEST_PRIORITY));
  g_assert_cmpint (getpriority (PRIO_PROCESS, 0), ==, own_priority);
  scenario_starts_scheduled ();
}

static void
test_scheduling (void)
{
  g_autofree char *cpus = g_strdup_printf ("ZOETROPE_CPUS=%d", last_allowed_cpu ());

  g_free (test_record_file ("starts_scheduled", TEST_LIST (cpus, "ZOETROPE_PRIORITY=19")));
  g_free (test_record_file ("schedules_later", NULL));
}

TEST_SCENARIO (bad_settings)
{
  static const char *const lists[] = { NULL,  "",   "x",   "1,",   "-1",
                                       "2-1", "0-", "0 1", "1024", "99999999999999999999" };

  errno = EDOM;
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    g_assert_false (zoe_set_background_cpus (lists[i]));
  g_assert_false (zoe_set_background_priority (20));
  g_assert_false (zoe_set_clock ("sundial"));
  g_assert_true (zoe_output ("/dev/null"));
  g_assert_false (zoe_set_clock ("system"));
  g_assert_cmpint (errno, ==, EDOM);
}

static void
test_bad_settings (void)
{
  check_message ("bad_settings", "ZOETROPE_PRIORITY=low", "ZOETROPE_PRIORITY is ignored");
  check_message ("bad_settings", "ZOETROPE_WAIT=-3", "ZOETROPE_WAIT is ignored");
  check_message ("bad_settings", "ZOETROPE_CLOCK=atomic", "cannot use the clock \"atomic\"");
  check_message ("bad_settings", "ZOETROPE_CPUS=1023", "CPUs: Invalid argument");
}

/* With the system's clock, a writer never has room on the inline path. */
TEST_SCENARIO (system_clock)
{
  g_assert_true (zoe_set_clock ("system"));
  g_assert_true (zoe_output ("/dev/null"));
  ZOE_ZONE ("Zone");
  g_assert_cmpuint (zoe_writer->cursor, >, 0);
  g_assert_cmpuint (zoe_writer->limit, ==, 0);
}

static void
test_clock (void)
{
  g_autoptr (TestChild) child = test_scenario_start ("system_clock", TEST_LIST ("ZOETROPE_CLOCK=counter"));
  test_child_succeed (child);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/settings/viewer-comes", test_viewer_comes);
  g_test_add_func ("/settings/no-viewer", test_no_viewer);
  g_test_add_func ("/settings/scheduling", test_scheduling);
  g_test_add_func ("/settings/bad", test_bad_settings);
  g_test_add_func ("/settings/clock", test_clock);
  return g_test_run ();
}
