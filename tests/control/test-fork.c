/* Children that are forked and do not exec. */
#include "emulation.h"
#include "io/discovery.h"
#include "sanitizers.h"
#include "scenarios.h"
#include "straddlers.h"

#include <collector/queue.h>
#include <pthread.h>
#include <sys/wait.h>

#define CHILD_ZONES 100000
#define BUSY_FORKS 20

/* Returns TRUE in the child, and in the parent once the child has succeeded, FALSE. */
static gboolean
in_child (pid_t pid)
{
  int status = -1;

  if (pid == 0)
    return TRUE;
  g_assert_cmpint (waitpid (pid, &status, 0), ==, pid);
  g_assert_cmpint (status, ==, 0);
  return FALSE;
}

static guint
count_entries (const char *folder, const char *suffix)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  guint count = 0;

  for (const char *name; (name = g_dir_read_name (entries)) != NULL;)
    count += g_str_has_suffix (name, suffix);
  return count;
}

static void
assert_only_track (const char *path, const char *track, const char *expected)
{
  g_autoptr (ZoeCapture) capture = test_load (path);
  g_autofree char *outline = test_outline (capture, test_find_track (capture, track));

  g_assert_cmpuint (capture->n_tracks, ==, 1);
  g_assert_cmpstr (outline, ==, expected);
  g_assert_true (capture->complete);
  g_assert_null (capture->notices[0]);
}

static char *
path_of_next_child (TestChild *family)
{
  g_autofree char *name = g_strdup_printf ("family.%d.zoe", (int) test_child_read_number (family));
  return test_path (name);
}

static void
shared_site (void)
{
  ZOE_ZONE ("Shared");
}

TEST_SCENARIO (generations)
{
  zoe_set_thread_name ("Main");
  ZOE_ZONE ("Parent");
  shared_site ();
  zoe_begin ("Forking");
  if (in_child (fork ())) {
    test_scenario_tell (getpid ());
    g_assert_no_errno (chdir (g_get_tmp_dir ()));
    shared_site ();
    if (in_child (fork ())) {
      test_scenario_tell (getpid ());
      put_zones ("Grandchild", 1);
    }
  }
  zoe_end ("Forking");
  put_zones ("After", 1);
}

static void
test_own_files (void)
{
  g_autofree char *folder = test_path (""), *parent = test_path ("family.zoe");
  g_autoptr (TestChild) family =
      test_child_start (TEST_LIST ("env", "-C", folder, "ZOETROPE_OUTPUT=family.zoe", test_program (),
                                   "--scenario", "generations"),
                        NULL);
  g_autofree char *child = path_of_next_child (family), *grandchild = path_of_next_child (family);

  test_child_succeed (family);
  assert_only_track (parent, "Main", "Parent(Shared Forking After)");
  assert_only_track (child, "Main", "Shared After");
  assert_only_track (grandchild, "Main", "Grandchild After");
}

static void
test_one_time_axis (void)
{
  g_autofree char *path = test_path ("family.zoe");
  g_autofree char *cli = g_test_build_filename (G_TEST_BUILT, "../src/cli/zoetrope-cli", NULL);
  g_autoptr (TestChild) record = test_child_start (
      TEST_LIST (cli, "record", "-o", path, "--", test_program (), "--scenario", "generations"), NULL);

  test_child_succeed (record);
  g_autoptr (ZoeCapture) capture = test_load (path);
  TestZone forking = { 0 }, grandchild = { 0 };

  g_assert_cmpuint (capture->n_processes, ==, 3);
  g_assert_cmpuint (test_count_zones (capture, "After"), ==, 3);
  g_assert_null (capture->notices[0]);
  for (gsize i = 0; i < capture->n_tracks; i++) {
    g_autoptr (GArray) listed = test_list_zones (capture, capture->tracks[i]);

    if (g_str_equal (test_zone (listed, 0)->name, "Parent"))
      forking = *test_zone (listed, 2);
    else if (g_str_equal (test_zone (listed, 0)->name, "Grandchild"))
      grandchild = *test_zone (listed, 0);
  }
  g_assert_cmpint (forking.start, <, grandchild.start);
  g_assert_cmpint (grandchild.end, <, forking.end);
}

