/* A program that closes every descriptor, and opens a file of its own under all the same numbers. */
#include "sanitizers.h"
#include "support.h"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#define NUMBERS 600

static void
assert_all_open (void)
{
  for (int i = 0; i < NUMBERS; i++)
    g_assert_no_errno (fcntl (i, F_GETFD));
}

static void
take_over_descriptors (void)
{
  g_assert_true (zoe_output (g_getenv ("CAPTURE")));
  g_assert_cmpint (zoe_listen ("0", NULL), >, 0);
  zoe_marker ("Before");
  zoe_flush ();

  for (int i = 0; i < NUMBERS; i++)
    close (i);
  for (int i = 0; i < NUMBERS; i++)
    g_assert_cmpint (open (g_getenv ("OWN_FILE"), O_WRONLY | O_APPEND), ==, i);
  zoe_marker ("After");
  zoe_flush ();
  assert_all_open ();

  int status = -1;
  if (fork () == 0) {
    assert_all_open ();
    _exit (0);
  }
  wait (&status);
  g_assert_cmpint (status, ==, 0);

  /* This is flushed after the collector has finished, so it shows that the descriptor is still open. */
  printf ("mine");
}

/* As a kernel older than 5.9 would. */
static gboolean
refuse_close_range (void)
{
  struct sock_filter rules[] = {
    BPF_STMT (BPF_LD | BPF_W | BPF_ABS, offsetof (struct seccomp_data, nr)),
    BPF_JUMP (BPF_JMP | BPF_JEQ | BPF_K, SYS_close_range, 0, 1),
    BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
    BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  struct sock_fprog filter = { G_N_ELEMENTS (rules), rules };

  return prctl (PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl (PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

TEST_SCENARIO (private_table)
{
  gboolean possible = close_range (NUMBERS, NUMBERS, CLOSE_RANGE_UNSHARE) == 0;

  test_scenario_tell (possible);
  if (possible)
    take_over_descriptors ();
}

TEST_SCENARIO (shared_table)
{
  gboolean possible = refuse_close_range ();

  test_scenario_tell (possible);
  if (possible)
    take_over_descriptors ();
}

static void
test_reuse (gconstpointer scenario)
{
  if (skip_if_sanitized ())
    return;

  g_autofree char *own_file = test_write_file ("own.txt", "", 0), *path = test_path ("capture.zoe");
  g_autofree char *own_setting = g_strconcat ("OWN_FILE=", own_file, NULL);
  g_autofree char *capture_setting = g_strconcat ("CAPTURE=", path, NULL);
  g_autoptr (TestChild) child = test_scenario_start (scenario, TEST_LIST (own_setting, capture_setting));

  if (!test_child_read_number (child)) {
    g_test_skip ("this kernel cannot set that up");
    return;
  }
  test_child_wait (child);

  g_autoptr (GBytes) own = test_read_file (own_file);
  g_assert_cmpstr (g_bytes_get_data (own, NULL), ==, "mine");
  g_assert_cmpuint (g_bytes_get_size (own), ==, strlen ("mine"));
  g_assert_cmpint (child->status, ==, 0);

  g_autoptr (ZoeCapture) capture = test_load (path);
  gboolean survives = g_str_equal (scenario, "private_table");
  g_assert_cmpint (capture->complete, ==, survives);
  g_assert_cmpuint (capture->totals.markers, ==, survives ? 2 : 1);
}

TEST_SCENARIO (closes_output)
{
  close (STDOUT_FILENO);
  test_scenario_pause ();
}

/* A table that began as a copy would keep the program's pipes open. */
static void
test_holds_none (void)
{
  g_autofree char *path = test_path ("capture.zoe");
  g_autoptr (TestChild) child = test_scenario_start_recording ("closes_output", path, NULL);

  g_assert_cmpint (fgetc (child->output), ==, EOF);
  test_child_succeed (child);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/descriptors/private-table", "private_table", test_reuse);
  g_test_add_data_func ("/descriptors/shared-table", "shared_table", test_reuse);
  g_test_add_func ("/descriptors/holds-none", test_holds_none);
  return g_test_run ();
}
