/* Plug-ins, static links, and more than one copy of the collector. The programs are in linking/. */
#include "sanitizers.h"
#include "scenarios.h"

#define RELOADS 1000
#define BOTH_BUILDS "Load first Run first Unload first Load second Run second(Named second) Unload second"

static char *
built (const char *name)
{
  g_autofree char *folder = g_path_get_dirname (test_program ());
  return g_build_filename (folder, "linking", name, NULL);
}

static TestChild *
start_recording (const char *const *argv)
{
  g_autofree char *path = test_path ("run.zoe"), *setting = g_strconcat ("ZOETROPE_OUTPUT=", path, NULL);
  return test_child_start (argv, TEST_LIST (setting, "ZOETROPE_LISTEN=localhost:0"));
}

static TestChild *
start_host (const char *host, const char *rounds, const char *first, const char *second)
{
  g_autofree char *program = built (host), *path = test_path ("plugin.so");
  g_autofree char *first_path = built (first), *second_path = built (second);

  return start_recording (TEST_LIST (program, path, rounds, first_path, second_path));
}

/* A second collector would have said where it listens, and that the file is taken. */
static ZoeCapture *
finish_one_capture (TestChild *child)
{
  g_autofree char *path = test_path ("run.zoe");

  test_child_succeed (child);
  g_assert_true (g_regex_match_simple ("^zoetrope: listening on [^\n]*\n\\z", child->err, 0, 0));

  ZoeCapture *capture = test_load (path);
  g_assert_true (capture->complete);
  g_assert_cmpuint (capture->n_processes, ==, 1);
  g_assert_null (capture->notices[0]);
  return capture;
}

static void
test_reload (void)
{
  g_autoptr (TestChild) host =
      start_host ("plugin-host", G_STRINGIFY (RELOADS), "libfirst.so", "libsecond.so");
  g_autoptr (ZoeCapture) capture = finish_one_capture (host);
  g_autoptr (GString) expected = g_string_new (BOTH_BUILDS);

  for (int i = 1; i < RELOADS; i++)
    g_string_append (expected, " " BOTH_BUILDS);
  assert_first_track (capture, expected->str);

  /* A site that is loaded again is the same site. */
  g_assert_cmpuint (capture->n_sites, <, 50);
}

static void
test_static_host (void)
{
  if (skip_if_sanitized ())
    return;

  g_autoptr (TestChild) host = start_host ("static-plugin-host", "1", "libfirst.so", "libsecond-copy.so");
  g_autoptr (ZoeCapture) capture = finish_one_capture (host);

  /* A plug-in that holds a copy stays loaded. */
  assert_first_track (capture,
                      "Host(Load first Run first Unload first Load second Run second(Named second))");
}

static void
test_copies_in_libraries (void)
{
  if (skip_if_sanitized ())
    return;

  g_autofree char *program = built ("two-libraries");
  g_autoptr (TestChild) child = start_recording (TEST_LIST (program));
  g_autoptr (ZoeCapture) capture = finish_one_capture (child);
  g_autofree char *outline = test_outline (capture, capture->tracks[0]);

  g_assert_cmpuint (capture->n_tracks, ==, 1);
  test_assert_contains (outline, " Run first Run second(Named second) ");
  g_assert_cmpuint (test_count_zones (capture, "Load first") + test_count_zones (capture, "Load second"), ==,
                    2);
}

/* These copies cannot see each other, so each records by itself. */
static void
test_copies_in_plugins (void)
{
  if (skip_if_sanitized ())
    return;

  g_autofree char *cli = g_test_build_filename (G_TEST_BUILT, "../src/cli/zoetrope-cli", NULL);
  g_autofree char *host = built ("plugin-host"), *first = built ("libfirst-copy.so"),
                  *second = built ("libsecond.so");
  g_autofree char *plugin = test_path ("plugin.so"), *path = test_path ("run.zoe");
  g_autoptr (TestChild) record =
      test_child_start (TEST_LIST (cli, "record", "-o", path, "--", host, plugin, "1", second, first), NULL);

  test_child_succeed (record);
  g_autoptr (ZoeCapture) capture = test_load (path);
  g_assert_cmpuint (test_count_zones (capture, "Run first"), ==, 1);
  g_assert_cmpuint (test_count_zones (capture, "Run second"), ==, 1);
  g_assert_null (capture->notices[0]);
}

static void
test_other_version (void)
{
  g_autoptr (TestChild) host = start_host ("plugin-host", "1", "libfirst.so", "libother-version.so");
  g_autofree char *path = test_path ("run.zoe");

  g_assert_cmpint (test_child_wait (host), ==, 1);
  test_assert_contains (host->out, "undefined symbol: zoe_recording_for_header_version_0");

  g_autoptr (ZoeCapture) capture = test_load (path);
  assert_first_track (capture, "Load first Run first Unload first");
}

static void
test_static (gconstpointer name)
{
  if (skip_if_sanitized ())
    return;

  g_autofree char *program = built (name), *path = test_path ("run.zoe");
  g_autofree char *setting = g_strconcat ("ZOETROPE_OUTPUT=", path, NULL);
  g_autoptr (TestChild) child =
      test_child_start (TEST_LIST (program), TEST_LIST (setting, "ZOETROPE_LISTEN=0"));
  g_autoptr (ZoeCapture) capture = finish_one_capture (child);

  assert_first_track (capture, "Constructor main(Threads) At exit Destructor");
  g_assert_cmpuint (test_count_zones (capture, "Work"), ==, 300000);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/linking/reload", test_reload);
  g_test_add_func ("/linking/other-version", test_other_version);
  g_test_add_func ("/linking/copies/in-host", test_static_host);
  g_test_add_func ("/linking/copies/in-libraries", test_copies_in_libraries);
  g_test_add_func ("/linking/copies/in-plugins", test_copies_in_plugins);
  g_test_add_data_func ("/linking/static/archive", "static-archive", test_static);
  g_test_add_data_func ("/linking/static/lto", "static-lto", test_static);
  return g_test_run ();
}
