/* Bodies sorted into square cells, so that finding a body's neighbours means looking in nine of them. */
#pragma once

#include "vector.h"

#define MOST_BODIES 4096
#define SIGHT 10 /* how far a body sees, and the side of a cell */
#define GRID_COLUMNS (WORLD_WIDTH / SIGHT)
#define GRID_ROWS (WORLD_HEIGHT / SIGHT)
#define GRID_CELLS (GRID_COLUMNS * GRID_ROWS)

typedef struct {
  Vector position;
  Vector velocity;
} Body;

typedef struct {
  int cell_start[GRID_CELLS + 1];
  Body bodies[MOST_BODIES]; /* a copy, which jobs read while they move the originals */
} Grid;

/* What a body sees of the others. The vectors are sums. */
typedef struct {
  int count;
  Vector offset;
  Vector velocity;
  Vector crowding;
} Neighbours;

void grid_build (Grid *grid, const Body *bodies, int count);
Neighbours grid_find_neighbours (const Grid *grid, Vector position);
