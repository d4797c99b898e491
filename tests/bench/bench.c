/* Prints each speed goal beside its baseline, both measured in this run. docs/performance.md has the method.
 */
#include "bench.h"

#include "bench-process.h"
#include "io/session.h"

#include <glib/gstdio.h>
#include <malloc.h>

static const struct {
  const char *name;
  void (*run) (void);
  gboolean is_long; /* so it runs only by name */
} groups[] = {
  { "zones", bench_zones },
  { "events", bench_events },
  { "reports", bench_reports },
  { "traces", bench_traces },
  { "repaint", bench_repaint },
  { "python", bench_python },
  { "instructions", bench_instructions },
  { "scaling", bench_scaling, TRUE },
  { "rates", bench_rates, TRUE },
  { "soak", bench_soak, TRUE },
  { "billion", bench_billion, TRUE },
};

static const char *folder;

const char *
bench_path (const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  return g_intern_string (path);
}

double
bench_file_size (const char *path)
{
  GStatBuf file;

  if (g_stat (path, &file) != 0)
    g_error ("%s was not written", path);
  return (double) file.st_size;
}

void
bench_print (const char *work, double measured, const char *unit, double baseline, const char *baseline_name,
             double goal)
{
  g_print ("%-46s %8.2f %-5s %7.2f %-12s %6.2f", work, measured, unit, baseline, baseline_name,
           measured / baseline);
  if (goal > 0)
    g_print (" %6.2f  %s", goal, measured / baseline <= goal ? "met" : "MISSED");
  g_print ("\n");
}

double
bench_floor (void)
{
  return bench_best (LIST (WORKLOAD, "floor", "10000000"), 3).printed;
}

double
bench_resident_bytes (void)
{
  g_autofree char *pages = NULL;

  malloc_trim (0);
  if (!g_file_get_contents ("/proc/self/statm", &pages, NULL, NULL))
    g_error ("Cannot read this process's size");
  return g_ascii_strtod (strchr (pages, ' '), NULL) * (double) sysconf (_SC_PAGESIZE);
}

ZoeCapture *
bench_open_whole (const char *path, long least_zones)
{
  g_autoptr (ZoeSession) session = zoe_session_new ();
  g_autoptr (GError) error = NULL;

  g_object_set (zoe_session_get_store (session), "memory-cap", G_MAXUINT64, NULL);
  if (!zoe_session_load (session, path, NULL, &error))
    g_error ("%s", error->message);

  ZoeCapture *capture = zoe_frame_store_dup_capture (zoe_session_get_store (session));
  if (!capture->complete || capture->totals.dropped_zones > 0 ||
      capture->totals.zones < (guint64) least_zones)
    g_error ("The capture lost zones. Is the machine busy?");
  return capture;
}

/* In a process of its own, since a child's peak memory starts from its parent's. */
static gboolean
run_group (const char *program, const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *made = g_dir_make_tmp ("zoetrope-bench-XXXXXX", &error);
  int status = 0;

  if (made == NULL)
    g_error ("%s", error->message);

  const char *const *plain = LIST (program, "--in", made, name);
  /* Tracy's client broadcasts, and listens on every interface, so it gets a network with only loopback. */
  const char *const *apart = LIST ("unshare", "-rn", "sh", "-c", "ip link set lo up && exec \"$@\"", "sh",
                                   program, "--in", made, name);
  gboolean runs_tracy = g_getenv ("TRACY_PREFIX") != NULL && g_str_equal (name, "zones");

  if (!g_spawn_sync (NULL, (char **) (runs_tracy ? apart : plain), NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                     NULL, NULL, &status, &error))
    g_error ("%s", error->message);
  bench_best (LIST ("rm", "-r", made), 1);
  return status == 0;
}

static void
run_in (const char *made, const char *name)
{
  folder = made;
  g_setenv ("XDG_RUNTIME_DIR", folder, TRUE);
  g_setenv ("XDG_CACHE_HOME", folder, TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (groups); i++)
    if (g_str_equal (name, groups[i].name))
      groups[i].run ();
}

int
main (int argc, char **argv)
{
  int known = 0, status = 0;

  if (argc == 4 && g_str_equal (argv[1], "--in")) {
    run_in (argv[2], argv[3]);
    return 0;
  }

  for (gsize i = 0; i < G_N_ELEMENTS (groups); i++)
    known += g_strv_contains ((const char *const *) argv + 1, groups[i].name);
  if (known < argc - 1) {
    g_printerr ("Usage: zoetrope-bench");
    for (gsize i = 0; i < G_N_ELEMENTS (groups); i++)
      g_printerr (" [%s]", groups[i].name);
    g_printerr ("\n");
    return 2;
  }

  g_print ("%-46s %14s %20s %6s %6s\n", "Work", "Measured      ", "Baseline            ", "Ratio", "Goal");
  for (gsize i = 0; i < G_N_ELEMENTS (groups); i++)
    if (argc == 1 ? !groups[i].is_long : g_strv_contains ((const char *const *) argv + 1, groups[i].name))
      status |= !run_group (argv[0], groups[i].name);
  return status;
}
