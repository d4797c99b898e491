/* Every command, with odd names, paths and locales, a full disk, and a terminal. */
#include "cli.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <signal.h>

#define ODD_NAME "=<b>&\"x\"|`$(y)`\033[2J\a\xff\n]]>"
#define ODD_FILE "a b \xe9\xff"

/* IN, OUT and BUDGETS stand for paths. */
static const char *const commands[] = {
  "info IN",
  "info IN --json -o OUT.txt",
  "report IN --min-ms 0.001",
  "report IN --json",
  "tree IN --columns all",
  "tree IN --csv",
  "totals IN",
  "stats IN",
  "stats IN --json",
  "stats IN --csv -o OUT.csv",
  "frames IN --each --budget-ms 1.5",
  "frames IN --json",
  "counters IN",
  "counters IN --csv",
  "locks IN",
  "nodes IN",
  "messages IN",
  "explain IN",
  "explain IN --json",
  "compare IN IN --all --threshold 2.5",
  "compare IN IN --all --markdown OUT.md",
  "check IN --budgets BUDGETS",
  "check IN --budgets BUDGETS --junit OUT.xml",
  "export IN -o OUT.json",
  "export IN -o OUT.csv",
  "export IN -o OUT.folded",
  "export IN -o OUT.svg",
};

static char *
write_capture (const char *name)
{
  ZoeComposer *composer = test_compose ();
  guint32 site = test_site (ODD_NAME);
  ZoeFrame frames[60];

  for (gint64 i = 0, time = 0; i < (gint64) G_N_ELEMENTS (frames); time = frames[i++].end)
    frames[i] = (ZoeFrame){ time, time + (i == 30 ? 9876543 : 1234567 + i), (guint64) i, .thread = 1 };
  zoe_composer_add_fact (composer, ZOE_FACT_INFO, ODD_NAME, ODD_NAME);
  zoe_composer_add_fact (composer, ZOE_FACT_NOTICE, "odd", ODD_NAME);
  zoe_composer_add_frames (composer, 0, frames, G_N_ELEMENTS (frames));
  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, site, 0);
  for (const ZoeFrame *frame = frames; frame < frames + G_N_ELEMENTS (frames); frame++) {
    ZoeDetail real = { ZOE_DETAIL_DOUBLE, site, .real = 2.5 };

    zoe_composer_begin (composer, site, frame->start);
    zoe_composer_end (composer, frame->end - 5, 0, test_pack_details (&real, 1));
    zoe_composer_add_record (
        composer,
        &(ZoeRecord){ ZOE_RECORD_COUNTER_SET, 0, site, .time = frame->start, .value = real.integer },
        ZOE_NO_DETAILS);
    zoe_composer_add_record (
        composer, &(ZoeRecord){ ZOE_RECORD_MESSAGE, 0, site, .time = frame->start },
        TEST_DETAILS ({ ZOE_DETAIL_MESSAGE, .natural = strlen (ODD_NAME), .text = ODD_NAME }));
  }

  g_autofree char *composed = test_compose_file ();
  char *path = test_path (name);
  g_assert_no_errno (g_rename (composed, path));
  return path;
}

typedef struct {
  TestChild *child;
  char *written; /* the path of its output file, or NULL */
} Run;

static void
run_clear (Run *run)
{
  test_child_free (run->child);
  g_free (run->written);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, run_clear)

/* All its files' names start with `stem`. The shell runs `prelude` first. */
static Run
run_command (const char *command, const char *input, const char *stem, const char *prelude)
{
  g_autofree char *script = g_strconcat (prelude, "; exec \"$@\"", NULL),
                  *budgets = g_strconcat (stem, ".ini", NULL);
  g_autofree char *budgets_path = test_write_file (budgets, "[frame]\ntime = 1.5 ms\n", -1),
                  *output = test_path (stem);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) words = g_strsplit (command, " ", -1);
  Run run = { 0 };

  g_strv_builder_add_many (builder, "/bin/sh", "-c", script, "sh", g_getenv ("ZOETROPE_CLI"), NULL);
  for (char **word = words; *word != NULL; word++)
    if (g_str_has_prefix (*word, "OUT"))
      g_strv_builder_add (builder, run.written = g_strconcat (output, *word + strlen ("OUT"), NULL));
    else
      g_strv_builder_add (builder, g_str_equal (*word, "IN")        ? input
                                   : g_str_equal (*word, "BUDGETS") ? budgets_path
                                                                    : *word);

  g_auto (GStrv) argv = g_strv_builder_end (builder);
  run.child = test_run ((const char *const *) argv, NULL);
  return run;
}

static void
assert_same_file (const char *path, const char *expected)
{
  g_autoptr (GBytes) bytes = test_read_file (path), wanted = test_read_file (expected);
  g_assert_cmpstr (g_bytes_get_data (bytes, NULL), ==, g_bytes_get_data (wanted, NULL));
}

static void
assert_same_results (const char *stem, const char *prelude)
{
  g_autofree char *plain = write_capture ("plain"), *other = write_capture (stem);

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++) {
    g_auto (Run) expected = run_command (commands[i], plain, "plain", "true"),
                 run = run_command (commands[i], other, stem, prelude);

    g_test_message ("%s", commands[i]);
    g_assert_cmpint (run.child->status, ==, g_str_has_prefix (commands[i], "check"));
    g_assert_cmpstr (run.child->out, ==, expected.child->out);
    if (run.written != NULL)
      assert_same_file (run.written, expected.written);
  }
}

