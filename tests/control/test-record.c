#include "cli.h"

#include <signal.h>
#include <sys/stat.h>

#define BACKLOG 200000 /* enough to get through the writer's buffer */

static void
run_frame (void)
{
  zoe_frame ();
  ZOE_ZONE ("Work");
}

TEST_SCENARIO (ten_frames)
{
  for (int i = 0; i < 10; i++)
    run_frame ();
  zoe_frame ();
  printf ("the program's own output\n");
}

TEST_SCENARIO (fails)
{
  run_frame ();
  exit (42);
}

TEST_SCENARIO (is_killed)
{
  run_frame ();
  zoe_flush ();
  (void) raise (SIGKILL);
}

TEST_SCENARIO (endless)
{
  run_frame ();
  zoe_flush ();
  test_scenario_tell (getpid ());
  for (;; g_usleep (1000))
    run_frame ();
}

TEST_SCENARIO (flood)
{
  for (int i = 0; i < 5000000; i++) {
    ZOE_ZONE ("Work");
  }
}

static void
check_program (const char *scenario, int status, guint64 zones)
{
  g_autofree char *path = test_path ("run.zoe");
  g_autoptr (TestChild) cli = test_run (CLI ("record", "-o", path, "--", SCENARIO (scenario)), NULL);

  g_assert_cmpint (cli->status, ==, status);
  g_autoptr (ZoeCapture) capture = test_load (path);
  g_assert_cmpuint (test_count_zones (capture, "Work"), ==, zones);
  g_assert_true (capture->complete);
  g_assert_cmpstr (cli->out, ==, g_str_equal (scenario, "ten_frames") ? "the program's own output\n" : "");
}

static void
test_status (void)
{
  check_program ("ten_frames", 0, 10);
  check_program ("fails", 42, 1);
  check_program ("is_killed", 128 + SIGKILL, 1);
}

static void
test_loses_nothing (void)
{
  check_program ("flood", 0, 5000000);
}

static void
test_through_script (void)
{
  g_autofree char *path = test_path ("run.zoe");
  test_child_free (run_successfully (
      CLI ("record", "-o", path, "--", "sh", "-c", "\"$@\"; \"$@\"", "sh", SCENARIO ("flood"))));
  g_autoptr (ZoeCapture) capture = test_load (path);

  g_assert_cmpuint (test_count_zones (capture, "Work"), ==, 10000000);
  g_assert_cmpuint (capture->n_processes, ==, 2);
}

static void
test_nothing_recorded (void)
{
  g_autofree char *path = test_write_file ("run.zoe", "earlier", -1), *missing = test_path ("no-program");
  g_autoptr (TestChild) failing = test_run (CLI ("record", "-o", path, "--", "sh", "-c", "exit 9"), NULL);

  g_assert_cmpint (failing->status, ==, 9);
  assert_fails (CLI ("record", "-o", path, "--", "true"), "recorded");
  assert_fails (CLI ("record", "-o", path, "--", missing), g_strerror (ENOENT));
  assert_unharmed (path, "earlier");
}

static ZoeCapture *
record_to_limit (const char *option, const char *value)
{
  g_autofree char *path = test_path ("run.zoe");
  g_autoptr (TestChild) cli =
      test_child_start (CLI ("record", "-o", path, option, value, "--", SCENARIO ("endless")), NULL);

  /* The program holds the same pipe, so this also waits for it to be ended. */
  test_child_succeed (cli);
  return test_load (path);
}

static void
test_limits (void)
{
  g_autoptr (ZoeCapture) by_frames = record_to_limit ("--frames", "25");
  g_autoptr (ZoeCapture) by_seconds = record_to_limit ("--seconds", "1");

  g_assert_true (by_frames->complete);
  g_assert_cmpuint (by_frames->n_frames, ==, 25);
  g_assert_true (by_seconds->complete);
  g_assert_cmpuint (by_seconds->n_frames, >, 0);
}

static void
test_forwards_signal (gconstpointer signal_number)
{
  g_autofree char *path = test_path ("run.zoe");
  g_autoptr (TestChild) cli = test_child_start (CLI ("record", "-o", path, "--", SCENARIO ("endless")), NULL);

  test_child_read_number (cli);
  kill (cli->pid, GPOINTER_TO_INT (signal_number));
  g_assert_cmpint (test_child_wait (cli), ==, 128 + GPOINTER_TO_INT (signal_number));

  g_autoptr (ZoeCapture) capture = test_load (path);
  g_assert_cmpuint (test_count_zones (capture, "Work"), >, 0);
}

TEST_SCENARIO (waits)
{
  for (int i = 0; i < BACKLOG; i++) {
    run_frame ();
    if (i % 10000 == 0)
      zoe_flush ();
  }
  test_scenario_pause ();
}

