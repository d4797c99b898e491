/* What the profiled side of the benchmarks shares. It is C and C++ alike, so that Tracy can run it too. */
#pragma once

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define ZONES_A_FRAME 10000
#define NAMES 400
#define LEVELS 11
#define MEDIAN_NS 600
#define LENGTHS 65536

typedef struct {
  uint64_t random;
  long zones;
  int64_t time;
} Walker;

typedef struct {
  const char *name;
  void (*run) (long zones);
} Kind;

static inline uint32_t
next_random (Walker *walker)
{
  walker->random = walker->random * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t) (walker->random >> 32);
}

static inline void
draw_lengths (int lengths[LENGTHS])
{
  Walker walker = { 1, 0, 0 };

  for (int i = 0; i < LENGTHS; i++) {
    double radius = sqrt (-2 * log ((next_random (&walker) + 1.0) / 0x1p32));
    lengths[i] = (int) (MEDIAN_NS * exp (0.8 * radius * cos (2 * M_PI * next_random (&walker) / 0x1p32)));
  }
}

/* One child on average, so that every level is about as full as the first. */
static inline int
count_children (Walker *walker, int level)
{
  static const int counts[] = { 0, 0, 0, 0, 1, 2, 2, 3 };
  return level + 1 < LEVELS ? counts[next_random (walker) % 8] : 0;
}

static inline int64_t
read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (int64_t) now.tv_sec * 1000000000 + now.tv_nsec;
}

/* Starts when the input ends, and prints the calling thread's CPU nanoseconds a zone. */
static inline int
run_kind (const Kind *kind, const char *zones)
{
  long count = strtol (zones, NULL, 10);

  while (getchar () != EOF)
    continue;

  int64_t began = read_clock (CLOCK_THREAD_CPUTIME_ID);
  kind->run (count);
  printf ("%.4f\n", (double) (read_clock (CLOCK_THREAD_CPUTIME_ID) - began) / (double) count);
  return 0;
}
