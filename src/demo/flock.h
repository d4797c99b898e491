/* The simulation: a flock that flies round rocks to a roost, which moves every few seconds. */
#pragma once

#include "grid.h"
#include "jobs.h"
#include "terrain.h"

#include <stdint.h>

#define STEPS_PER_SECOND 60

typedef struct {
  uint64_t step;
  uint32_t random;
  int count;
  Body bodies[MOST_BODIES];
  int sightings; /* of one body by another, in this step; jobs add to it */
  Vector roost;
  Grid grid;
  Terrain terrain;
} Flock;

/* NULL when memory runs out. Release it with free(). */
Flock *flock_new (void);
void flock_update (Flock *flock, Jobs *jobs);
