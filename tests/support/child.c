#include "support.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#define RUNNING (-1)
#define ADDRESS_PREFIX "zoetrope: listening on "

static char *
numbered_path (const char *stem, const char *extension)
{
  static guint count;
  g_autofree char *name = g_strdup_printf ("%s-%u.%s", stem, ++count, extension);
  return test_path (name);
}

/* A shell starts background jobs with some signals ignored, and that would be inherited. */
static void
prepare_child (gpointer unused)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
  (void) signal (SIGINT, SIG_DFL);
  (void) signal (SIGQUIT, SIG_DFL);
  (void) signal (SIGHUP, SIG_DFL);
  (void) signal (SIGPIPE, SIG_DFL);
}

static GStrv
environment_with (const char *const *settings)
{
  GStrv environment = g_get_environ ();

  for (; settings != NULL && *settings != NULL; settings++) {
    g_auto (GStrv) parts = g_strsplit (*settings, "=", 2);
    environment = g_environ_setenv (environment, parts[0], parts[1], TRUE);
  }
  return environment;
}

TestChild *
test_child_start (const char *const *argv, const char *const *env)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) environment = environment_with (env);
  TestChild *child = g_new0 (TestChild, 1);
  int output = -1;

  child->status = RUNNING;
  child->err_path = numbered_path ("stderr", "txt");
  int err = open (child->err_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  g_assert_no_errno (err);
  g_spawn_async_with_pipes_and_fds (NULL, argv, (const char *const *) environment,
                                    G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES,
                                    prepare_child, NULL, -1, -1, err, NULL, NULL, 0, &child->pid,
                                    &child->input, &output, NULL, &error);
  g_assert_no_error (error);
  close (err);
  child->output = fdopen (output, "r");
  return child;
}

static char *
read_errors (const TestChild *child)
{
  gsize size;
  return g_bytes_unref_to_data (test_read_file (child->err_path), &size);
}

char *
test_child_read_line (TestChild *child)
{
  char *line = NULL;
  size_t size = 0;

  if (getline (&line, &size, child->output) < 0) {
    test_child_wait (child);
    g_error ("the child ended early, with status %d: %s", child->status, child->err);
  }
  return g_strchomp (line);
}

gint64
test_child_read_number (TestChild *child)
{
  g_autofree char *line = test_child_read_line (child);
  g_autoptr (GError) error = NULL;
  gint64 number = 0;

  g_ascii_string_to_signed (line, 10, G_MININT64, G_MAXINT64, &number, &error);
  g_assert_no_error (error);
  return number;
}

void
test_child_resume (TestChild *child)
{
  g_assert_cmpint (write (child->input, "\n", 1), ==, 1);
}

static void
reap (TestChild *child)
{
  int status = 0;

  while (waitpid (child->pid, &status, 0) < 0)
    g_assert_cmpint (errno, ==, EINTR);
  child->status = WIFSIGNALED (status) ? 128 + WTERMSIG (status) : WEXITSTATUS (status);
}

int
test_child_wait (TestChild *child)
{
  if (child->status != RUNNING)
    return child->status;

  GString *out = g_string_new (NULL);
  char block[4096];
  close (child->input);
  for (size_t size; (size = fread (block, 1, sizeof block, child->output)) > 0;)
    g_string_append_len (out, block, (gssize) size);
  reap (child);
  child->out = g_string_free (out, FALSE);
  child->err = read_errors (child);
  return child->status;
}

void
test_child_succeed (TestChild *child)
{
  if (test_child_wait (child) != 0)
    g_error ("the child ended with status %d: %s%s", child->status, child->out, child->err);
}

void
test_child_free (TestChild *child)
{
  if (child->status == RUNNING) {
    kill (child->pid, SIGKILL);
    close (child->input);
    reap (child);
  }
  (void) fclose (child->output);
  g_free (child->out);
  g_free (child->err);
  g_free (child->err_path);
  g_free (child);
}

TestChild *
test_run (const char *const *argv, const char *const *env)
{
  TestChild *child = test_child_start (argv, env);
  test_child_wait (child);
  return child;
}

const char *
test_program (void)
{
  static char *path;
  if (path == NULL)
    path = g_file_read_link ("/proc/self/exe", NULL);
  return path;
}

TestChild *
test_scenario_start (const char *name, const char *const *env)
{
  return test_child_start (TEST_LIST (test_program (), "--scenario", name), env);
}

TestChild *
test_scenario_start_recording (const char *name, const char *path, const char *const *env)
{
  g_auto (GStrv) settings = g_environ_setenv (g_strdupv ((GStrv) env), "ZOETROPE_OUTPUT", path, TRUE);
  return test_scenario_start (name, (const char *const *) settings);
}

char *
test_child_await_address (TestChild *child)
{
  for (;; g_usleep (2000)) {
    siginfo_t ending = { 0 };
    waitid (P_PID, (id_t) child->pid, &ending, WEXITED | WNOHANG | WNOWAIT);

    g_autofree char *errors = read_errors (child);
    const char *line = strstr (errors, ADDRESS_PREFIX);
    if (line != NULL && strchr (line, '\n') != NULL)
      return g_strndup (line + strlen (ADDRESS_PREFIX), strcspn (line + strlen (ADDRESS_PREFIX), "\n"));
    if (ending.si_pid != 0)
      g_error ("the child ended without listening: %s", errors);
  }
}

TestChild *
test_scenario_start_listening (const char *name, char **address)
{
  TestChild *child = test_scenario_start (name, TEST_LIST ("ZOETROPE_LISTEN=0"));
  *address = test_child_await_address (child);
  return child;
}

char *
test_record_file (const char *name, const char *const *env)
{
  char *path = numbered_path (name, "zoe");
  g_autoptr (TestChild) child = test_scenario_start_recording (name, path, env);

  test_child_succeed (child);
  return path;
}
