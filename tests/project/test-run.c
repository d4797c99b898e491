/* ./run, copied into an empty folder whose PATH holds only mocks and a few plain tools. Each mock adds its
 * command line to a log. The arguments are the script and zoetrope-demo. */
#include "io/discovery.h"
#include "support.h"

#include <glib/gstdio.h>
#include <signal.h>

static const char *script, *demo;

static char *
make_place (const char *name)
{
  char *path = test_path (name);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  return path;
}

static void
write_program (const char *name, const char *text)
{
  g_autofree char *path = make_place (name);
  g_assert_true (g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0700, NULL));
}

static void
link_program (const char *name, const char *target)
{
  g_autofree char *path = make_place (name);
  g_assert_no_errno (symlink (target, path));
}

static void
mock (const char *name, const char *then)
{
  g_autofree char *text = g_strconcat ("#!/bin/sh\necho \"${0##*/} $*\" >>\"$LOG\"\n", then, "\n", NULL);
  write_program (name, text);
}

/* A machine that has everything that a build needs. */
static void
set_up (const char *user_id)
{
  g_autofree char *text = NULL, *id = g_strconcat ("#!/bin/sh\necho ", user_id, "\n", NULL);

  g_assert_true (g_file_get_contents (script, &text, NULL, NULL));
  write_program ("run", text);
  write_program ("bin/id", id);
  for (const char *const *tool = TEST_LIST ("cat", "dirname", "grep", "mktemp", "rm", "sed", "sleep");
       *tool != NULL; tool++) {
    g_autofree char *name = g_strconcat ("bin/", *tool, NULL), *target = g_find_program_in_path (*tool);
    link_program (name, target);
  }
  for (const char *const *tool = TEST_LIST ("bin/cc", "bin/fc-list", "bin/meson", "bin/msgfmt", "bin/ninja",
                                            "bin/pkg-config", "bin/valgrind", "bin/xmllint");
       *tool != NULL; tool++)
    write_program (*tool, "#!/bin/sh\necho present\n");
  mock ("build/tests/bench/zoetrope-bench", "");
}

/* Takes meson away, and gives the machine an apt-get that can bring it back. */
static void
lack_meson (gboolean has_apt)
{
  g_autofree char *meson = test_path ("bin/meson");

  g_assert_no_errno (g_remove (meson));
  if (has_apt) {
    g_autofree char *copy = g_find_program_in_path ("cp");

    link_program ("bin/cp", copy);
    mock ("bin/dpkg", "");
    mock ("bin/apt-get", "[ \"$1\" = update ] || cp bin/ninja bin/meson");
  }
}

static TestChild *
start (const char *display, const char *job, const char *argument)
{
  g_autofree char *run = test_path ("run"), *bin = test_path ("bin"), *log = test_write_file ("log", "", 0);
  g_autofree char *path = g_strconcat ("PATH=", bin, NULL), *logging = g_strconcat ("LOG=", log, NULL);

  return test_child_start (TEST_LIST (run, job, argument),
                           TEST_LIST (path, logging, display, "WAYLAND_DISPLAY="));
}

