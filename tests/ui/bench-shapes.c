/* Runs bench-gestures, which has a process for each capture so that its memory and first paints are its own.
 */
#include "bench-window.h"
#include "stopwatch.h"
#include "support.h"

#define SMALL "100000"
#define LARGE "1000000"
#define MOST_GROWTH 12

const char *bench_pages = "";

typedef struct {
  const char *work;
  Timing timing;
} Result;

static GArray *
measure (const char *path)
{
  g_autoptr (TestChild) child = test_child_start (TEST_LIST (GESTURES, path, bench_pages), NULL);
  GArray *results = g_array_new (FALSE, FALSE, sizeof (Result));

  test_child_succeed (child);
  g_auto (GStrv) lines = g_strsplit (child->out, "\n", -1);
  for (char **line = lines; *line; line++) {
    g_auto (GStrv) fields = g_strsplit (*line, "\t", -1);
    if (g_strv_length (fields) != 5)
      continue;

    Result result = { g_intern_string (fields[0]),
                      { g_ascii_strtod (fields[1], NULL), g_ascii_strtod (fields[2], NULL),
                        g_ascii_strtod (fields[3], NULL), g_ascii_strtod (fields[4], NULL) } };
    g_array_append_val (results, result);
  }
  return results;
}

static GArray *
measure_kind (const char *kind, const char *zones)
{
  g_autofree char *path = test_path ("shape.zoe");
  g_autoptr (TestChild) recorder =
      test_child_start (TEST_LIST (CLI, "record", "-o", path, "--", WORKLOAD, kind, zones), NULL);

  test_child_succeed (recorder);
  return measure (path);
}

/* `smaller` may be NULL. Work that is done within a frame counts as a frame. */
static void
print_results (const char *title, const GArray *results, const GArray *smaller)
{
  g_print ("%-30s %8s %8s %8s %8s %8s\n", title, "Step", "Its CPU", "First", "Done", smaller ? "Growth" : "");
  for (guint i = 0; i < results->len; i++) {
    const Result *result = &g_array_index (results, Result, i);
    const Timing *timing = &result->timing;
    double growth = 0;

    for (guint j = 0; smaller && j < smaller->len; j++)
      if (g_array_index (smaller, Result, j).work == result->work)
        growth =
            MAX (timing->done, FRAME_MS) / MAX (g_array_index (smaller, Result, j).timing.done, FRAME_MS);

    g_print ("%-30s %8.1f %8.1f %8.1f %8.1f", result->work, timing->step, timing->step_cpu, timing->first,
             timing->done);
    if (growth > 0)
      g_print (" %8.1f", growth);
    g_print ("%s\n", MAX (timing->step, timing->first) > FRAME_MS || growth > MOST_GROWTH ? "  MISSED" : "");
  }
}

void
bench_shape (gconstpointer kind)
{
  g_autoptr (GArray) small = measure_kind (kind, SMALL);
  g_autoptr (GArray) large = measure_kind (kind, LARGE);
  print_results (kind, large, small);
}

void
bench_file (gconstpointer path)
{
  g_autoptr (GArray) results = measure (path);
  g_autofree char *name = g_filename_display_basename (path);
  print_results (name, results, NULL);
}
