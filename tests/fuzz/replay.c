/* Makes a fuzz target an ordinary test. It runs each file of $FUZZ_CORPUS, and seeded mutants of it. */
#include "fuzz.h"

#include "support.h"

#define MUTANTS 60

static void
replay (gconstpointer path)
{
  g_autoptr (GBytes) input = test_read_file (path);
  g_autoptr (GRand) random = g_rand_new_with_seed (g_bytes_hash (input));
  gint32 size = (gint32) g_bytes_get_size (input);

  for (int round = 0; round <= MUTANTS; round++) {
    g_autofree guint8 *mutant = g_memdup2 (g_bytes_get_data (input, NULL), size);

    for (int i = 0; i < (round + 14) / 15; i++)
      mutant[g_rand_int_range (random, 0, size)] =
          g_rand_boolean (random) ? (guint8) g_rand_int (random) : mutant[g_rand_int_range (random, 0, size)];
    LLVMFuzzerTestOneInput (mutant, round % 5 == 4 ? g_rand_int_range (random, 0, size) : size);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);

  const char *folder = g_getenv ("FUZZ_CORPUS");
  g_autoptr (GDir) corpus = g_dir_open (folder, 0, NULL);
  g_assert_nonnull (corpus);
  for (const char *name; (name = g_dir_read_name (corpus)) != NULL;) {
    g_autofree char *test = g_strconcat ("/replay/", name, NULL);
    g_test_add_data_func_full (test, g_build_filename (folder, name, NULL), replay, g_free);
  }
  return g_test_run ();
}