TEST_SCENARIO (reads_commas)
{
  g_assert_nonnull (setlocale (LC_ALL, ""));
  g_assert_cmpstr (localeconv ()->decimal_point, ==, ",");
  zoe_counter_set ("Half", 0.5);
}

static void
test_paths_and_locale (void)
{
  g_autofree char *locale = test_path ("de_DE.UTF-8"), *folder = g_path_get_dirname (locale);
  g_autofree char *prelude = g_strdup_printf ("export LOCPATH='%s' LC_ALL=de_DE.UTF-8", folder);
  g_autoptr (TestChild) definer =
      test_run (TEST_LIST ("/bin/sh", "-c", "localedef -i de_DE -f UTF-8 \"$0\"", locale), NULL);

  assert_same_results (ODD_FILE, definer->status == 0 ? prelude : "true");
  if (definer->status != 0) {
    g_test_skip ("localedef cannot make de_DE, so only the paths were tried");
    return;
  }

  g_auto (Run) recorded =
      run_command ("record -o OUT.zoe -- IN --scenario reads_commas", test_program (), ODD_FILE, prelude);
  g_assert_cmpint (recorded.child->status, ==, 0);
  g_autoptr (ZoeCapture) capture = test_load (recorded.written);
  for (gsize i = 0; i < capture->n_facts; i++)
    g_assert_false (g_regex_match_simple ("^\\d+,\\d+$", capture->facts[i].value, 0, 0));
  g_assert_cmpuint (capture->totals.counter_samples, ==, 1);
}

static void
assert_is_text (const char *text)
{
  g_assert_true (g_utf8_validate (text, -1, NULL));
  g_assert_null (strpbrk (text, "\033\a"));
}

static void
test_names_stay_text (void)
{
  g_autofree char *input = write_capture ("odd");

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++) {
    g_auto (Run) run = run_command (commands[i], input, "odd", "true");
    g_autoptr (GBytes) file = run.written != NULL ? test_read_file (run.written) : g_bytes_new ("", 1);
    const char *text = g_bytes_get_data (file, NULL);

    g_test_message ("%s", commands[i]);
    assert_is_text (run.child->out);
    assert_is_text (run.child->err);
    if (g_str_has_suffix (commands[i], ".csv"))
      g_assert_false (g_regex_match_simple ("(^|,)\"?=", text, G_REGEX_MULTILINE, 0));
    assert_is_text (text);
    if (g_regex_match_simple ("\\.(md|xml|svg)$", commands[i], 0, 0))
      g_assert_false (g_regex_match_simple ("<b>|]]>", text, 0, 0));
  }
}

/* A limit on the size of files stands for the disk. Its signal, unless ignored, kills in the middle of a
 * write. */
static void
test_full_disk_and_kill (void)
{
  static const char *const endings[] = { "zoe", "json", "json.gz", "csv", "png", "svg", "pdf" };
  g_autofree char *input = write_capture ("input");

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (endings); i++) {
    gboolean is_killed = i >= G_N_ELEMENTS (endings);
    const char *ending = endings[i % G_N_ELEMENTS (endings)];
    g_autofree char *command = g_strconcat ("export IN -o OUT.", ending, NULL),
                    *name = g_strconcat ("old.", ending, NULL);
    g_autofree char *old = test_write_file (name, "earlier", -1);
    g_auto (Run) run = run_command (command, input, "old",
                                    is_killed ? "ulimit -c 0; ulimit -f 1" : "trap '' XFSZ; ulimit -f 1");
    g_autoptr (GBytes) left = test_read_file (old);

    g_assert_cmpstr (g_bytes_get_data (left, NULL), ==, "earlier");
    g_assert_cmpint (run.child->status, ==, is_killed ? 128 + SIGXFSZ : 2);
    if (!is_killed) {
      test_assert_contains (run.child->err, g_strerror (EFBIG));
      assert_unharmed (old, "earlier");
    }
  }
}

/* The load waits on standard input until the bar has been seen. */
static void
test_progress_bar (void)
{
  int terminal = posix_openpt (O_RDWR | O_NOCTTY | O_CLOEXEC);
  g_autoptr (GString) shown = g_string_new (NULL);
  char byte;

  g_assert_no_errno (unlockpt (terminal));
  g_autoptr (TestChild) cli = test_child_start (TEST_LIST ("/bin/sh", "-c", "exec \"$0\" info - 2>\"$1\"",
                                                           g_getenv ("ZOETROPE_CLI"), ptsname (terminal)),
                                                NULL);
  while (!g_str_has_suffix (shown->str, "\rLoading ") && read (terminal, &byte, 1) == 1)
    g_string_append_c (shown, byte);
  g_assert_cmpint (dprintf (cli->input, "[{\"ph\":\"i\",\"ts\":0}]"), >, 0);
  test_child_succeed (cli);
  while (read (terminal, &byte, 1) == 1)
    g_string_append_c (shown, byte);
  close (terminal);

  g_assert_true (g_str_has_suffix (shown->str, "\r\033[K"));
  test_assert_contains (shown->str, "\rLoading ");
  assert_is_text (cli->out);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/surroundings/paths-and-locale", test_paths_and_locale);
  g_test_add_func ("/surroundings/names-stay-text", test_names_stay_text);
  g_test_add_func ("/surroundings/full-disk-and-kill", test_full_disk_and_kill);
  g_test_add_func ("/surroundings/progress-bar", test_progress_bar);
  return g_test_run ();
}
