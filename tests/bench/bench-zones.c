/* What recording costs, beside Tracy where TRACY_PREFIX names a folder that has its client and tracy-capture.
 */
#include "bench-process.h"
#include "bench.h"

#include <net/if.h>

#define OFF_ZONES 1000000000L

static gboolean
has_only_loopback (void)
{
  struct if_nameindex *interfaces = if_nameindex ();
  gboolean is_alone = interfaces != NULL && interfaces[0].if_index != 0 && interfaces[1].if_index == 0;

  if_freenameindex (interfaces);
  return is_alone;
}

static gboolean
compile_for_tracy (const char *prefix)
{
  if (prefix == NULL) {
    g_print ("Tracy is not measured, since TRACY_PREFIX is not set.\n");
    return FALSE;
  }
  if (!has_only_loopback ())
    g_error ("Tracy would broadcast on this network");

  g_autofree char *include = g_strdup_printf ("-I%s/include/tracy", prefix),
                  *lib = g_strdup_printf ("-L%s/lib", prefix);
  g_autofree char *rpath = g_strdup_printf ("-Wl,-rpath,%s/lib", prefix);
  bench_best (LIST ("c++", "-O2", "-DTRACY_ENABLE", include, TRACY_WORKLOAD, "-o", bench_path ("tracy"), lib,
                    rpath, "-lTracyClient"),
              1);
  for (const char *const *name =
           LIST ("TRACY_NO_SAMPLING", "TRACY_NO_SYS_TRACE", "TRACY_NO_CONTEXT_SWITCH", "TRACY_NO_EXIT");
       *name != NULL; name++)
    g_setenv (*name, "1", TRUE);
  return TRUE;
}

static BenchCost
stream_with_tracy (const char *kind, long zones)
{
  g_autofree char *count = g_strdup_printf ("%ld", zones),
                  *capture = g_build_filename (g_getenv ("TRACY_PREFIX"), "bin", "tracy-capture", NULL);
  BenchChild workload = bench_start (LIST (bench_path ("tracy"), kind, count), NULL);

  g_usleep (G_USEC_PER_SEC / 2);
  return bench_finish_stream (
      workload, bench_start (LIST (capture, "-a", "127.0.0.1", "-f", "-o", bench_path ("run.tracy")), NULL),
      zones);
}

static void
keep_best (BenchCost *best, BenchCost cost)
{
  keep_least (&best->thread, cost.thread);
  keep_least (&best->process, cost.process);
  keep_least (&best->receiver, cost.receiver);
}

static void
print_cost (const char *work, const char *kind, double ours, double floor_ns, double goal, double tracy,
            double tracy_goal)
{
  g_autofree char *name = g_strdup_printf ("%s, %s", work, kind);

  bench_print (name, ours, "ns", floor_ns, "floor", goal);
  if (tracy < G_MAXDOUBLE)
    bench_print ("  against Tracy", ours, "ns", tracy, "Tracy", tracy_goal);
}

/* The floor and Tracy are measured between our rounds, so that all see the same machine. */
static void
measure (const char *kind, long zones, int rounds, gboolean has_tracy)
{
  BenchCost ours = { G_MAXDOUBLE, G_MAXDOUBLE, G_MAXDOUBLE }, tracy = ours;
  gboolean is_regular = g_str_equal (kind, "regular");
  const char *path = bench_path ("run.zoe");
  double floor_ns = G_MAXDOUBLE;

  for (int i = 0; i < rounds; i++) {
    keep_least (&floor_ns, bench_floor ());
    keep_best (&ours, bench_stream (kind, zones, path));
    zoe_capture_unref (bench_open_whole (path, zones));
    if (has_tracy)
      keep_best (&tracy, stream_with_tracy (kind, zones));
  }
  if (is_regular) {
    print_cost ("A zone on the calling thread", kind, ours.thread, floor_ns, 1.1, tracy.thread, 1);
    print_cost ("A zone in the whole process", kind, ours.process, floor_ns, 1.35, tracy.process, 0.5);
  }
  print_cost ("Receiving and saving a zone", kind, ours.receiver, floor_ns, is_regular ? 1.5 : 3,
              tracy.receiver, 0.5);

  g_autofree char *size_row = g_strdup_printf ("A zone on disk, %s", kind),
                  *memory_row = g_strdup_printf ("A zone in an open capture, %s", kind);
  double before = bench_resident_bytes ();
  g_autoptr (ZoeCapture) capture = bench_open_whole (path, zones);
  double count = (double) capture->totals.zones, size = bench_file_size (path) / count;

  bench_print (memory_row, (bench_resident_bytes () - before) / count, "bytes", 8, "allowed", 1);
  if (has_tracy)
    bench_print (size_row, size, "bytes", bench_file_size (bench_path ("run.tracy")) / count, "Tracy",
                 is_regular ? 1 : 2.0 / 3);
  else
    bench_print (size_row, size, "bytes", 8, "in memory", 0);
}

void
bench_zones (void)
{
  gboolean has_tracy = compile_for_tracy (g_getenv ("TRACY_PREFIX"));

  measure ("regular", REGULAR_ZONES, ROUNDS, has_tracy);
  measure ("irregular", IRREGULAR_ZONES, 2, has_tracy);
  double empty = bench_run ("empty", OFF_ZONES).thread;
  bench_print ("A scope macro while nothing has recorded", bench_run ("regular", OFF_ZONES).thread, "ns",
               empty, "empty loop", 0);
  bench_print ("  once recording is switched off",
               bench_record ("off", OFF_ZONES, bench_path ("run.zoe")).printed, "ns", empty, "empty loop", 0);
}

void
bench_events (void)
{
  static const struct {
    const char *kind;
    const char *work;
    double goal;
  } events[] = {
    { "named", "A zone named by a handle", 1 },
    { "markers", "A marker", 1 },
    { "counters", "A counter", 1 },
    { "arguments", "An argument", 1 },
    { "cores", "A zone, with every core recording", 1.1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (events); i++) {
    double zone = G_MAXDOUBLE, event = G_MAXDOUBLE;

    for (int round = 0; round < ROUNDS; round++) {
      keep_least (&zone, bench_record ("regular", IRREGULAR_ZONES, bench_path ("run.zoe")).printed);
      keep_least (&event, bench_record (events[i].kind, IRREGULAR_ZONES, bench_path ("run.zoe")).printed);
    }
    bench_print (events[i].work, event, "ns", zone, "a zone", events[i].goal);
  }
}