static gboolean
has_sizeable_file (const char *folder)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);

  for (const char *name; (name = g_dir_read_name (entries)) != NULL;) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    struct stat status;

    if (stat (path, &status) == 0 && S_ISREG (status.st_mode) && status.st_size > 8192)
      return TRUE;
  }
  return FALSE;
}

/* Starts `record` on a listening program, and returns once zones are reaching its draft. */
static TestChild *
start_connected (const char *address, const char *path)
{
  TestChild *cli =
      test_child_start (CLI ("record", "--connect", strrchr (address, ':') + 1, "-o", path), NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  while (!has_sizeable_file (folder))
    g_usleep (2000);
  return cli;
}

static void
test_connect_until_exit (void)
{
  g_autofree char *path = test_path ("run.zoe"), *address = NULL;
  g_autoptr (TestChild) program = test_scenario_start_listening ("waits", &address);
  g_autoptr (TestChild) cli = start_connected (address, path);

  test_child_succeed (program);
  test_child_succeed (cli);
  g_autoptr (ZoeCapture) capture = test_load (path);
  g_assert_true (capture->complete);
  g_assert_cmpuint (capture->totals.zones, ==, BACKLOG);
}

static void
test_connect_until_interrupt (void)
{
  g_autofree char *path = test_path ("run.zoe"), *address = NULL;
  g_autoptr (TestChild) program = test_scenario_start_listening ("waits", &address);
  g_autoptr (TestChild) cli = start_connected (address, path);

  kill (cli->pid, SIGINT);
  test_child_succeed (cli);
  g_autoptr (ZoeCapture) capture = test_load (path);
  g_assert_true (capture->complete);
  g_assert_cmpuint (capture->processes[0].pid, ==, program->pid);
  test_child_succeed (program);
}

static void
test_connect_to_limit (void)
{
  g_autofree char *path = test_path ("run.zoe"), *address = NULL;
  TestChild *program = test_scenario_start_listening ("endless", &address);

  /* The second shows that the first left the program running. */
  for (int i = 0; i < 2; i++) {
    test_child_free (run_successfully (CLI ("record", "--connect", address, "-o", path, "--frames", "5")));
    g_autoptr (ZoeCapture) capture = test_load (path);

    g_assert_true (capture->complete);
    g_assert_cmpuint (capture->n_frames, ==, 5);
  }
  test_child_free (program);
}

static void
test_bad_input (void)
{
  g_autofree char *path = test_write_file ("run.zoe", "earlier", -1),
                  *nowhere = test_path ("missing/run.zoe");
  g_autofree char *port = NULL, *address = NULL;
  G_GNUC_UNUSED g_autoptr (GSocket) not_listening = bind_loopback (&port);
  g_autoptr (TestChild) program = test_scenario_start_listening ("waits", &address);
  g_autofree char *wrong_token = g_strconcat ("wrong", strchr (address, '@'), NULL);

  assert_fails (CLI ("record", "-o", path, "--connect", port), "refused");
  assert_fails (CLI ("record", "-o", path, "--connect", wrong_token), "token");
  assert_fails (CLI ("record", "-o", path), "--connect");
  assert_fails (CLI ("record", "--", SCENARIO ("ten_frames")), "-o");
  assert_fails (CLI ("record", "-o", path, "--frames", "-1", "--", SCENARIO ("ten_frames")), "--frames");
  assert_fails (CLI ("record", "-o", path, "--seconds", "soon", "--", SCENARIO ("ten_frames")), "--seconds");
  assert_fails (CLI ("record", "-o", nowhere, "--", SCENARIO ("ten_frames")), g_strerror (ENOENT));
  assert_unharmed (path, "earlier");
  test_child_succeed (program);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/record/status", test_status);
  g_test_add_func ("/record/loses-nothing", test_loses_nothing);
  g_test_add_func ("/record/through-script", test_through_script);
  g_test_add_func ("/record/nothing-recorded", test_nothing_recorded);
  g_test_add_func ("/record/limits", test_limits);
  g_test_add_data_func ("/record/forwards/sigint", GINT_TO_POINTER (SIGINT), test_forwards_signal);
  g_test_add_data_func ("/record/forwards/sigterm", GINT_TO_POINTER (SIGTERM), test_forwards_signal);
  g_test_add_func ("/record/connect/until-exit", test_connect_until_exit);
  g_test_add_func ("/record/connect/until-interrupt", test_connect_until_interrupt);
  g_test_add_func ("/record/connect/to-limit", test_connect_to_limit);
  g_test_add_func ("/record/bad-input", test_bad_input);
  return g_test_run ();
}
