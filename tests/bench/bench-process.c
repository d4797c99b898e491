#include "bench-process.h"

#include "io/discovery.h"

#include <glib/gstdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define CONNECTING_US 300000

typedef struct {
  GPid pid;
  int input;
  int output;
} Child;

static Child
start (const char *const *argv, const char *listen)
{
  g_auto (GStrv) environment = g_environ_setenv (g_environ_unsetenv (g_get_environ (), "ZOETROPE_OUTPUT"),
                                                 "ZOETROPE_LISTEN", listen, TRUE);
  g_autoptr (GError) error = NULL;
  Child child;

  if (!g_spawn_async_with_pipes (NULL, (char **) argv, environment,
                                 G_SPAWN_DO_NOT_REAP_CHILD |
                                     (*listen != '\0' ? G_SPAWN_STDERR_TO_DEV_NULL : 0),
                                 NULL, NULL, &child.pid, &child.input, &child.output, NULL, &error))
    g_error ("%s", error->message);
  return child;
}

/* Returns its CPU nanoseconds, and sets `printed` to the number that it printed first. */
static double
finish (Child child, double *printed)
{
  g_autoptr (GIOChannel) output = g_io_channel_unix_new (child.output);
  g_autofree char *text = NULL;
  struct rusage usage;
  int status;

  g_close (child.input, NULL);
  g_io_channel_set_close_on_unref (output, TRUE);
  g_io_channel_read_to_end (output, &text, &(gsize){ 0 }, NULL);
  if (wait4 (child.pid, &status, 0, &usage) < 0 || status != 0)
    g_error ("A measured process failed");
  if (printed != NULL)
    *printed = g_ascii_strtod (text, NULL);
  return (double) (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e9 +
         (double) (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e3;
}

static Child
start_workload (const char *kind, long zones, const char *listen)
{
  g_autofree char *count = g_strdup_printf ("%ld", zones);
  return start ((const char *[]){ WORKLOAD, kind, count, NULL }, listen);
}

static BenchCost
finish_workload (Child workload, long zones)
{
  BenchCost cost = { 0 };

  cost.process = finish (workload, &cost.thread) / (double) zones;
  return cost;
}

BenchCost
bench_run (const char *kind, long zones)
{
  return finish_workload (start_workload (kind, zones, ""), zones);
}

static char *
await_port (GPid pid)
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
bench_stream (const char *kind, long zones, const char *path)
{
  Child workload = start_workload (kind, zones, "0");
  g_autofree char *port = await_port (workload.pid);
  Child receiver = start ((const char *[]){ CLI, "record", "-o", path, "--connect", port, NULL }, "");

  g_usleep (CONNECTING_US);
  BenchCost cost = finish_workload (workload, zones);
  cost.receiver = finish (receiver, NULL) / (double) zones;
  return cost;
}

void
bench_record (const char *kind, long zones, const char *path)
{
  g_autofree char *count = g_strdup_printf ("%ld", zones);
  bench_command ((const char *[]){ "record", "-o", path, "--", WORKLOAD, kind, count, NULL });
}

double
bench_command (const char *const *arguments)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_add (builder, CLI);
  g_strv_builder_addv (builder, (const char **) arguments);
  g_auto (GStrv) argv = g_strv_builder_end (builder);
  return finish (start ((const char *const *) argv, ""), NULL);
}
