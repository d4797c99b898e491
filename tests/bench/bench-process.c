#include "bench-process.h"

#include "bench.h"
#include "io/discovery.h"

#include <glib/gstdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define CONNECTING_US 800000

BenchChild
bench_start (const char *const *argv, const char *listen)
{
  g_auto (GStrv) environment = g_environ_setenv (g_environ_unsetenv (g_get_environ (), "ZOETROPE_OUTPUT"),
                                                 "ZOETROPE_LISTEN", listen != NULL ? listen : "", TRUE);
  g_autoptr (GError) error = NULL;
  BenchChild child = { .began = g_get_monotonic_time () };

  if (!g_spawn_async_with_pipes (NULL, (char **) argv, environment,
                                 G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                                 NULL, NULL, &child.pid, &child.input, &child.output, NULL, &error))
    g_error ("%s", error->message);
  return child;
}

BenchUsage
bench_finish (BenchChild child)
{
  char start[64] = "", rest[65536];
  struct rusage usage;
  int status;

  g_close (child.input, NULL);
  for (gssize size = read (child.output, start, sizeof start - 1); size > 0;)
    size = read (child.output, rest, sizeof rest);
  g_close (child.output, NULL);

  /* A regression is a result like any other. */
  if (wait4 (child.pid, &status, 0, &usage) < 0 || !WIFEXITED (status) || WEXITSTATUS (status) > 1)
    g_error ("A measured process failed");
  return (BenchUsage){ (double) (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e9 +
                           (double) (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e3,
                       (double) (g_get_monotonic_time () - child.began) * 1e3,
                       (double) usage.ru_maxrss * 1024, g_ascii_strtod (start, NULL) };
}

BenchUsage
bench_best (const char *const *argv, int rounds)
{
  BenchUsage best = bench_finish (bench_start (argv, NULL));

  for (int i = 1; i < rounds; i++) {
    BenchUsage usage = bench_finish (bench_start (argv, NULL));

    keep_least (&best.cpu, usage.cpu);
    keep_least (&best.wall, usage.wall);
    keep_least (&best.peak, usage.peak);
    keep_least (&best.printed, usage.printed);
  }
  return best;
}

BenchCost
bench_run (const char *kind, long zones)
{
  g_autofree char *count = g_strdup_printf ("%ld", zones);
  BenchUsage usage = bench_best (LIST (WORKLOAD, kind, count), 1);

  return (BenchCost){ usage.printed, usage.cpu / (double) zones };
}

char *
bench_await_port (GPid pid)
{
  for (int tries = 0; tries < 500; tries++, g_usleep (10000)) {
    g_autoptr (GPtrArray) programs = zoe_discover_programs ();
    for (guint i = 0; i < programs->len; i++)
      if (((ZoeProgram *) programs->pdata[i])->pid == (guint) pid)
        return g_strdup_printf ("%u", ((ZoeProgram *) programs->pdata[i])->port);
  }
  g_error ("The workload did not start listening");
}

BenchCost
bench_finish_stream (BenchChild workload, BenchChild receiver, long zones)
{
  g_usleep (CONNECTING_US);

  BenchUsage usage = bench_finish (workload);
  return (BenchCost){ usage.printed, usage.cpu / (double) zones,
                      bench_finish (receiver).cpu / (double) zones };
}

BenchCost
bench_stream (const char *kind, long zones, const char *path)
{
  g_autofree char *count = g_strdup_printf ("%ld", zones);
  BenchChild workload = bench_start (LIST (WORKLOAD, kind, count), "0");
  g_autofree char *port = bench_await_port (workload.pid);

  return bench_finish_stream (workload,
                              bench_start (LIST (CLI, "record", "-o", path, "--connect", port), NULL), zones);
}

BenchUsage
bench_record (const char *kind, long zones, const char *path)
{
  g_autofree char *count = g_strdup_printf ("%ld", zones);
  return bench_best (LIST (CLI, "record", "-o", path, "--", WORKLOAD, kind, count), 1);
}
