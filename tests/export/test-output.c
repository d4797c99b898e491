/* What is left in a folder when a writer finishes, gives up or is killed. */
#include "cli.h"

#include "io/output.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

/* Makes this process's files behave as on FAT, which has none without a name. */
static void
forbid_nameless_files (void)
{
  struct sock_filter steps[] = {
    BPF_STMT (BPF_LD | BPF_W | BPF_ABS, offsetof (struct seccomp_data, nr)),
    BPF_JUMP (BPF_JMP | BPF_JEQ | BPF_K, SYS_openat, 0, 3),
    BPF_STMT (BPF_LD | BPF_W | BPF_ABS, offsetof (struct seccomp_data, args[2])),
    BPF_JUMP (BPF_JMP | BPF_JSET | BPF_K, O_TMPFILE & ~O_DIRECTORY, 0, 1),
    BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EOPNOTSUPP),
    BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };

  test_scenario_tell (
      prctl (PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
      prctl (PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){ G_N_ELEMENTS (steps), steps }) == 0);
}

static ZoeOutput *
write_and_pause (void)
{
  ZoeOutput *output = zoe_output_create (g_getenv ("OUTPUT"), NULL);

  g_assert_true (zoe_output_write (output, "later", strlen ("later"), NULL));
  test_scenario_tell (0);
  test_scenario_pause ();
  return output;
}

TEST_SCENARIO (writes)
{
  zoe_output_free (write_and_pause ());
}

TEST_SCENARIO (writes_on_fat)
{
  forbid_nameless_files ();
  zoe_output_free (write_and_pause ());

  g_autoptr (ZoeOutput) output = write_and_pause ();
  g_assert_true (zoe_output_commit (output, NULL));
}

static TestChild *
start_writer (const char *scenario, const char *path)
{
  g_autofree char *variable = g_strconcat ("OUTPUT=", path, NULL);
  return test_scenario_start (scenario, TEST_LIST (variable));
}

static guint
count_drafts (void)
{
  g_autofree char *folder = test_path (".");
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  guint count = 0;

  for (const char *entry; (entry = g_dir_read_name (entries)) != NULL;)
    count += g_str_has_suffix (entry, ".part");
  return count;
}

static void
test_kill (void)
{
  g_autofree char *path = test_write_file ("kept", "earlier", -1), *folder = test_path (".");
  int probe = g_open (folder, O_TMPFILE | O_WRONLY, 0600);

  if (probe < 0) {
    g_test_skip ("This file system has no files without a name");
    return;
  }
  close (probe);

  g_autoptr (TestChild) child = start_writer ("writes", path);
  test_child_read_number (child);
  g_assert_no_errno (kill (child->pid, SIGKILL));
  test_child_wait (child);
  assert_unharmed (path, "earlier");
}

static void
test_without_nameless_files (void)
{
  g_autofree char *path = test_write_file ("kept", "earlier", -1);
  g_autoptr (TestChild) child = start_writer ("writes_on_fat", path);

  if (!test_child_read_number (child)) {
    g_test_skip ("There is no seccomp to hide them with");
    return;
  }
  for (int i = 0; i < 2; i++) {
    test_child_read_number (child);
    g_assert_cmpuint (count_drafts (), ==, 1);
    test_child_resume (child);
  }
  test_child_succeed (child);
  assert_unharmed (path, "later");
}

static void
test_modes (void)
{
  g_autofree char *path = test_path ("new");
  mode_t mask = umask (027);
  GStatBuf status;

  g_assert_true (zoe_output_save_text (path, "first", NULL));
  g_assert_no_errno (g_stat (path, &status));
  g_assert_cmphex (status.st_mode & 0777, ==, 0640);
  g_assert_no_errno (g_chmod (path, 0604));
  g_assert_true (zoe_output_save_text (path, "second", NULL));
  g_assert_no_errno (g_stat (path, &status));
  g_assert_cmphex (status.st_mode & 0777, ==, 0604);
  assert_unharmed (path, "second");
  umask (mask);
}

TEST_SCENARIO (marks_a_frame)
{
  ZOE_TIME ("Zone", zoe_frame ());
  zoe_flush ();
  test_scenario_pause ();
}

/* Unlike a save or an export, it could not be made again. */
static void
test_recording_outlasts_kill (void)
{
  g_autofree char *path = test_path ("run.zoe");
  g_autoptr (TestChild) cli =
      test_child_start (CLI ("record", "-o", path, "--", SCENARIO ("marks_a_frame")), NULL);

  while (count_drafts () == 0)
    g_usleep (1000);
  g_assert_no_errno (kill (cli->pid, SIGKILL));
  test_child_wait (cli);
  g_assert_cmpuint (count_drafts (), ==, 1);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/output/kill", test_kill);
  g_test_add_func ("/output/without-nameless-files", test_without_nameless_files);
  g_test_add_func ("/output/modes", test_modes);
  g_test_add_func ("/output/recording-outlasts-kill", test_recording_outlasts_kill);
  return g_test_run ();
}
