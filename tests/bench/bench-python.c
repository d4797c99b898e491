#include "bench.h"

#ifdef PYTHON
#define PYTHON_LEAST_CALLS 1000000
#define PYTHON_ROUNDS 15

static void
keep_least_python (double *least, const char *mode)
{
  const char *argv[] = { PYTHON, PYTHON_WORKLOAD, mode, bench_path ("python.zoe"), NULL };
  const char *environment[] = { "PYTHONPATH=" PYTHON_PATH, NULL };
  g_autofree char *printed = NULL;
  int status;

  if (!g_spawn_sync (NULL, (char **) argv, (char **) environment, 0, NULL, NULL, &printed, NULL, &status,
                     NULL) ||
      status != 0)
    g_error ("The Python workload failed");
  keep_least (least, g_ascii_strtod (printed, NULL));
}

void
bench_python (void)
{
  double plain = G_MAXDOUBLE, empty = plain, cprofile = plain, traced = plain, blocks = plain;

  for (int i = 0; i < PYTHON_ROUNDS; i++) {
    keep_least_python (&plain, "plain");
    keep_least_python (&empty, "empty");
    keep_least_python (&cprofile, "cprofile");
    keep_least_python (&traced, "traced");
    zoe_capture_unref (bench_open_whole (bench_path ("python.zoe"), PYTHON_LEAST_CALLS));
    keep_least_python (&blocks, "blocks");
  }
  bench_print ("A Python call, under an empty C hook", empty, "ns", plain, "no hook", 0);
  bench_print ("A Python call, traced", traced, "ns", cprofile, "cProfile", 0);
  bench_print ("Tracing, above the empty hook", traced - empty, "ns", cprofile - empty, "cProfile's", 0.5);
  bench_print ("A Python `with zone(name)`", blocks, "ns", plain, "plain call", 0);
}
#else
void
bench_python (void)
{
  g_print ("The Python module is not built, so it is not measured.\n");
}
#endif
