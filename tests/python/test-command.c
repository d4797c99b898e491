/* python -m zoetrope, beside plain python on the same script. */
#include "scenario.h"

#include <glib/gstdio.h>
#include <signal.h>

typedef struct {
  const char *name;
  const char *script;
  int status;
} Ending;

static const char surroundings[] = "import sys, __main__\n"
                                   "print(sys.argv, sys.path, vars(__main__) is globals())\n"
                                   "print(__name__, __file__, __package__, __spec__ and __spec__.name)\n"
                                   "print(type(__loader__), type(__builtins__), sorted(globals()))\n";

static const Ending endings[] = {
  { "status", "import sys\nsys.exit(7)\n", 7 },
  { "message", "raise SystemExit('gave up')\n", 1 },
  { "exception", "def fail():\n    {}[1]\nfail()\n", 1 },
  { "own-hook", "import sys\nsys.excepthook = lambda *error: print(error[2].tb_lineno)\n1 / 0\n", 1 },
  { "syntax-error", "def broken(:\n", 1 },
  { "interrupt", "raise KeyboardInterrupt\n", 128 + SIGINT },
};

static void
assert_like_python (const char *script, const char *const *env, int status)
{
  g_autoptr (TestChild) plain = test_run (TEST_LIST (PYTHON, script, "-o", "--", "two words"), env);
  g_autoptr (TestChild) traced =
      test_run (TEST_LIST (PYTHON, "-m", "zoetrope", "-o", "run.zoe", script, "-o", "--", "two words"), env);

  g_assert_cmpstr (traced->err, ==, plain->err);
  g_assert_cmpstr (traced->out, ==, plain->out);
  g_assert_cmpint (plain->status, ==, status);
  g_assert_cmpint (traced->status, ==, status);
}

/* Scripts are then named by relative paths, as users name them. */
static void
enter_folder_with (const char *name, const char *text)
{
  g_autofree char *path = test_path (name), *folder = g_path_get_dirname (path), *root = test_path (".");

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  g_assert_no_errno (g_chdir (root));
}

static void
test_surroundings (void)
{
  enter_folder_with ("game/__main__.py", surroundings);
  g_assert_no_errno (symlink ("game/__main__.py", "link.py"));
  for (const char *const *script = TEST_LIST ("./game/__main__.py", "link.py", "game"); *script != NULL;
       script++) {
    assert_like_python (*script, NULL, 0);
    assert_like_python (*script, TEST_LIST ("PYTHONSAFEPATH=1"), 0);
  }
}

static void
test_ending (gconstpointer data)
{
  const Ending *ending = data;

  enter_folder_with ("script.py", ending->script);
  assert_like_python ("script.py", NULL, ending->status);
}

static void
test_traces_to_the_end (void)
{
  enter_folder_with ("script.py", "import atexit, threading\n"
                                  "def work(): pass\n"
                                  "def outlive():\n"
                                  "    threading.main_thread().join()\n"
                                  "    work()\n"
                                  "threading.Thread(target=outlive).start()\n"
                                  "atexit.register(work)\n"
                                  "work()\n");
  assert_like_python ("script.py", NULL, 0);

  g_autoptr (ZoeCapture) capture = test_load ("run.zoe");
  g_autofree char *outline = test_outline (capture, test_find_track (capture, "MainThread"));
  g_assert_true (g_str_has_prefix (outline, "<module>("));
  g_assert_cmpuint (test_count_zones (capture, "work"), ==, 3);
  g_assert_cmpuint (capture->totals.unfinished_zones, ==, 0);
  g_assert_true (capture->complete);
}

static void
test_interrupt_keeps_zones (void)
{
  enter_folder_with ("script.py", "def work(): raise KeyboardInterrupt\nwork()\n");
  assert_like_python ("script.py", NULL, 128 + SIGINT);

  g_autoptr (ZoeCapture) capture = test_load ("run.zoe");
  g_autofree char *outline = test_outline (capture, test_find_track (capture, "MainThread"));
  g_assert_true (g_str_has_prefix (outline, "<module>(work)"));
}

static void
test_messages (void)
{
  static const struct {
    const char *arguments[3];
    int status;
    const char *message;
  } cases[] = {
    { { NULL }, 2, "no script was given\nUsage:" },
    { { "--fast", "script.py" }, 2, "unknown option --fast" },
    { { "-o" }, 2, "-o needs a value" },
    { { "-o", "run.zoe", "missing.py" }, 2, "missing.py" },
    { { "." }, 2, "can't find '__main__' module" },
    { { "--output=missing/run.zoe", "script.py" }, 2, "cannot record to" },
    { { "--", "script.py" }, 0, "not recording" },
    { { "--listen", "0", "script.py" }, 0, "listening on" },
  };

  enter_folder_with ("script.py", "");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    const char *const *words = cases[i].arguments;
    g_autoptr (TestChild) child =
        test_run (TEST_LIST (PYTHON, "-m", "zoetrope", words[0], words[1], words[2]), NULL);

    test_assert_contains (child->err, cases[i].message);
    g_assert_cmpint (child->status, ==, cases[i].status);
  }
  g_assert_false (g_file_test ("run.zoe", G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++) {
    g_autofree char *path = g_strconcat ("/python/command/", endings[i].name, NULL);
    g_test_add_data_func (path, &endings[i], test_ending);
  }
  g_test_add_func ("/python/command/surroundings", test_surroundings);
  g_test_add_func ("/python/command/traces-to-the-end", test_traces_to_the_end);
  g_test_add_func ("/python/command/interrupt-keeps-zones", test_interrupt_keeps_zones);
  g_test_add_func ("/python/command/messages", test_messages);
  return g_test_run ();
}
