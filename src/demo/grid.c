#include "grid.h"

#include <string.h>
#include <zoetrope.h>

static int
column_of (float x)
{
  return clamp_index ((int) x / SIGHT, GRID_COLUMNS);
}

static int
row_of (float y)
{
  return clamp_index ((int) y / SIGHT, GRID_ROWS);
}

static int
cell_of (const Body *body)
{
  return row_of (body->position.y) * GRID_COLUMNS + column_of (body->position.x);
}

/* Leaves each cell's end where its start belongs. Sorting counts it back down. */
static void
count_cells (Grid *grid, const Body *bodies, int count)
{
  ZOE_ZONE_IN ("Grid", "Count cells");

  memset (grid->cell_start, 0, sizeof grid->cell_start);
  for (int i = 0; i < count; i++)
    grid->cell_start[cell_of (&bodies[i])]++;
  for (int cell = 1; cell <= GRID_CELLS; cell++)
    grid->cell_start[cell] += grid->cell_start[cell - 1];
}

static void
sort_bodies (Grid *grid, const Body *bodies, int count)
{
  ZOE_ZONE_IN ("Grid", "Sort bodies");

  for (int i = count; i-- > 0;)
    grid->bodies[--grid->cell_start[cell_of (&bodies[i])]] = bodies[i];
}

void
grid_build (Grid *grid, const Body *bodies, int count)
{
  ZOE_ZONE_IN ("Grid", "Build grid");

  count_cells (grid, bodies, count);
  sort_bodies (grid, bodies, count);
}

Neighbours
grid_find_neighbours (const Grid *grid, Vector position)
{
  int left = column_of (position.x - SIGHT), right = column_of (position.x + SIGHT);
  Neighbours found = { 0 };

  for (int row = row_of (position.y - SIGHT); row <= row_of (position.y + SIGHT); row++) {
    int first = grid->cell_start[row * GRID_COLUMNS + left];
    int end = grid->cell_start[row * GRID_COLUMNS + right + 1];

    for (const Body *other = grid->bodies + first; other < grid->bodies + end; other++) {
      Vector offset = vector_subtract (other->position, position);
      float square = vector_square (offset);

      if (square > 0 && square < SIGHT * SIGHT) {
        found.count++;
        found.offset = vector_add (found.offset, offset);
        found.velocity = vector_add (found.velocity, other->velocity);
        found.crowding = vector_add (found.crowding, vector_scale (offset, 1 / (square + 0.05F)));
      }
    }
  }
  return found;
}
