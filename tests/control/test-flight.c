/* What a flight file holds, however its program came by it and ended. */
#include "flight-support.h"

#include "sanitizers.h"

#include <pthread.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#define DEEP 5000
#define LONG_NAMES 3500 /* which take more than the arena has for them */

static char *
crash (const char *scenario)
{
  char *path = test_path ("flight.zoe");
  g_autoptr (TestChild) child = start_flight (scenario, path, NULL);

  g_assert_cmpint (test_child_wait (child), ==, 128 + SIGKILL);
  g_assert_cmpstr (child->err, ==, "");
  return path;
}

static void
assert_saves_alike (const char *path)
{
  g_autofree char *saved_path = test_path ("saved.zoe");
  g_autoptr (TestChild) export =
      test_run (TEST_LIST (g_getenv ("ZOETROPE_CLI"), "export", path, "-o", saved_path), NULL);

  g_assert_cmpint (export->status, ==, 0);
  g_autoptr (ZoeCapture) original = test_load (path), saved = test_load (saved_path);
  g_autofree char *expected = test_describe (original), *found = test_describe (saved);
  g_autoptr (GBytes) bytes = test_read_file (saved_path);

  g_assert_cmpstr (found, ==, expected);
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), 8, ZOE_MAGIC, 8);
  g_assert_cmpint (has_notice (saved, CRASH_NOTICE), ==, has_notice (original, CRASH_NOTICE));
}

TEST_SCENARIO (straddles)
{
  put_straddlers ();
  (void) raise (SIGKILL);
}

static void
test_straddlers (void)
{
  g_autofree char *path = crash ("straddles");
  g_autoptr (ZoeCapture) capture = test_load (path);
  g_autoptr (GArray) zones = test_list_zones (capture, test_find_track (capture, "Main"));

  assert_outline (path, "Outer!(Load(Job~ Job) Parked~ Inner!) Parked!");
  g_assert_cmpstr (test_zone (zones, 1)->details, ==, "before=1 after=2");
  g_assert_cmpuint (capture->totals.async_zones, ==, 1);
  g_assert_cmpuint (capture->totals.flows, ==, 1);
  g_assert_cmpuint (capture->totals.messages, ==, 1);
  g_assert_cmpuint (capture->n_frames, ==, 1);
  g_assert_cmpuint (capture->frame_sets[0].n_frames, ==, 1);
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_INFO, "scene"), ==, "Cave");
  g_assert_true (has_notice (capture, CRASH_NOTICE));
  g_assert_false (has_notice (capture, "damaged"));
  assert_saves_alike (path);
}

TEST_SCENARIO (straddles_and_exits)
{
  put_straddlers ();
}

static void
test_clean_exit (void)
{
  g_autofree char *path = test_path ("flight"), *output = test_path ("output.zoe");
  g_autofree char *variable = g_strconcat ("ZOETROPE_OUTPUT=", output, NULL);
  g_autoptr (TestChild) child = start_flight ("straddles_and_exits", path, variable);
  struct stat status;

  test_child_succeed (child);
  g_autoptr (ZoeCapture) flight = test_load (path), whole = test_load (output);
  g_autofree char *found = test_describe (flight), *expected = test_describe (whole);

  g_assert_cmpstr (found, ==, expected);
  assert_outline (output, "Outer!(Load(Job~ Job) Parked~ Inner!) Parked!");
  g_assert_true (flight->complete);
  g_assert_false (has_notice (flight, CRASH_NOTICE));
  g_assert_no_errno (stat (path, &status));
  g_assert_cmpint (status.st_mode & 0777, ==, 0600);
  g_assert_cmpint (status.st_blocks * 512, >=, 64 << 20);
  assert_saves_alike (path);
}

TEST_SCENARIO (deep)
{
  for (int i = 0; i < DEEP; i++)
    zoe_begin ("Level");
  zoe_flush ();
  zoe_end ("Level");
  g_usleep (3000);
  zoe_marker ("Last");
  (void) raise (SIGKILL);
}

static void
test_deep (void)
{
  g_autofree char *path = crash ("deep");
  g_autoptr (ZoeCapture) capture = test_load (path);
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);

  g_assert_cmpuint (capture->totals.zones, ==, DEEP);
  g_assert_cmpuint (capture->totals.unfinished_zones, ==, DEEP - 1);
  g_assert_cmpint (test_zone (zones, 0)->end - test_zone (zones, DEEP - 1)->end, >=, 2900000);
}

TEST_SCENARIO (too_deep)
{
  put_zones ("Done", 1);
  for (int i = 0; i < 100000; i++)
    zoe_begin ("Level");
  zoe_flush ();
  (void) raise (SIGKILL);
}

static void
test_too_deep (void)
{
  g_autofree char *path = crash ("too_deep");
  g_autoptr (ZoeCapture) capture = test_load (path);

  g_assert_cmpuint (test_count_zones (capture, "Done"), ==, 1);
  g_assert_true (has_notice (capture, "could not be recovered"));
}

TEST_SCENARIO (calls_late)
{
  ZoeName early = zoe_name ("Early");
  g_autofree char *output = g_strconcat (g_getenv ("FILE"), ".output", NULL);

  zoe_set_info ("scene", "Cave");
  g_assert_true (zoe_output (output));
  g_assert_cmpint (zoe_listen ("127.0.0.1:0", "token"), >, 0);
  zoe_begin_named (early);
  put_zones ("Packed", 1);
  zoe_flush ();
  put_zones ("Raw", 1);
  g_assert_true (zoe_flight (g_getenv ("FILE")));
  g_assert_false (zoe_flight (output));
  put_zones ("After", 1);
  (void) raise (SIGKILL);
}

