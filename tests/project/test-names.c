/* No type or function is defined twice. The linker would not say so: it lets a program's function replace one
 * in a static library. The argument is the src folder. */
#include "support.h"

/* Files that are there to stand in for another. */
#define ALTERNATIVES "/(stand-ins|hook-monitoring)\\.c$"

#define FUNCTION "^(?!static)\\S.*\\n(zoe_\\w+) \\("
#define TYPE "(?|^\\} (Zoe\\w+);|^G_DECLARE_\\w+ \\((Zoe\\w+))"

static void
note_definitions (const char *path, GHashTable *homes, GString *faults)
{
  g_autoptr (GRegex) definition =
      g_regex_new (g_str_has_suffix (path, ".h") ? TYPE : FUNCTION, G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *text = NULL;
  g_autoptr (GMatchInfo) match = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  for (g_regex_match (definition, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    char *name = g_match_info_fetch (match, 1);
    const char *home = g_hash_table_lookup (homes, name);

    if (home != NULL && !g_str_equal (home, path))
      g_string_append_printf (faults, "%s is in both %s and %s\n", name, home, path);
    g_hash_table_insert (homes, name, g_strdup (path));
  }
}

static char *
find_twins (const char *folder)
{
  g_autoptr (TestChild) find = test_child_start (TEST_LIST ("find", folder, "-name", "*.[ch]"), NULL);
  g_autoptr (GHashTable) homes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  GString *faults = g_string_new (NULL);

  test_child_succeed (find);
  g_auto (GStrv) paths = g_strsplit (g_strchomp (find->out), "\n", 0);
  for (char **path = paths; *path != NULL; path++)
    if (!g_regex_match_simple (ALTERNATIVES, *path, 0, 0))
      note_definitions (*path, homes, faults);
  g_assert_cmpuint (g_hash_table_size (homes), >, 0);
  return g_string_free (faults, FALSE);
}

static void
test_source (gconstpointer folder)
{
  g_autofree char *faults = find_twins (folder);

  g_assert_cmpstr (faults, ==, "");
}

static void
test_catches_twins (void)
{
  static const char function[] = "static int\nzoe_own (void)\n{\n}\n\nvoid\nzoe_twin (void)\n{\n}\n";
  g_autofree char *first = test_write_file ("first.c", function, -1), *folder = g_path_get_dirname (first);

  g_free (test_write_file ("second.c", function, -1));
  g_free (test_write_file ("plain.h", "typedef struct {\n} ZoeTwin;\n", -1));
  g_free (test_write_file ("object.h", "G_DECLARE_FINAL_TYPE (ZoeTwin, zoe_twin, ZOE, TWIN, GObject)\n", -1));

  g_autofree char *faults = find_twins (folder);
  test_assert_contains (faults, "zoe_twin is in both");
  test_assert_contains (faults, "ZoeTwin is in both");
  g_assert_null (strstr (faults, "zoe_own"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 2);

  g_test_add_data_func ("/project/names/source", argv[1], test_source);
  g_test_add_func ("/project/names/catches-twins", test_catches_twins);
  return g_test_run ();
}
