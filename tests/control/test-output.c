#include "support.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#define FLOOD 2000000 /* more than the buffers and a pipe hold */

TEST_SCENARIO (one_zone)
{
  ZOE_ZONE ("Zone");
}

TEST_SCENARIO (flood)
{
  test_scenario_tell (0);
  for (int i = 0; i < FLOOD; i++) {
    ZOE_ZONE ("Zone");
  }
}

/* Whether the main thread sleeps, several times running, which in a flood means that it is stalled. */
static void
await_stall (GPid pid)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/status", pid);

  for (int in_a_row = 0; in_a_row < 20; g_usleep (5000)) {
    g_autoptr (GBytes) status = test_read_file (path);
    in_a_row = strstr (g_bytes_get_data (status, NULL), "State:\tS") != NULL ? in_a_row + 1 : 0;
  }
}

static TestChild *
start_flood_into_pipe (const char *path, int *reader)
{
  g_assert_no_errno (mkfifo (path, 0600));

  TestChild *child = test_scenario_start_recording ("flood", path, NULL);
  *reader = open (path, O_RDONLY | O_CLOEXEC);
  test_child_read_number (child);
  await_stall (child->pid);
  return child;
}

static void
test_slow_reader (void)
{
  g_autofree char *pipe_path = test_path ("pipe");
  int reader;
  g_autoptr (TestChild) child = start_flood_into_pipe (pipe_path, &reader);

  /* Another program that is given the same pipe must stay out of it. */
  g_autoptr (TestChild) other = test_scenario_start_recording ("one_zone", pipe_path, NULL);
  test_child_succeed (other);
  test_assert_contains (other->err, "taken by another program");

  g_autoptr (GBytes) bytes = test_read_file (pipe_path);
  close (reader);
  test_child_succeed (child);

  g_autofree char *path =
      test_write_file ("copy.zoe", g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
  g_autoptr (ZoeCapture) capture = test_load (path);
  g_assert_true (capture->complete);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 0);
  g_assert_cmpuint (test_count_zones (capture, "Zone"), ==, FLOOD);
  g_assert_cmpuint (test_count_zones (capture, "Zoetrope: waiting for the writer"), >, 0);
}

static void
test_reader_leaves (void)
{
  g_autofree char *pipe_path = test_path ("pipe");
  int reader;
  g_autoptr (TestChild) child = start_flood_into_pipe (pipe_path, &reader);

  close (reader);
  test_child_succeed (child);
  g_assert_cmpstr (child->err, ==, "");
}

static void
check_failure (const char *scenario, const char *path, int cause)
{
  g_autoptr (TestChild) child = test_scenario_start_recording (scenario, path, NULL);

  test_child_succeed (child);
  test_assert_contains (child->err, path);
  test_assert_contains (child->err, g_strerror (cause));
  g_assert_cmpstr (strchr (child->err, '\n'), ==, "\n");
}

static void
test_unwritable (void)
{
  g_autofree char *missing = test_path ("missing/capture.zoe"), *folder = test_path (".");

  check_failure ("one_zone", missing, ENOENT);
  check_failure ("one_zone", folder, EISDIR);
  check_failure ("flood", "/dev/full", ENOSPC);
}

TEST_SCENARIO (fills_up)
{
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 1000000, 1000000 }));
  scenario_flood ();
}

static void
test_fills_up (void)
{
  g_autofree char *path = test_path ("capture.zoe");
  check_failure ("fills_up", path, EFBIG);

  g_autoptr (ZoeCapture) capture = test_load (path);
  g_assert_false (capture->complete);
  g_assert_cmpuint (capture->totals.zones, >, 0);
}

static void
test_pid_in_name (void)
{
  g_autofree char *pattern = test_path ("100%-%p.zoe");
  g_autoptr (TestChild) child = test_scenario_start_recording ("one_zone", pattern, NULL);
  g_autofree char *name = g_strdup_printf ("100%%-%d.zoe", child->pid), *path = test_path (name);

  test_child_succeed (child);
  g_autoptr (ZoeCapture) capture = test_load (path);
  g_assert_cmpuint (capture->processes[0].pid, ==, child->pid);
}

static void
test_replaces (void)
{
  g_autofree char *path = test_write_file ("old.zoe", "earlier", -1), *alias = test_path ("alias.zoe");
  int held = open (path, O_RDONLY | O_CLOEXEC);
  char earlier[16] = "";
  struct stat status;

  g_assert_no_errno (chmod (path, 0640));
  g_assert_no_errno (symlink (path, alias));
  g_autoptr (TestChild) child = test_scenario_start_recording ("one_zone", alias, NULL);
  test_child_succeed (child);

  g_autoptr (ZoeCapture) capture = test_load (path);
  g_assert_cmpuint (capture->totals.zones, ==, 1);
  g_assert_no_errno (stat (path, &status));
  g_assert_cmpuint (status.st_mode & 0777, ==, 0640);
  g_assert_cmpint (read (held, earlier, sizeof earlier - 1), >, 0);
  g_assert_cmpstr (earlier, ==, "earlier");
  close (held);
}

TEST_SCENARIO (flushes_and_dies)
{
  scenario_one_zone ();
  zoe_flush ();
  (void) raise (SIGKILL);
}

static void
test_flush (void)
{
  g_autofree char *path = test_path ("killed.zoe");
  g_autoptr (TestChild) child = test_scenario_start_recording ("flushes_and_dies", path, NULL);

  g_assert_cmpint (test_child_wait (child), ==, 128 + SIGKILL);
  g_autoptr (ZoeCapture) capture = test_load (path);
  g_assert_false (capture->complete);
  g_assert_cmpuint (test_count_zones (capture, "Zone"), ==, 1);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/output/slow-reader", test_slow_reader);
  g_test_add_func ("/output/reader-leaves", test_reader_leaves);
  g_test_add_func ("/output/unwritable", test_unwritable);
  g_test_add_func ("/output/fills-up", test_fills_up);
  g_test_add_func ("/output/pid-in-name", test_pid_in_name);
  g_test_add_func ("/output/replaces", test_replaces);
  g_test_add_func ("/output/flush", test_flush);
  return g_test_run ();
}