static char *
read_log (void)
{
  g_autofree char *path = test_path ("log");
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static void
assert_bench (int status, const char *message, const char *commands)
{
  g_autoptr (TestChild) child = start ("DISPLAY=", "bench", "--quick");

  g_assert_cmpint (test_child_wait (child), ==, status);
  test_assert_contains (child->err, message);

  g_autofree char *log = read_log ();
  g_assert_cmpstr (log, ==, commands);
}

#define UPDATE "apt-get update -qq\n"
#define INSTALL "apt-get install -y -qq --no-install-recommends meson\n"
#define BENCH "zoetrope-bench --quick\n"
#define SUDO "sudo -n DEBIAN_FRONTEND=noninteractive "

static void
test_nothing_missing (void)
{
  set_up ("1000");
  mock ("bin/dpkg", "");
  mock ("bin/apt-get", "");
  mock ("bin/sudo", "");
  assert_bench (0, "", BENCH);
}

static void
test_installs_as_root (void)
{
  set_up ("0");
  lack_meson (TRUE);
  mock ("bin/sudo", "");
  assert_bench (0, "installing with apt-get: meson\n", UPDATE INSTALL BENCH);
}

static void
test_installs_with_sudo (void)
{
  set_up ("1000");
  lack_meson (TRUE);
  mock ("bin/sudo", "shift 2; \"$@\"");
  assert_bench (0, "installing with apt-get: meson\n", SUDO UPDATE UPDATE SUDO INSTALL INSTALL BENCH);
}

static void
test_no_sudo (void)
{
  set_up ("1000");
  lack_meson (TRUE);
  assert_bench (2, "apt-get install meson\n", "");
}

static void
test_other_distribution (void)
{
  set_up ("1000");
  lack_meson (FALSE);
  assert_bench (2, "missing, by their Debian names: meson\n", "");
}

static void
test_no_display (void)
{
  set_up ("1000");
  mock ("build/src/cli/zoetrope-cli", "");

  g_autoptr (TestChild) child = start ("DISPLAY=", NULL, NULL);
  test_child_succeed (child);

  g_autofree char *log = read_log ();
  test_assert_contains (log,
                        "zoetrope-cli record -o build/demo.zoe -- build/src/demo/zoetrope-demo --frames ");
  g_assert_true (g_str_has_suffix (log, "zoetrope-cli report build/demo.zoe\n"));
}

static void
test_tests_need_more (void)
{
  set_up ("0");
  mock ("bin/dpkg", "");
  mock ("bin/apt-get", "");
  mock ("build/src/cli/zoetrope-cli", "");
  mock ("tests/project/check.sh", "");
  write_program ("bin/pkg-config", "#!/bin/sh\n[ \"$2\" != python3 ]\n");

  for (int is_test = 0; is_test < 2; is_test++) {
    g_autoptr (TestChild) child = start ("DISPLAY=", is_test ? "test" : NULL, NULL);
    test_child_succeed (child);

    g_autofree char *log = read_log ();
    g_assert_cmpint (strstr (log, " g++") != NULL, ==, is_test);
    g_assert_cmpint (strstr (log, " python3-dev") != NULL, ==, is_test);
  }
}

/* The mock app stays open until it is told to close. */
static void
test_display (gconstpointer is_interrupted)
{
  g_autofree char *real_demo = g_canonicalize_filename (demo, NULL);

  set_up ("1000");
  link_program ("build/src/demo/zoetrope-demo", real_demo);
  mock ("build/src/ui/zoetrope", "echo $$; until [ -e close ]; do sleep 0.05; done");

  g_autoptr (TestChild) child = start ("DISPLAY=mock", NULL, NULL);
  GPid app = (GPid) test_child_read_number (child);
  g_autoptr (GPtrArray) programs = zoe_discover_programs ();
  g_assert_cmpuint (programs->len, ==, 1);

  const ZoeProgram *program = programs->pdata[0];
  g_autofree char *log = read_log (), *expected = g_strdup_printf ("zoetrope --connect %u\n", program->port);
  g_assert_cmpstr (program->host, ==, "127.0.0.1");
  g_assert_cmpstr (log, ==, expected);

  if (is_interrupted)
    g_assert_no_errno (kill (child->pid, SIGINT));
  else
    g_free (test_write_file ("close", "", 0));
  g_assert_cmpint (test_child_wait (child), ==, is_interrupted ? 128 + SIGINT : 0);
  g_assert_cmpint (kill ((GPid) program->pid, 0), ==, -1);
  g_assert_cmpint (kill (app, 0), ==, -1);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 3);
  script = argv[1];
  demo = argv[2];

  g_test_add_func ("/project/run/nothing-missing", test_nothing_missing);
  g_test_add_func ("/project/run/installs-as-root", test_installs_as_root);
  g_test_add_func ("/project/run/installs-with-sudo", test_installs_with_sudo);
  g_test_add_func ("/project/run/no-sudo", test_no_sudo);
  g_test_add_func ("/project/run/other-distribution", test_other_distribution);
  g_test_add_func ("/project/run/tests-need-more", test_tests_need_more);
  g_test_add_func ("/project/run/no-display", test_no_display);
  g_test_add_data_func ("/project/run/window-closes", GINT_TO_POINTER (FALSE), test_display);
  g_test_add_data_func ("/project/run/interrupted", GINT_TO_POINTER (TRUE), test_display);
  return g_test_run ();
}
