/* What a GPU zone costs the calling thread, against its two bare timestamps and their readback. Submitting
 * and waiting are not timed. */
#include "api.h"

#include <stdio.h>
#include <zoetrope.h>

#define ZONES (API_STAMPS / 2)
#define ALLOWANCE 1.25
#define MOST_ROUNDS 301
#define LONGEST_NS 10000000000

static const Api *api;

/* These four are not inlined, so that a profile shows each. */

static G_NO_INLINE void
write_bare (void)
{
  for (guint i = 0; i < ZONES; i++) {
    api->write_stamp (2 * i);
    api->write_stamp (2 * i + 1);
  }
}

static G_NO_INLINE void
read_bare (void)
{
  static double ns[API_STAMPS];
  api->read_stamps (API_STAMPS, ns);
}

static G_NO_INLINE void
write_zones (void)
{
  for (guint i = 0; i < ZONES; i++) {
    api->begin_zone ();
    api->end_zone ();
  }
}

static G_NO_INLINE void
write_cpu_zones (void)
{
  for (guint i = 0; i < ZONES; i++) {
    ZOE_ZONE ("CPU");
  }
}

/* In nanoseconds a zone. */
static double
measure (void (*step) (void))
{
  gint64 start = zoe_now ();

  step ();
  return (double) (zoe_now () - start) / (API_STAMPS / 2.0);
}

static double
measure_frame (void (*write) (void), void (*read) (void))
{
  api->start ();
  double cost = measure (write);
  api->submit ();
  api->wait ();
  return cost + measure (read);
}

static int
compare (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
find_median (double *costs, gsize count)
{
  qsort (costs, count, sizeof *costs, compare);
  return costs[count / 2];
}

int
main (int argc, char **argv)
{
  static double bares[MOST_ROUNDS], zones[MOST_ROUNDS], cpus[MOST_ROUNDS];
  gsize rounds = 0;

  if (argc != 2 || !zoe_is_recording ()) {
    g_printerr ("Usage: ZOETROPE_OUTPUT=FILE %s gl|vulkan|cuda\n", argv[0]);
    return 2;
  }
  if ((api = api_open (argv[1])) == NULL)
    return 2;

  for (gint64 end = zoe_now () + LONGEST_NS; rounds < MOST_ROUNDS && zoe_now () < end; rounds++) {
    zoe_frame ();
    bares[rounds] = measure_frame (write_bare, read_bare);
    zones[rounds] = measure_frame (write_zones, api->collect);
    cpus[rounds] = measure (write_cpu_zones);
  }
  api->close ();

  double bare = find_median (bares, rounds), zone = find_median (zones, rounds);
  double cpu = find_median (cpus, rounds), goal = ALLOWANCE * bare + cpu;
  printf ("Two bare timestamps and their readback  %8.1f ns\n", bare);
  printf ("A CPU zone                              %8.1f ns\n", cpu);
  printf ("The goal, 1.25 x the first + the second %8.1f ns\n", goal);
  printf ("A GPU zone, collection included         %8.1f ns, %.2f of the goal\n", zone, zone / goal);
  return 0;
}
