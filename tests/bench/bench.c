/* Prints each speed goal beside its baseline, both measured in this run. docs/performance.md has the method.
 */
#include "bench-process.h"
#include "bench-repaint.h"
#include "io/session.h"

#include <glib/gstdio.h>
#include <malloc.h>

#define REGULAR_ZONES 20000000L
#define IRREGULAR_ZONES 5000000L
#define OFF_ZONES 1000000000L
#define ROUNDS 5

/* Bytes a zone that Tracy 0.13.1 saved for these workloads. They are the only baselines not measured here. */
#define TRACY_REGULAR_BYTES 0.86
#define TRACY_IRREGULAR_BYTES 5.05

static char *capture_path;

/* A goal of 0 is none. */
static void
print_row (const char *work, double measured, const char *unit, double baseline, const char *baseline_name,
           double goal)
{
  g_print ("%-40s %8.2f %-5s %7.2f %-12s %6.2f", work, measured, unit, baseline, baseline_name,
           measured / baseline);
  if (goal > 0)
    g_print (" %6.2f  %s", goal, measured / baseline <= goal ? "met" : "MISSED");
  g_print ("\n");
}

static double
resident_bytes (void)
{
  g_autofree char *pages = NULL;

  malloc_trim (0);
  if (!g_file_get_contents ("/proc/self/statm", &pages, NULL, NULL))
    g_error ("Cannot read this process's size");
  return g_ascii_strtod (strchr (pages, ' '), NULL) * (double) sysconf (_SC_PAGESIZE);
}

/* A figure for a capture that lost zones, or has some out of memory, would flatter us. */
static ZoeCapture *
open_whole (long least_zones)
{
  g_autoptr (ZoeSession) session = zoe_session_new ();
  g_autoptr (GError) error = NULL;

  g_object_set (zoe_session_get_store (session), "memory-cap", G_MAXUINT64, NULL);
  if (!zoe_session_load (session, capture_path, NULL, &error))
    g_error ("%s", error->message);

  ZoeCapture *capture = zoe_frame_store_dup_capture (zoe_session_get_store (session));
  if (!capture->complete || capture->totals.dropped_zones > 0 ||
      capture->totals.zones < (guint64) least_zones)
    g_error ("The capture lost zones. Is the machine busy?");
  return capture;
}

static void
measure_capture (const char *kind, long zones, double tracy_bytes, double size_goal)
{
  g_autofree char *size_row = g_strdup_printf ("Size on disk, %s", kind);
  g_autofree char *memory_row = g_strdup_printf ("Memory of an open capture, %s", kind);
  double before = resident_bytes ();
  g_autoptr (ZoeCapture) capture = open_whole (zones);
  double count = (double) capture->totals.zones;
  GStatBuf file = { 0 };

  g_stat (capture_path, &file);
  print_row (size_row, (double) file.st_size / count, "bytes", tracy_bytes, "Tracy's", size_goal);
  print_row (memory_row, (resident_bytes () - before) / count, "bytes", 8, "allowed", 1);
}

static void
keep_least (double *least, double value)
{
  *least = MIN (*least, value);
}

/* The floor is measured between the rounds, so that both sides see the same machine. */
static BenchCost
best_stream (const char *kind, long zones, int rounds, double *floor_ns)
{
  BenchCost best = { G_MAXDOUBLE, G_MAXDOUBLE, G_MAXDOUBLE };

  *floor_ns = G_MAXDOUBLE;
  for (int i = 0; i < rounds; i++) {
    keep_least (floor_ns, bench_run ("floor", REGULAR_ZONES).thread);

    BenchCost cost = bench_stream (kind, zones, capture_path);
    zoe_capture_unref (open_whole (zones));
    keep_least (&best.thread, cost.thread);
    keep_least (&best.process, cost.process);
    keep_least (&best.receiver, cost.receiver);
  }
  return best;
}

static void
bench_regular (void)
{
  double floor_ns;
  BenchCost cost = best_stream ("regular", REGULAR_ZONES, ROUNDS, &floor_ns);

  print_row ("A zone, on the calling thread", cost.thread, "ns", floor_ns, "floor", 1.1);
  print_row ("A zone, in the whole process", cost.process, "ns", floor_ns, "floor", 1.35);
  print_row ("Receiving and saving, regular", cost.receiver, "ns", floor_ns, "floor", 1.5);
  measure_capture ("regular", REGULAR_ZONES, TRACY_REGULAR_BYTES, 1);
}

static void
bench_irregular (void)
{
  double floor_ns;
  BenchCost cost = best_stream ("irregular", IRREGULAR_ZONES, 2, &floor_ns);

  print_row ("Receiving and saving, irregular", cost.receiver, "ns", floor_ns, "floor", 3);
  measure_capture ("irregular", IRREGULAR_ZONES, TRACY_IRREGULAR_BYTES, 2.0 / 3);
}

static void
bench_off (void)
{
  print_row ("A scope macro while recording is off", bench_run ("regular", OFF_ZONES).thread, "ns",
             bench_run ("empty", OFF_ZONES).thread, "empty loop", 0);
}