TEST_SCENARIO (idle_children)
{
  zoe_set_thread_name ("Main");
  ZOE_ZONE ("Parent");
  zoe_begin ("Forking");
  if (in_child (fork ())) {
    execlp ("true", "true", NULL);
    g_assert_not_reached ();
  }

  gboolean is_child = in_child (fork ());
  zoe_end ("Forking");
  if (is_child) {
    zoe_set_thread_name ("Child");
    zoe_flush ();
    g_assert_cmpuint (count_entries ("/proc/self/task", ""), ==, 1 + EMULATOR_THREADS);
  }
}

/* Far more than the buffers hold. */
TEST_SCENARIO (without_handlers)
{
  zoe_set_thread_name ("Main");
  ZOE_ZONE ("Parent");
  put_zones ("Forking", 1);
  if (in_child (_Fork ()))
    put_zones ("Child", 10 * CHILD_ZONES);
}

static void
test_leaves_nothing (gconstpointer scenario)
{
  g_autofree char *folder = test_path (""), *path = test_path ("family.zoe");
  g_autoptr (TestChild) family = test_scenario_start_recording (scenario, path, NULL);

  test_child_succeed (family);
  g_assert_cmpstr (family->err, ==, "");
  g_assert_cmpuint (count_entries (folder, ".zoe"), ==, 1);
  assert_only_track (path, "Main", "Parent(Forking)");
}

TEST_SCENARIO (daemon)
{
  int parent_lives[2];
  char byte;

  zoe_set_thread_name ("Main");
  put_zones ("Parent", 1);
  g_assert_no_errno (pipe (parent_lives));
  if (fork () != 0)
    return;

  close (parent_lives[1]);
  g_assert_cmpint (read (parent_lives[0], &byte, 1), ==, 0);
  test_scenario_tell (getpid ());
  put_zones ("Daemon", 1);
}

TEST_SCENARIO (asks_for_parents_file)
{
  zoe_set_thread_name ("Main");
  put_zones ("Parent", 1);
  if (in_child (fork ())) {
    test_scenario_tell (getpid ());
    g_assert_true (zoe_output (g_getenv ("ZOETROPE_OUTPUT")));
    put_zones ("Daemon", 1);
  }
}

static void
test_spares_parents_file (gconstpointer scenario)
{
  g_autofree char *parent = test_path ("family.zoe");
  g_autoptr (TestChild) family = test_scenario_start_recording (scenario, parent, NULL);
  g_autofree char *child = path_of_next_child (family);

  test_child_succeed (family);
  assert_only_track (parent, "Main", "Parent");
  assert_only_track (child, "Main", "Daemon");
}

static void
prepare_to_fork (void)
{
  ZOE_ZONE ("Prepare");
}

static void
settle_child (void)
{
  ZOE_ZONE ("Settle");
}

/* Handlers that were there first run between the collector's own. */
TEST_SCENARIO (earlier_handlers)
{
  zoe_set_thread_name ("Main");
  pthread_atfork (prepare_to_fork, NULL, settle_child);
  g_assert_true (zoe_output (g_getenv ("CAPTURE")));
  if (in_child (fork ()))
    _exit (0);
}

static void
test_earlier_handlers (void)
{
  g_autofree char *path = test_path ("family.zoe"), *setting = g_strconcat ("CAPTURE=", path, NULL);
  g_autoptr (TestChild) family = test_scenario_start ("earlier_handlers", TEST_LIST (setting));

  test_child_succeed (family);
  assert_only_track (path, "Main", "Prepare");
}

TEST_SCENARIO (listens)
{
  if (in_child (fork ())) {
    put_zones ("Child", 1);
    test_scenario_tell (getpid ());
    test_scenario_pause ();
  }
}

