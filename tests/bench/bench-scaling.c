/* Every command on awkward shapes, at one size and at ten times that. */
#include "bench-process.h"
#include "bench.h"

#define SMALL 100000L

static BenchUsage
run_command (const char *line, const char *input)
{
  g_auto (GStrv) words = g_strsplit (line, " ", -1);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_add (builder, CLI);
  for (char **word = words; *word != NULL; word++)
    g_strv_builder_add (builder, g_str_equal (*word, "IN")     ? input
                                 : strchr (*word, '.') != NULL ? bench_path (*word)
                                                               : *word);

  g_auto (GStrv) argv = g_strv_builder_end (builder);
  return bench_best ((const char *const *) argv, ROUNDS);
}

/* BENCH_ROWS picks rows by their titles, with wildcards, as "deep: *" or "*: stats *". */
void
bench_scaling (void)
{
  const char *const *lines =
      LIST ("info IN", "report IN", "tree IN --json", "tree IN --fold-recursion", "totals IN", "stats IN",
            "stats IN --per-frame", "frames IN", "counters IN", "messages IN", "locks IN", "nodes IN",
            "explain IN", "compare IN IN", "compare IN IN --all", "check IN --budgets limits.ini",
            "export IN -o out.zoe", "export IN -o out.csv", "export IN -o out.folded", "export IN -o out.svg",
            "export IN -o out.pdf", "export IN -o out.json");
  const char *small = bench_path ("small.zoe"), *large = bench_path ("large.zoe");
  const char *wanted = g_getenv ("BENCH_ROWS") != NULL ? g_getenv ("BENCH_ROWS") : "*";

  g_file_set_contents (bench_path ("limits.ini"), "[frame]\ntime = 1 ns\n", -1, NULL);
  for (const char *const *kind = LIST ("given", "names", "deep", "threads", "details", "frames", "events");
       *kind != NULL; kind++) {
    gboolean is_recorded = FALSE;

    for (const char *const *line = lines; *line != NULL; line++) {
      g_autofree char *work = g_strdup_printf ("%s: %s", *kind, *line);

      if (!g_pattern_match_simple (wanted, work))
        continue;
      if (!is_recorded) {
        bench_record (*kind, SMALL, small);
        bench_record (*kind, 10 * SMALL, large);
        is_recorded = TRUE;
      }

      BenchUsage before = run_command (*line, small), after = run_command (*line, large);
      bench_print (work, after.cpu / 1e6, "ms", before.cpu / 1e6, "a tenth", 12);
      bench_print ("  peak memory", after.peak / 1e6, "MB", before.peak / 1e6, "a tenth", 12);
    }
  }
}
