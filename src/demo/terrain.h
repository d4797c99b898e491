/* The rocks, and the way round them from anywhere to the roost. */
#pragma once

#include "vector.h"

#include <stdbool.h>

#define ROCK_COUNT 6

typedef struct {
  Vector centre;
  float radius;
} Rock;

extern const Rock terrain_rocks[ROCK_COUNT];

typedef struct {
  bool is_blocked[WORLD_HEIGHT][WORLD_WIDTH];
  float distance[WORLD_HEIGHT][WORLD_WIDTH]; /* to the roost, by the shortest open path */
  Vector route[WORLD_HEIGHT][WORLD_WIDTH];
} Terrain;

void terrain_init (Terrain *terrain);

/* This is the demo's hitch: it plans every route again, within one frame and on one thread. */
void terrain_plan_routes (Terrain *terrain, Vector roost);

/* A unit vector, or zero inside a rock. */
Vector terrain_route_from (const Terrain *terrain, Vector position);
