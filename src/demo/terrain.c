#include "terrain.h"

#include <zoetrope.h>

#define UNREACHED 1e9F
#define DIAGONAL 1.4142135F

const Rock terrain_rocks[ROCK_COUNT] = {
  { { 80, 88 }, 20 },  { { 135, 45 }, 16 },  { { 150, 120 }, 22 },
  { { 205, 70 }, 18 }, { { 245, 105 }, 14 }, { { 205, 150 }, 10 },
};

void
terrain_init (Terrain *terrain)
{
  ZOE_ZONE ("Place rocks");

  for (int y = 0; y < WORLD_HEIGHT; y++) {
    for (int x = 0; x < WORLD_WIDTH; x++) {
      /* A closed border means that every open cell has eight neighbours. */
      bool is_blocked = x == 0 || y == 0 || x == WORLD_WIDTH - 1 || y == WORLD_HEIGHT - 1;

      for (const Rock *rock = terrain_rocks; rock < terrain_rocks + ROCK_COUNT; rock++)
        is_blocked |=
            vector_length (vector_subtract ((Vector){ (float) x, (float) y }, rock->centre)) < rock->radius;
      terrain->is_blocked[y][x] = is_blocked;
    }
  }
}

static void
forget_distances (Terrain *terrain)
{
  for (int y = 0; y < WORLD_HEIGHT; y++)
    for (int x = 0; x < WORLD_WIDTH; x++)
      terrain->distance[y][x] = UNREACHED;
}

static inline float
least (float a, float b)
{
  return a < b ? a : b;
}

/* Returns whether any cell found a shorter path through a neighbour. */
static bool
relax_every_cell (Terrain *terrain)
{
  ZOE_ZONE_IN ("Routes", "Relax every cell");
  bool has_changed = false;

  for (int y = 1; y < WORLD_HEIGHT - 1; y++) {
    const float *above = terrain->distance[y - 1], *below = terrain->distance[y + 1];
    float *row = terrain->distance[y];

    for (int x = 1; x < WORLD_WIDTH - 1; x++) {
      float straight = least (least (row[x - 1], row[x + 1]), least (above[x], below[x]));
      float slanted = least (least (above[x - 1], above[x + 1]), least (below[x - 1], below[x + 1]));
      float best = least (straight + 1, slanted + DIAGONAL);

      if (best < row[x] && !terrain->is_blocked[y][x]) {
        row[x] = best;
        has_changed = true;
      }
    }
  }
  return has_changed;
}

/* Bellman-Ford, which sweeps the whole map hundreds of times where Dijkstra would visit each cell once. */
static void
solve_distances (Terrain *terrain, Vector roost)
{
  ZOE_SCOPE (zone, "Routes", "Solve distances", 0);
  int sweeps = 1;

  forget_distances (terrain);
  terrain->distance[(int) roost.y][(int) roost.x] = 0;
  while (relax_every_cell (terrain))
    sweeps++;
  ZOE_SCOPE_ARGS (zone, ZOE_INT ("sweeps", sweeps));
}

static Vector
downhill_from (const Terrain *terrain, int x, int y)
{
  Vector sum = { 0, 0 };

  for (int down = -1; down <= 1; down++) {
    for (int across = -1; across <= 1; across++) {
      float fall = terrain->distance[y][x] - terrain->distance[y + down][x + across];
      if (fall > 0)
        sum = vector_add (sum, (Vector){ (float) across * fall, (float) down * fall });
    }
  }
  return vector_with_length (sum, 1);
}

static void
trace_routes (Terrain *terrain)
{
  ZOE_ZONE_IN ("Routes", "Trace routes");

  for (int y = 0; y < WORLD_HEIGHT; y++)
    for (int x = 0; x < WORLD_WIDTH; x++)
      terrain->route[y][x] = terrain->is_blocked[y][x] ? (Vector){ 0, 0 } : downhill_from (terrain, x, y);
}

void
terrain_plan_routes (Terrain *terrain, Vector roost)
{
  ZOE_ZONE_IN ("Routes", "Plan routes");

  solve_distances (terrain, roost);
  trace_routes (terrain);
}

Vector
terrain_route_from (const Terrain *terrain, Vector position)
{
  int x = clamp_index ((int) position.x, WORLD_WIDTH), y = clamp_index ((int) position.y, WORLD_HEIGHT);
  return terrain->route[y][x];
}
