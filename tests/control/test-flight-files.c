/* Flight files on disk: those of earlier and other runs, and those that are flawed. */
#include "flight-support.h"

#include "collector/arena.h"
#include "io/error.h"

#include <fcntl.h>

TEST_SCENARIO (named)
{
  put_zones (g_getenv ("NAME"), 1);
  test_scenario_tell (0);
  test_scenario_pause ();
}

static TestChild *
start_named (const char *file, const char *name)
{
  g_autofree char *path = test_path (file), *variable = g_strconcat ("NAME=", name, NULL);
  TestChild *child = start_flight ("named", path, variable);

  test_child_read_number (child);
  return child;
}

static void
run_named (const char *file, const char *name, gboolean crashes)
{
  g_autoptr (TestChild) child = start_named (file, name);
  (crashes ? kill_child : test_child_succeed) (child);
}

static void
assert_holds (const char *file, const char *outline)
{
  g_autofree char *path = test_path (file);
  assert_outline (path, outline);
}

static guint
count_files (const char *prefix)
{
  g_autofree char *path = test_path (".");
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  guint count = 0;

  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    count += g_str_has_prefix (name, prefix);
  return count;
}

static void
test_restarts (void)
{
  g_autofree char *path = test_path ("run.zoe"), *copy = test_path ("run.1.zoe");

  run_named ("run.zoe", "Crash", TRUE);
  test_child_free (test_run (TEST_LIST ("/bin/cp", path, copy), NULL));
  for (int i = 0; i < 5; i++)
    run_named ("run.zoe", i < 4 ? "Clean" : "Last", FALSE);
  assert_holds ("run.old1.zoe", "Crash");
  assert_holds ("run.old5.zoe", "Clean");
  assert_holds ("run.zoe", "Last");
  g_assert_cmpuint (count_files ("run."), ==, 5);

  for (int i = 0; i < 6; i++)
    run_named ("run.zoe", "Again", TRUE);
  g_assert_cmpuint (count_files ("run.old"), ==, 6);
  assert_holds ("run.1.zoe", "Crash");
}

static void
test_pid_in_name (void)
{
  g_autoptr (TestChild) lasting = start_named ("run-%p", "Lasting");
  g_autofree char *name = g_strdup_printf ("run-%d", lasting->pid);

  for (int i = 0; i < 5; i++)
    run_named ("run-%p", "Brief", FALSE);
  g_assert_cmpuint (count_files ("run-"), ==, 4);
  assert_holds (name, "Lasting");
}

static void
test_second_program (void)
{
  g_autoptr (TestChild) first = start_named ("run.zoe", "First"), second = start_named ("run.zoe", "Second");
  g_autofree char *name = g_strdup_printf ("run.%d.zoe", second->pid), *path = test_path ("run.zoe");
  g_autoptr (ZoeCapture) running = test_load (path);

  g_assert_true (has_notice (running, "still running"));
  g_assert_false (has_notice (running, CRASH_NOTICE));
  test_child_succeed (second);
  test_assert_contains (second->err, "is taken by another program");
  assert_holds ("run.zoe", "First");
  assert_holds (name, "Second");
  test_child_succeed (first);
}

static void
test_other_file (void)
{
  g_autofree char *path = test_write_file ("notes", "Mine", -1);
  g_autoptr (TestChild) child = start_named ("notes", "Zone");

  test_child_succeed (child);
  test_assert_contains (child->err, "is not a flight file");
  g_autoptr (GBytes) bytes = test_read_file (path);
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), "Mine", 4);
}

TEST_SCENARIO (straddles)
{
  put_straddlers ();
  (void) raise (SIGKILL);
}

static int
open_crashed (const char *path)
{
  g_autoptr (TestChild) child = start_flight ("straddles", path, NULL);

  test_child_wait (child);
  return open (path, O_RDWR);
}

static void
put_at (int file, gsize offset, gconstpointer bytes, gsize size)
{
  g_assert_cmpint (pwrite (file, bytes, size, (off_t) offset), ==, (gssize) size);
}

static GError *
try_loading (const char *path)
{
  g_autoptr (ZoeSession) session = zoe_session_new ();
  GError *error = NULL;

  zoe_session_load (session, path, NULL, &error);
  return error;
}

static void
test_other_layout (void)
{
  g_autofree char *path = test_path ("flight");
  int file = open_crashed (path);

  put_at (file, offsetof (ZoeArena, label.layout), &(guint32){ 999 }, sizeof (guint32));
  close (file);

  g_autoptr (GError) error = try_loading (path);
  g_assert_error (error, ZOE_ERROR, ZOE_ERROR_NEWER_FORMAT);
  test_assert_contains (error->message, "arena layout 999");
}

