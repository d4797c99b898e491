/* What it costs to open a capture or a trace, and to report on it. */
#include "bench-process.h"
#include "bench.h"
#include "report/tree.h"

static void
measure_stats (const char *kind, const char *work, long zones)
{
  const char *path = bench_path ("run.zoe");

  bench_record (kind, zones, path);
  bench_print (work, bench_best (LIST (CLI, "stats", path), ROUNDS).wall / (double) zones, "ns",
               bench_floor (), "floor", 1);
}

static void
measure_tree (void)
{
  double least = G_MAXDOUBLE;

  bench_record ("paths", REGULAR_ZONES, bench_path ("run.zoe"));
  g_autoptr (ZoeCapture) capture = bench_open_whole (bench_path ("run.zoe"), REGULAR_ZONES);
  guint32 paths = 0;
  for (int i = 0; i < ROUNDS; i++) {
    gint64 began = g_get_monotonic_time ();
    g_autoptr (ZoeTree) tree = zoe_tree_new (capture, NULL, NULL, NULL, NULL);

    keep_least (&least, (double) (g_get_monotonic_time () - began) * 1e3);
    paths = tree->n_nodes;
  }

  g_autofree char *work = g_strdup_printf ("The call tree, a zone, with %u paths", paths);
  bench_print (work, least / (double) capture->totals.zones, "ns", bench_floor (), "floor", 0.5);
}

void
bench_reports (void)
{
  const char *small = bench_path ("small.zoe");

  bench_record ("paths", 1000, small);
  double empty = bench_best (LIST (EMPTY_PROGRAM), 10 * ROUNDS).wall;
  bench_print ("`stats` on a small capture", bench_best (LIST (CLI, "stats", small), 10 * ROUNDS).wall / 1e6,
               "ms", empty / 1e6, "empty", 2);
  bench_print ("`explain` on a small capture",
               bench_best (LIST (CLI, "explain", small), 10 * ROUNDS).wall / 1e6, "ms", empty / 1e6, "empty",
               2);
  measure_stats ("regular", "Opening and statistics, a zone, regular", REGULAR_ZONES);
  measure_stats ("paths", "Opening and statistics, a zone, irregular", REGULAR_ZONES);
  measure_tree ();
}

static void
measure_trace (const char *name, const char *zipped, gboolean has_goal)
{
  const char *plain = bench_path ("trace.json"), *copy = bench_path ("copy.json");

  bench_best (LIST ("sh", "-c", "gzip -dc \"$0\" >\"$1\"", zipped, plain), 1);

  BenchUsage sum = bench_best (LIST ("md5sum", plain), ROUNDS),
             reading = bench_best (LIST (CLI, "info", plain), ROUNDS);
  g_autofree char *work = g_strdup_printf ("Opening %s, %.0f MB", name, bench_file_size (plain) / 1e6);
  bench_print (work, reading.cpu / 1e6, "ms", sum.cpu / 1e6, "md5sum", 2);
  bench_print ("  peak memory", reading.peak / 1e6, "MB", 45, "allowed", has_goal);
  bench_print ("  gzipped", bench_best (LIST (CLI, "info", zipped), ROUNDS).cpu / 1e6, "ms",
               bench_best (LIST ("gzip", "-t", zipped), ROUNDS).cpu / 1e6, "gzip -t", 0);

  /* From a capture, less the time to open that. Our trace is not the size of theirs, so it is read back. */
  bench_best (LIST (CLI, "export", plain, "-o", bench_path ("run.zoe")), 1);
  double opening = bench_best (LIST (CLI, "info", bench_path ("run.zoe")), ROUNDS).cpu;
  for (const char *const *out = LIST (copy, bench_path ("copy.json.gz")); *out != NULL; out++) {
    double writing = bench_best (LIST (CLI, "export", bench_path ("run.zoe"), "-o", *out), 3).cpu - opening;
    bench_print (*out == copy ? "  writing it" : "  writing it gzipped", writing / 1e6, "ms",
                 bench_best (LIST (CLI, "info", *out), 3).cpu / 1e6, "reading", 1);
  }
}

/* BENCH_TRACES is a list of gzipped traces, with colons between them. */
void
bench_traces (void)
{
  g_auto (GStrv) others =
      g_strsplit (g_getenv ("BENCH_TRACES") != NULL ? g_getenv ("BENCH_TRACES") : "", ":", -1);

  bench_record ("paths", 1000000, bench_path ("run.zoe"));
  bench_best (LIST (CLI, "export", bench_path ("run.zoe"), "-o", bench_path ("own.json.gz")), 1);
  measure_trace ("our own trace", bench_path ("own.json.gz"), FALSE);
  for (char **path = others; *path != NULL; path++) {
    g_autofree char *name = g_path_get_basename (*path);
    measure_trace (name, *path, TRUE);
  }
}
