/* What the libraries bring into a profiled program. The arguments are libzoetrope and libzoetrope-gl. */
#include "support.h"

static GStrv
lines_of (const char *const *argv)
{
  g_autoptr (TestChild) child = test_child_start (argv, NULL);

  test_child_succeed (child);
  return g_strsplit (g_strchomp (child->out), "\n", 0);
}

typedef struct {
  const char *path;
  const char *prefix;
  const char *needs; /* a pattern */
} Library;

static void
test_exports (gconstpointer data)
{
  const Library *library = data;
  g_auto (GStrv) symbols = lines_of (TEST_LIST ("nm", "--dynamic", "--defined-only", "-P", library->path));

  g_assert_nonnull (symbols[0]);
  for (char **symbol = symbols; *symbol != NULL; symbol++)
    if (!g_str_has_prefix (*symbol, library->prefix))
      g_test_fail_printf ("%s exports %s", library->path, *symbol);
}

static void
test_needs (gconstpointer data)
{
  const Library *library = data;
  g_auto (GStrv) entries = lines_of (TEST_LIST ("readelf", "--dynamic", library->path));
  g_autofree char *allowed = g_strdup_printf ("\\[(%s)\\.so", library->needs);
  guint count = 0;

  for (char **entry = entries; *entry != NULL; entry++) {
    if (strstr (*entry, "(NEEDED)") == NULL)
      continue;
    count++;
    if (!g_regex_match_simple (allowed, *entry, 0, 0))
      g_test_fail_printf ("%s has %s", library->path, *entry);
  }
  g_assert_cmpuint (count, >, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 3);

  /* The loader is the part of libc that serves thread-local variables. */
  const Library collector = { argv[1], "zoe_", "libc|ld-[^.]*" };
  const Library gl = { argv[2], "zoe_gl_", "libc|ld-[^.]*|libzoetrope|libepoxy" };

  g_test_add_data_func ("/project/symbols/collector-exports", &collector, test_exports);
  g_test_add_data_func ("/project/symbols/collector-needs", &collector, test_needs);
  g_test_add_data_func ("/project/symbols/gl-exports", &gl, test_exports);
  g_test_add_data_func ("/project/symbols/gl-needs", &gl, test_needs);
  return g_test_run ();
}