static void
test_cut_and_zipped (void)
{
  g_autofree char *path = test_path ("flight"), *zipped = test_path ("flight.gz");
  int file = open_crashed (path);
  test_child_free (test_run (TEST_LIST ("/bin/gzip", "-1", "-k", path), NULL));
  g_autoptr (ZoeCapture) whole = test_load (path), unzipped = test_load (zipped);
  g_autofree char *expected = test_describe (whole), *found = test_describe (unzipped);

  g_assert_cmpstr (found, ==, expected);
  g_assert_no_errno (ftruncate (file, offsetof (ZoeArena, history) + 100));
  g_autoptr (ZoeCapture) cut = test_load (path);
  g_assert_true (has_notice (cut, "cut short or damaged"));

  g_assert_no_errno (ftruncate (file, sizeof (ZoeArenaLabel)));
  g_autoptr (GError) error = try_loading (path);
  g_assert_error (error, ZOE_ERROR, ZOE_ERROR_CUT);
  close (file);
}

/* Of gsize: the words that are not zero, and the one after each. Facts and names are checked as in any
 * capture. */
static GArray *
list_used_words (const guint32 *words)
{
  GArray *used = g_array_new (FALSE, FALSE, sizeof (gsize));

  for (gsize i = sizeof (ZoeArenaLabel) / sizeof *words; i < sizeof (ZoeArena) / sizeof *words; i++)
    if ((words[i] | words[i - 1]) != 0 && (i * sizeof *words < offsetof (ZoeArena, facts) + 32 ||
                                           i * sizeof *words >= offsetof (ZoeArena, anchors)))
      g_array_append_val (used, i);
  return used;
}

static guint32
spoil (guint32 word, guint32 other)
{
  const guint32 values[] = { 0,
                             G_MAXUINT32,
                             G_MAXINT32,
                             other,
                             word + 8,
                             word ^ 1U << g_test_rand_int_range (0, 32),
                             (guint32) g_test_rand_int (),
                             (word & ~63U) | (guint32) g_test_rand_int_range (0, 40) };
  return values[g_test_rand_int_range (0, G_N_ELEMENTS (values))];
}

static void
test_damage (void)
{
  g_autofree char *path = test_path ("flight");
  int file = open_crashed (path), rounds = g_test_thorough () ? 3000 : 200, noticed = 0;
  g_autoptr (GBytes) bytes = test_read_file (path);
  const guint32 *words = g_bytes_get_data (bytes, NULL);
  g_autoptr (GArray) used = list_used_words (words);
  g_autoptr (ZoeCapture) before = test_load (path);

  for (int round = 0; round < rounds; round++) {
    g_autoptr (ZoeSession) session = zoe_session_new ();
    gsize spoilt[8];

    for (gsize i = 0; i < G_N_ELEMENTS (spoilt); i++) {
      spoilt[i] = g_array_index (used, gsize, g_test_rand_int_range (0, (gint32) used->len));
      put_at (file, spoilt[i] * sizeof *words, &(guint32){ spoil (words[spoilt[i]], words[spoilt[i / 2]]) },
              sizeof *words);
    }
    if (zoe_session_load (session, path, NULL, NULL)) {
      g_autoptr (ZoeCapture) capture = test_session_capture (session);
      noticed += has_notice (capture, "damaged");
    }
    for (gsize i = 0; i < G_N_ELEMENTS (spoilt); i++)
      put_at (file, spoilt[i] * sizeof *words, &words[spoilt[i]], sizeof *words);
  }
  close (file);
  g_assert_cmpint (noticed, >, rounds / 2);

  /* The encoder has kept nothing from them. */
  g_autoptr (ZoeCapture) after = test_load (path);
  g_autofree char *expected = test_describe (before), *found = test_describe (after);
  g_assert_cmpstr (found, ==, expected);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/flight-files/restarts", test_restarts);
  g_test_add_func ("/flight-files/pid-in-name", test_pid_in_name);
  g_test_add_func ("/flight-files/second-program", test_second_program);
  g_test_add_func ("/flight-files/other-file", test_other_file);
  g_test_add_func ("/flight-files/other-layout", test_other_layout);
  g_test_add_func ("/flight-files/cut-and-zipped", test_cut_and_zipped);
  g_test_add_func ("/flight-files/damage", test_damage);
  return g_test_run ();
}
