#include "cli.h"
#include "game.h"

#include <json-glib/json-glib.h>

static JsonNode *
parse_output (const TestChild *child)
{
  g_autoptr (GError) error = NULL;
  JsonNode *root = json_from_string (child->out, &error);

  g_assert_no_error (error);
  return root;
}

static JsonObject *
first_of (JsonNode *root, const char *key)
{
  return json_array_get_object_element (json_object_get_array_member (json_node_get_object (root), key), 0);
}

static char *
query_xml (const char *path, const char *query)
{
  g_autoptr (TestChild) child = run_successfully (TEST_LIST ("xmllint", "--xpath", query, path));
  return g_strchomp (g_steal_pointer (&child->out));
}

static void
test_explain (void)
{
  g_autofree char *path = game_write (
      (Game){ 1, 200, .fault = FAULT_JOB, .extra = 20 * MS, .first_faulty = 30, .fault_period = 50 });
  g_autoptr (TestChild) json = run_successfully (CLI ("explain", path, "--json", "--frame", "80"));
  g_autoptr (TestChild) text = run_successfully (CLI ("explain", path));
  g_autoptr (JsonNode) root = parse_output (json);

  g_assert_cmpint (json_object_get_int_member (json_node_get_object (root), "frame"), ==, 80);
  g_assert_cmpstr (json_object_get_string_member (first_of (root, "causes"), "name"), ==, "Skin");
  g_assert_cmpint (json_object_get_int_member (first_of (root, "causes"), "extra_ns"), >, 19 * MS);
  test_assert_contains (text->out, "Skin ran longer");
  test_assert_contains (text->out, "Skin, waited for in Join");
  test_assert_contains (text->out, "every 50 frames");
  assert_fails (CLI ("explain", path, "--frame", "200"), "from 0 to 199");
  assert_fails (CLI ("explain", path, "--frame", "-1"), "--frame");
}

static void
test_compare (void)
{
  g_autofree char *old = game_write ((Game){ 1, 100 }), *again = game_write ((Game){ 2, 100 });
  g_autofree char *slower =
      game_write ((Game){ 3, 100, .fault = FAULT_LONGER, .extra = MS, .fault_period = 1 });
  g_autofree char *cold = game_write ((Game){ 4, 100, .fault = FAULT_NEW, .extra = 900 * MS });
  g_autofree char *single = game_write ((Game){ 5, 1 }), *junit = test_path ("junit.xml");
  g_autoptr (TestChild) same = run_successfully (CLI ("compare", old, again));
  g_autoptr (TestChild) worse = test_run (
      CLI ("compare", "--old", old, "--old", again, "--new", slower, "--new", slower, "--junit", junit),
      NULL);
  g_autoptr (TestChild) warmed = run_successfully (CLI ("compare", "--skip", "1", "--json", old, cold));
  g_autoptr (JsonNode) root = parse_output (warmed);
  g_autofree char *failed = query_xml (junit, "count(//testcase[@name='Main: Update > System 7']/failure)");

  test_assert_contains (same->err, "run-to-run noise is unknown");
  test_assert_contains (same->out, "No regressions");
  g_assert_cmpint (worse->status, ==, 1);
  test_assert_contains (worse->err, "only roughly known");
  test_assert_contains (worse->out, "REGRESSION");
  g_assert_cmpstr (failed, ==, "1");
  g_assert_cmpstr (json_object_get_string_member (first_of (root, "zones"), "name"), ==, "Update");
  g_assert_null (strstr (warmed->out, "Compile"));
  test_child_free (run_successfully (CLI ("compare", "--threshold", "200", old, slower)));
  assert_fails (CLI ("compare", old), "two captures");
  assert_fails (CLI ("compare", single, single), "noise");
  assert_fails (CLI ("compare", old, again, "--skip", "100"), "No frame is left");
  assert_fails (CLI ("compare", old, again, "--junit", again), "Cannot write over");
}

static void
test_check (void)
{
  const char *name = "<b>a|b</b> \"*&\x1b[0m";
  ZoeComposer *composer = test_compose ();

  zoe_composer_add_frames (composer, 0,
                           (ZoeFrame[]){ { 0, MS, 0 }, { MS, 2 * MS, 1 }, { 2 * MS, 9 * MS, 2 } }, 3);
  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, test_site ("Main"), 0);
  zoe_composer_begin (composer, test_site (name), 2 * MS);
  zoe_composer_end (composer, 8 * MS, 0, ZOE_NO_DETAILS);

  g_autofree char *path = test_compose_file (), *markdown = test_path ("out.md"),
                  *junit = test_path ("out.xml");
  g_autofree char *tight = test_write_file ("tight.ini", "[frame]\ntime = 5 ms\ntime.median = 2 ms\n", -1);
  g_autofree char *loose = test_write_file ("loose.ini", "[frame]\ntime = 7 ms\n", -1);
  g_autofree char *wrong = test_write_file ("wrong.ini", "[zone Nothing]\ntime = 7 ms\n", -1);
  g_autoptr (TestChild) broken =
      test_run (CLI ("check", path, "--budgets", tight, "--markdown", markdown, "--junit", junit), NULL);
  g_autoptr (TestChild) kept = run_successfully (CLI ("check", path, "--budgets", loose, "--json"));
  g_autoptr (JsonNode) root = parse_output (kept);
  g_autoptr (GBytes) table = test_read_file (markdown);
  g_autofree char *message = query_xml (junit, "string(//failure/@message)");

  g_assert_cmpint (broken->status, ==, 1);
  test_assert_contains (broken->out, "The worst is frame 2, at 7.000 ms: <b>a|b</b> \"*&\\u001b[0m is new");
  test_assert_contains (message, "<b>a|b</b> \"*&\\u001b[0m is new");
  test_assert_contains ((const char *) g_bytes_get_data (table, NULL), "\\<b\\>a\\|b\\</b\\> \"\\*\\&");
  g_assert_cmpint (json_object_get_int_member (first_of (root, "budgets"), "measured"), ==, 7 * MS);
  assert_fails (CLI ("check", path, "--budgets", wrong), "matches no zone");
  assert_fails (CLI ("check", path, "--budgets", loose, "--junit", loose), "Cannot write over");
  assert_fails (CLI ("check", path), "--budgets");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/commands/explain", test_explain);
  g_test_add_func ("/commands/compare", test_compare);
  g_test_add_func ("/commands/check", test_check);
  return g_test_run ();
}