static void
bench_commands (void)
{
  g_autofree char *trace = g_strconcat (capture_path, ".json", NULL);
  double floor_ns = bench_run ("floor", REGULAR_ZONES).thread;

  bench_record ("given", IRREGULAR_ZONES, capture_path);
  print_row ("zoetrope-cli info, irregular",
             bench_command ((const char *[]){ "info", capture_path, NULL }) / IRREGULAR_ZONES, "ns", floor_ns,
             "floor", 0);
  print_row ("zoetrope-cli export, irregular",
             bench_command ((const char *[]){ "export", capture_path, "-o", trace, NULL }) / IRREGULAR_ZONES,
             "ns", floor_ns, "floor", 0);
  g_unlink (trace);
  bench_record ("regular", REGULAR_ZONES, capture_path);
  print_row ("zoetrope-cli report, regular",
             bench_command ((const char *[]){ "report", capture_path, NULL }) / REGULAR_ZONES, "ns", floor_ns,
             "floor", 0);
}

static double
repaint_ms (long zones)
{
  bench_record ("given", zones, capture_path);
  g_autoptr (ZoeCapture) capture = open_whole (zones);
  return bench_repaint_p99_ms (capture);
}

static void
bench_repaint (void)
{
  double small = repaint_ms (1000000), large = repaint_ms (100000000);

  print_row ("Repainting 100 million zones, p99", large, "ms", bench_plain_paint_ms (), "cairo_paint", 20);
  print_row ("The same, against 1 million", large, "ms", small, "1 million", 2);
}

#ifdef PYTHON
#define PYTHON_LEAST_CALLS 1000000
#define PYTHON_ROUNDS 9

static void
keep_least_python (double *least, const char *mode)
{
  const char *argv[] = { PYTHON, PYTHON_WORKLOAD, mode, capture_path, NULL };
  const char *environment[] = { "PYTHONPATH=" PYTHON_PATH, NULL };
  g_autofree char *printed = NULL;
  int status;

  if (!g_spawn_sync (NULL, (char **) argv, (char **) environment, 0, NULL, NULL, &printed, NULL, &status,
                     NULL) ||
      status != 0)
    g_error ("The Python workload failed");
  keep_least (least, g_ascii_strtod (printed, NULL));
}

static void
bench_python (void)
{
  double plain = G_MAXDOUBLE, empty = plain, cprofile = plain, traced = plain, blocks = plain;

  for (int i = 0; i < PYTHON_ROUNDS; i++) {
    keep_least_python (&plain, "plain");
    keep_least_python (&empty, "empty");
    keep_least_python (&cprofile, "cprofile");
    keep_least_python (&traced, "traced");
    zoe_capture_unref (open_whole (PYTHON_LEAST_CALLS));
    keep_least_python (&blocks, "blocks");
  }
  print_row ("A Python call, under an empty C hook", empty, "ns", plain, "no hook", 0);
  print_row ("A Python call, traced", traced, "ns", cprofile, "cProfile", 0);
  print_row ("Tracing, above the empty hook", traced - empty, "ns", cprofile - empty, "cProfile's", 0.5);
  print_row ("A Python `with zone(name)`", blocks, "ns", plain, "plain call", 0);
}
#else
static void
bench_python (void)
{
  g_print ("The Python module is not built, so it is not measured.\n");
}
#endif

int
main (int argc, char **argv)
{
  static const struct {
    const char *name;
    void (*run) (void);
  } groups[] = {
    { "regular", bench_regular },   { "irregular", bench_irregular }, { "off", bench_off },
    { "commands", bench_commands }, { "repaint", bench_repaint },     { "python", bench_python },
  };

  for (int i = 1; i < argc; i++) {
    gboolean is_known = FALSE;
    for (gsize g = 0; g < G_N_ELEMENTS (groups); g++)
      is_known |= g_str_equal (argv[i], groups[g].name);
    if (!is_known) {
      g_printerr ("Usage: zoetrope-bench [regular] [irregular] [off] [commands] [repaint] [python]\n");
      return 2;
    }
  }

  g_autoptr (GError) error = NULL;
  g_autofree char *folder = g_dir_make_tmp ("zoetrope-bench-XXXXXX", &error);
  if (folder == NULL)
    g_error ("%s", error->message);
  g_setenv ("XDG_RUNTIME_DIR", folder, TRUE);
  capture_path = g_build_filename (folder, "bench.zoe", NULL);

  g_print ("%-40s %14s %20s %6s %6s\n", "Work (a zone, but for repainting)", "Measured      ",
           "Baseline            ", "Ratio", "Goal");
  for (gsize g = 0; g < G_N_ELEMENTS (groups); g++)
    if (argc == 1 || g_strv_contains ((const char *const *) argv + 1, groups[g].name))
      groups[g].run ();

  g_autofree char *notices = g_build_filename (folder, "zoetrope", NULL);
  g_unlink (capture_path);
  g_rmdir (notices);
  g_rmdir (folder);
  return 0;
}
