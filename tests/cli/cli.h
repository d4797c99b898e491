#pragma once

#include "fixtures.h"

#include <json-glib/json-glib.h>

#define CLI(...) TEST_LIST (g_getenv ("ZOETROPE_CLI"), __VA_ARGS__)
#define SCENARIO(name) test_program (), "--scenario", name

static inline TestChild *
run_successfully (const char *const *argv)
{
  TestChild *child = test_run (argv, NULL);
  test_child_succeed (child);
  return child;
}

/* Status 2, nothing on standard output, and a message that names the cause. */
static inline void
assert_fails (const char *const *argv, const char *cause)
{
  g_autoptr (TestChild) child = test_run (argv, NULL);

  test_assert_contains (child->err, cause);
  g_assert_cmpstr (child->out, ==, "");
  g_assert_cmpint (child->status, ==, 2);
}

/* No draft may be left beside it either. */
static inline void
assert_unharmed (const char *path, const char *contents)
{
  g_autoptr (GBytes) bytes = test_read_file (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);

  g_assert_cmpstr (g_bytes_get_data (bytes, NULL), ==, contents);
  for (const char *entry; (entry = g_dir_read_name (entries)) != NULL;)
    g_assert_false (g_str_has_suffix (entry, ".part"));
}

static inline JsonNode *
parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  JsonNode *root = json_from_string (text, &error);

  g_assert_no_error (error);
  return root;
}

static inline JsonNode *
run_for_json (const char *const *argv)
{
  g_autoptr (TestChild) cli = run_successfully (argv);
  return parse (cli->out);
}

/* `expected` is every match of the JSONPath, as JSON. */
static inline void
assert_query (JsonNode *root, const char *path, const char *expected)
{
  g_autoptr (JsonNode) matches = json_path_query (path, root, NULL);
  g_autoptr (JsonNode) wanted = parse (expected);
  g_autofree char *text = json_to_string (matches, FALSE);

  if (!json_node_equal (matches, wanted))
    g_error ("%s is %s, not %s", path, text, expected);
}