static void
test_late_call (void)
{
  g_autofree char *path = test_path ("late"), *variable = g_strconcat ("FILE=", path, NULL);
  g_autoptr (TestChild) child = test_scenario_start ("calls_late", TEST_LIST (variable));

  g_assert_cmpint (test_child_wait (child), ==, 128 + SIGKILL);
  assert_outline (path, "Early!(Packed Raw After)");

  g_autoptr (ZoeCapture) capture = test_load (path);
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_INFO, "scene"), ==, "Cave");
}

static gpointer
ask_for_flight (gpointer path)
{
  return GINT_TO_POINTER (zoe_flight (path));
}

TEST_SCENARIO (calls_too_late)
{
  g_autofree char *path = g_strconcat (g_getenv ("ZOETROPE_OUTPUT"), ".flight", NULL);

  put_zones ("Before", 1);
  g_assert_null (g_thread_join (g_thread_new (NULL, ask_for_flight, path)));
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
  put_zones ("After", 1);
}

static void
test_too_late (void)
{
  g_autofree char *path = test_path ("output.zoe");
  g_autoptr (TestChild) child = test_scenario_start_recording ("calls_too_late", path, NULL);

  test_child_succeed (child);
  test_assert_contains (child->err, "another thread has recorded already");
  assert_outline (path, "Before After");
}

static void
in_early_handler (void)
{
  put_zones ("Before", 1); /* a new name would move the child off the file first */
  zoe_name ("Made in the child");
  zoe_set_info ("side", "child");
  put_zones ("Handler", 1);
}

/* The handler runs before the collector's, while the child still has its parent's file mapped. */
TEST_SCENARIO (forks)
{
  pthread_atfork (NULL, NULL, in_early_handler);
  g_assert_true (zoe_flight (g_getenv ("FILE")));
  put_zones ("Before", 1);

  ZoeZoneHandle skipped = g_getenv ("IN_SKIPPED_ZONE") != NULL ? zoe_site_skip () : 0;
  pid_t child = fork ();
  zoe_site_end (skipped);
  if (child == 0) {
    put_zones ("Before", 1);
    put_zones ("Child", 1);
    (void) raise (SIGKILL);
  }
  put_zones ("Parent", 1);
  waitpid (child, NULL, 0);
  put_zones ("After", 1);
  test_scenario_tell (child);
  (void) raise (SIGKILL);
}

static void
test_fork (gconstpointer also)
{
  if (skip_if_sanitized ())
    return;

  g_autofree char *path = test_path ("run.zoe"), *variable = g_strconcat ("FILE=", path, NULL);
  g_autoptr (TestChild) parent = test_scenario_start ("forks", TEST_LIST (variable, also));
  g_autofree char *name = g_strdup_printf ("run.%d.zoe", (int) test_child_read_number (parent));
  g_autofree char *childs_path = test_path (name);

  test_child_wait (parent);
  assert_outline (path, "Before Parent After");
  assert_outline (childs_path, "Before Child");

  g_autoptr (ZoeCapture) parents = test_load (path), childs = test_load (childs_path);
  g_assert_null (zoe_capture_find_fact (parents, 0, ZOE_FACT_INFO, "side"));
  g_assert_cmpstr (zoe_capture_find_fact (childs, 0, ZOE_FACT_INFO, "side"), ==, "child");
}

TEST_SCENARIO (long_names)
{
  struct rlimit limit;

  getrlimit (RLIMIT_FSIZE, &limit);
  limit.rlim_cur = (rlim_t) g_ascii_strtoull (g_getenv ("MOST_MIB"), NULL, 10) << 20;
  setrlimit (RLIMIT_FSIZE, &limit);
  if (!zoe_flight (g_getenv ("FILE")))
    return;

  for (int i = 0; i < LONG_NAMES; i++) {
    g_autofree char *name = g_strdup_printf ("%4000d", i);
    put_zones (name, 1);
  }
}

/* Returns how many names had no room, or -1 if the file had none. */
static gint64
run_with_room (const char *most, const char *complaint)
{
  g_autofree char *path = test_path (most), *variable = g_strconcat ("FILE=", path, NULL);
  g_autoptr (TestChild) child = test_scenario_start ("long_names", TEST_LIST (variable, most));

  test_child_succeed (child);
  test_assert_contains (child->err, complaint);
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return -1;

  g_autoptr (ZoeCapture) capture = test_load (path);
  g_assert_true (capture->complete);
  g_assert_cmpuint (capture->totals.zones, >=, LONG_NAMES);
  return (gint64) test_count_zones (capture, "Zoetrope: too many names");
}

/* A page past the end of a file raises SIGBUS, as one for which the disk has no room does. */
static void
test_no_room (void)
{
  g_assert_cmpint (run_with_room ("MOST_MIB=100", ""), ==, 0);
  g_assert_cmpint (run_with_room ("MOST_MIB=64", "New names are not recorded"), >, 1000);
  g_assert_cmpint (run_with_room ("MOST_MIB=10", "File too large"), ==, -1);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/flight/straddlers", test_straddlers);
  g_test_add_func ("/flight/clean-exit", test_clean_exit);
  g_test_add_func ("/flight/deep", test_deep);
  g_test_add_func ("/flight/too-deep", test_too_deep);
  g_test_add_func ("/flight/late-call", test_late_call);
  g_test_add_func ("/flight/too-late", test_too_late);
  g_test_add_data_func ("/flight/fork", NULL, test_fork);
  g_test_add_data_func ("/flight/fork-in-skipped-zone", "IN_SKIPPED_ZONE=1", test_fork);
  g_test_add_func ("/flight/no-room", test_no_room);
  return g_test_run ();
}
