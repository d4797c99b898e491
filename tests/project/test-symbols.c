/* What the libraries bring into a profiled program. The arguments are libzoetrope and its GPU back ends. */
#include "support.h"

/* The loader is the part of libc that serves thread-local variables. */
#define LIBC "libc|ld-[^.]*"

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
  g_assert_cmpint (argc, >, 2);

  g_autoptr (GStringChunk) texts = g_string_chunk_new (256);
  g_autofree Library *libraries = g_new (Library, argc);
  for (int i = 1; i < argc; i++) {
    g_autofree char *file = g_path_get_basename (argv[i]);
    g_auto (GStrv) words = g_strsplit_set (file, "-.", 3);
    const char *name = i > 1 ? words[1] : "collector";
    g_autofree char *prefix = i > 1 ? g_strdup_printf ("zoe_%s_", name) : g_strdup ("zoe_");
    g_autofree char *exports = g_strdup_printf ("/project/symbols/%s-exports", name);
    g_autofree char *needs = g_strdup_printf ("/project/symbols/%s-needs", name);

    libraries[i] = (Library){ argv[i], g_string_chunk_insert (texts, prefix),
                              g_str_equal (name, "gl") ? LIBC "|libzoetrope|libepoxy"
                              : i > 1                  ? LIBC "|libzoetrope"
                                                       : LIBC };
    g_test_add_data_func (exports, &libraries[i], test_exports);
    g_test_add_data_func (needs, &libraries[i], test_needs);
  }
  return g_test_run ();
}
