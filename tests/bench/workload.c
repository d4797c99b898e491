/* The profiled side of the benchmarks: `zoetrope-bench-workload KIND ZONES`. It links only the collector. */
#include "given.h"

#include <pthread.h>
#include <sched.h>
#include <zoetrope.h>

#define ZONE ZOE_ZONE
#define FRAME zoe_frame
#include "living.h"

#define ARGUMENTS_A_ZONE 100

static void
run_floor (long zone_count)
{
  for (long i = 0; i < zone_count; i++) {
    uint64_t first = zoe_read_counter (), second = zoe_read_counter ();
    __asm__ volatile("" : : "r"(first), "r"(second));
  }
}

static void
run_empty_loop (long zone_count)
{
  for (long i = 0; i < zone_count; i++)
    __asm__ volatile("" : : : "memory");
}

static void
run_switched_off (long zone_count)
{
  run_regular (ZONES_A_FRAME);
  zoe_set_enabled (false);
  zoe_flush ();
  run_regular (zone_count);
}

static void
run_named (long count)
{
  ZoeName name = zoe_name ("Named");

  for (long i = 0; i < count; i++) {
    ZOE_ZONE_NAMED (name);
  }
}

static void
run_markers (long count)
{
  ZoeName name = zoe_name ("Marker");

  for (long i = 0; i < count; i++)
    zoe_marker_named (name);
}

static void
run_counters (long count)
{
  ZoeName name = zoe_name ("Counter");

  for (long i = 0; i < count; i++)
    zoe_counter_set_named (name, (double) (i % 1000));
}

static void
run_arguments (long count)
{
  for (long done = 0; done < count; done += ARGUMENTS_A_ZONE) {
    ZOE_SCOPE (scope, NULL, "Arguments", 0);
    for (int i = 0; i < ARGUMENTS_A_ZONE; i++)
      ZOE_SCOPE_ARGS (scope, ZOE_INT ("index", i));
  }
}

static void *
run_beside (void *count)
{
  for (long i = 0; i < *(long *) count; i++) {
    ZOE_ZONE ("Beside");
  }
  return NULL;
}

static void
run_on_every_core (long count)
{
  pthread_t threads[CPU_SETSIZE] = { 0 };
  cpu_set_t cores;

  sched_getaffinity (0, sizeof cores, &cores);
  for (int i = 1; i < CPU_COUNT (&cores); i++)
    pthread_create (&threads[i], NULL, run_beside, &count);
  run_regular (count);
  for (int i = 1; i < CPU_COUNT (&cores); i++)
    pthread_join (threads[i], NULL);
}

/* Ten million zones a second. */
static void
run_paced (long count)
{
  int64_t began = read_clock (CLOCK_MONOTONIC);

  for (long done = 0; done < count; done += ZONES_A_FRAME) {
    int64_t due = began + 100 * done;

    clock_nanosleep (CLOCK_MONOTONIC, TIMER_ABSTIME, &(struct timespec){ due / 1000000000, due % 1000000000 },
                     NULL);
    run_regular (ZONES_A_FRAME);
  }
}

int
main (int argc, char **argv)
{
  static const Kind kinds[] = {
    { "floor", run_floor },         { "empty", run_empty_loop },    { "regular", run_regular },
    { "irregular", run_irregular }, { "named", run_named },         { "markers", run_markers },
    { "counters", run_counters },   { "arguments", run_arguments }, { "cores", run_on_every_core },
    { "paced", run_paced },         { "given", give_irregular },    { "paths", give_paths },
    { "names", give_names },        { "deep", give_deep },          { "threads", give_threads },
    { "details", give_details },    { "frames", give_frames },      { "events", give_events },
    { "off", run_switched_off },
  };

  for (size_t i = 0; argc == 3 && i < sizeof kinds / sizeof *kinds; i++)
    if (strcmp (argv[1], kinds[i].name) == 0)
      return run_kind (&kinds[i], argv[2]);
  (void) fputs ("Usage: zoetrope-bench-workload KIND ZONES\n", stderr);
  return 2;
}
