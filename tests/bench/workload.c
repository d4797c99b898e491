/* The profiled side of the benchmarks: `zoetrope-bench-workload KIND ZONES`. It links only the collector,
 * starts when its input ends, and prints the calling thread's CPU nanoseconds a zone. */
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <zoetrope.h>

#define ZONES_A_FRAME 10000
#define NAMES 400
#define LEVELS 11
#define MEDIAN_NS 600
#define LENGTHS 65536
#define GIVEN_THREADS 4

typedef struct {
  uint64_t random;
  long zones;
  int64_t time;
} Walker;

static long zone_count;
static int lengths[LENGTHS];
static char names[NAMES][16];

static uint32_t
next_random (Walker *walker)
{
  walker->random = walker->random * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t) (walker->random >> 32);
}

static void
draw_lengths (void)
{
  Walker walker = { 1, 0, 0 };

  for (int i = 0; i < LENGTHS; i++) {
    double radius = sqrt (-2 * log ((next_random (&walker) + 1.0) / 0x1p32));
    lengths[i] = (int) (MEDIAN_NS * exp (0.8 * radius * cos (2 * M_PI * next_random (&walker) / 0x1p32)));
  }
}

/* One child on average, so that every level is about as full as the first. */
static int
count_children (Walker *walker, int level)
{
  static const int counts[] = { 0, 0, 0, 0, 1, 2, 2, 3 };
  return level + 1 < LEVELS ? counts[next_random (walker) % 8] : 0;
}

static void
run_floor (void)
{
  for (long i = 0; i < zone_count; i++) {
    uint64_t first = zoe_read_counter (), second = zoe_read_counter ();
    __asm__ volatile("" : : "r"(first), "r"(second));
  }
}

static void
run_empty_loop (void)
{
  for (long i = 0; i < zone_count; i++)
    __asm__ volatile("" : : : "memory");
}

static void
run_regular (void)
{
  for (long done = 0; done < zone_count; done += ZONES_A_FRAME) {
    zoe_frame ();
    for (int i = 0; i < ZONES_A_FRAME; i++) {
      ZOE_ZONE ("Regular");
      __asm__ volatile("" : : : "memory");
    }
  }
  zoe_frame ();
}

static void irregular_zone (Walker *walker, int level);

static void
irregular_body (Walker *walker, int level)
{
  int children = count_children (walker, level);

  walker->zones++;
  if (children == 0)
    for (int64_t until = zoe_now () + lengths[next_random (walker) % LENGTHS]; zoe_now () < until;)
      continue;
  for (int i = 0; i < children; i++)
    irregular_zone (walker, level + 1);
}

/* clang-format off */
#define SITE(n) case 1##n - 1000: { ZOE_ZONE ("Zone " #n); irregular_body (walker, level); break; }
#define TEN(n) SITE (n##0) SITE (n##1) SITE (n##2) SITE (n##3) SITE (n##4) SITE (n##5) SITE (n##6) SITE (n##7) SITE (n##8) SITE (n##9)
#define HUNDRED(n) TEN (n##0) TEN (n##1) TEN (n##2) TEN (n##3) TEN (n##4) TEN (n##5) TEN (n##6) TEN (n##7) TEN (n##8) TEN (n##9)

static void
irregular_zone (Walker *walker, int level)
{
  switch (next_random (walker) % NAMES) {
    HUNDRED (0) HUNDRED (1) HUNDRED (2) HUNDRED (3)
  }
}
/* clang-format on */

static void
run_irregular (void)
{
  Walker walker = { 2, 0, 0 };

  while (walker.zones < zone_count) {
    zoe_frame ();
    for (long until = walker.zones + ZONES_A_FRAME; walker.zones < until;)
      irregular_zone (&walker, 0);
  }
  zoe_frame ();
}

static void
given_zone (Walker *walker, int level)
{
  int children = count_children (walker, level);

  walker->zones++;
  zoe_begin_at (names[next_random (walker) % NAMES], walker->time += 20 + next_random (walker) % 40);
  if (children == 0)
    walker->time += lengths[next_random (walker) % LENGTHS];
  for (int i = 0; i < children; i++)
    given_zone (walker, level + 1);
  zoe_end_at (NULL, walker->time += 20 + next_random (walker) % 40);
}

static void *
run_given_thread (void *data)
{
  Walker walker = *(Walker *) data;
  bool marks_frames = walker.random == 0;

  while (walker.zones < zone_count / GIVEN_THREADS) {
    if (marks_frames)
      zoe_frame_at (walker.time);
    for (long until = walker.zones + ZONES_A_FRAME; walker.zones < until;)
      given_zone (&walker, 0);
  }
  return NULL;
}

/* Irregular zones with given times, which makes a large capture faster than living through it would. */
static void
run_given (void)
{
  pthread_t threads[GIVEN_THREADS];
  Walker walkers[GIVEN_THREADS];

  for (int i = 0; i < NAMES; i++)
    (void) snprintf (names[i], sizeof names[i], "Zone %03d", i);
  for (int i = 0; i < GIVEN_THREADS; i++) {
    walkers[i] = (Walker){ (uint64_t) i, 0, 0 };
    pthread_create (&threads[i], NULL, run_given_thread, &walkers[i]);
  }
  for (int i = 0; i < GIVEN_THREADS; i++)
    pthread_join (threads[i], NULL);
}

static double
thread_cpu_ns (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e9 + (double) now.tv_nsec;
}

int
main (int argc, char **argv)
{
  static const struct {
    const char *name;
    void (*run) (void);
  } kinds[] = {
    { "floor", run_floor },         { "empty", run_empty_loop }, { "regular", run_regular },
    { "irregular", run_irregular }, { "given", run_given },
  };

  for (size_t i = 0; argc == 3 && i < sizeof kinds / sizeof *kinds; i++) {
    if (strcmp (argv[1], kinds[i].name) != 0)
      continue;

    zone_count = strtol (argv[2], NULL, 10);
    if (kinds[i].run == run_irregular || kinds[i].run == run_given)
      draw_lengths ();
    while (getchar () != EOF)
      continue;

    double began = thread_cpu_ns ();
    kinds[i].run ();
    printf ("%.4f\n", (thread_cpu_ns () - began) / (double) zone_count);
    return 0;
  }
  (void) fputs ("Usage: zoetrope-bench-workload floor|empty|regular|irregular|given ZONES\n", stderr);
  return 2;
}
