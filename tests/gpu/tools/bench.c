/* What a GPU zone costs the calling thread, against its two bare timestamps and their readback. Submitting
 * and waiting are not timed. */
#include "api.h"

#include <stdio.h>
#include <zoetrope.h>

#define ZONES (API_STAMPS / 2)
#define ALLOWANCE 1.25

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
  guint64 rounds = 51;

  if (argc < 2 || argc > 3 ||
      (argc == 3 && !g_ascii_string_to_unsigned (argv[2], 10, 1, 100000, &rounds, NULL)) ||
      !zoe_is_recording ()) {
    g_printerr ("Usage: ZOETROPE_OUTPUT=FILE %s gl|vulkan|cuda [ROUNDS]\n", argv[0]);
    return 2;
  }
  if ((api = api_open (argv[1])) == NULL)
    return 2;

  g_autofree double *costs = g_new (double, 3 * rounds);
  for (gsize i = 0; i < rounds; i++) {
    zoe_frame ();
    costs[i] = measure_frame (write_bare, read_bare);
    costs[rounds + i] = measure_frame (write_zones, api->collect);
    costs[2 * rounds + i] = measure (write_cpu_zones);
  }
  api->close ();

  double bare = find_median (costs, rounds), zone = find_median (costs + rounds, rounds);
  double cpu = find_median (costs + 2 * rounds, rounds), goal = ALLOWANCE * bare + cpu;
  printf ("Two bare timestamps and their readback  %8.1f ns\n", bare);
  printf ("A CPU zone                              %8.1f ns\n", cpu);
  printf ("The goal, 1.25 x the first + the second %8.1f ns\n", goal);
  printf ("A GPU zone, collection included         %8.1f ns, %.2f of the goal\n", zone, zone / goal);
  return 0;
}