static void
test_own_port (void)
{
  g_autoptr (TestChild) family =
      test_scenario_start ("listens", TEST_LIST ("ZOETROPE_LISTEN=0", "ZOETROPE_TOKEN=fixed"));
  gint64 child = test_child_read_number (family);
  g_autoptr (GPtrArray) programs = zoe_discover_programs ();

  g_assert_cmpuint (programs->len, ==, 2);
  const ZoeProgram *first = programs->pdata[0], *second = programs->pdata[1];
  g_assert_cmpint (first->pid + second->pid, ==, family->pid + child);
  g_assert_cmpuint (first->port, !=, second->port);
  g_assert_cmpstr (first->token, ==, second->token);
  test_child_succeed (family);
  g_assert_null (strstr (family->err, "busy"));
}

static gpointer
record_new_names (gpointer stop)
{
  for (int i = 0; !g_atomic_int_get ((int *) stop); i++) {
    char name[32];
    g_snprintf (name, sizeof name, "%d", i % 20000);
    put_zones (name, 10);
    if (i % 100 == 0)
      zoe_flush ();
  }
  return NULL;
}

/* The forks catch the other thread and the service thread with locks held and work half done. */
TEST_SCENARIO (busy_parent)
{
  int stop = FALSE;
  GThread *thread = g_thread_new ("Busy", record_new_names, &stop);
  ZoeQueue *queue = zoe_queue_open ("Queue");

  for (int i = 0; i < BUSY_FORKS; i++) {
    if (in_child (fork ())) {
      test_scenario_tell (getpid ());
      put_zones ("Child", CHILD_ZONES / 2);
      zoe_queue_close (queue);
      put_zones ("Child", CHILD_ZONES / 2);
      exit (0);
    }
  }
  g_atomic_int_set (&stop, TRUE);
  g_thread_join (thread);
}

static void
test_busy_parent (void)
{
  g_autofree char *parent = test_path ("family.zoe");
  g_autoptr (TestChild) family = test_scenario_start_recording ("busy_parent", parent, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  while (paths->len < BUSY_FORKS)
    g_ptr_array_add (paths, path_of_next_child (family));
  test_child_succeed (family);
  for (guint i = 0; i < paths->len; i++) {
    g_autoptr (ZoeCapture) capture = test_load (paths->pdata[i]);

    g_assert_cmpuint (capture->n_tracks, ==, 1);
    g_assert_cmpuint (test_count_zones (capture, "Child"), ==, CHILD_ZONES);
    g_assert_null (capture->notices[0]);
  }
}

/* The parent leaves something in each of the encoder's tables. */
TEST_SCENARIO (child_exits)
{
  int status;

  put_straddlers ();
  zoe_flush ();

  pid_t child = fork ();
  if (child == 0) {
    put_straddlers ();
    exit (0);
  }
  waitpid (child, &status, 0);
  g_assert_cmpint (status, ==, 0);
}

/* A leak checker would change it. */
static void
test_childs_status (void)
{
  g_autofree char *path = test_path ("run.zoe");
  g_autoptr (TestChild) child = test_scenario_start_recording ("child_exits", path, NULL);

  test_child_succeed (child);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);

  /* ThreadSanitizer refuses new threads in the child of a threaded program. */
  if (__tsan_init == NULL)
    g_test_add_func ("/fork/childs-status", test_childs_status);
  if (is_sanitized ())
    return g_test_run ();

  g_test_add_func ("/fork/own-files", test_own_files);
  g_test_add_func ("/fork/own-port", test_own_port);
  g_test_add_func ("/fork/one-time-axis", test_one_time_axis);
  g_test_add_func ("/fork/earlier-handlers", test_earlier_handlers);
  g_test_add_func ("/fork/busy-parent", test_busy_parent);
  g_test_add_data_func ("/fork/exec-or-exit", "idle_children", test_leaves_nothing);
  g_test_add_data_func ("/fork/without-handlers", "without_handlers", test_leaves_nothing);
  g_test_add_data_func ("/fork/daemon", "daemon", test_spares_parents_file);
  g_test_add_data_func ("/fork/asks-for-parents-file", "asks_for_parents_file", test_spares_parents_file);
  return g_test_run ();
}
