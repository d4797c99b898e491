/* Points and directions on the ground, which is WORLD_WIDTH by WORLD_HEIGHT metres. */
#pragma once

#include <math.h>

#define WORLD_WIDTH 320
#define WORLD_HEIGHT 180

typedef struct {
  float x;
  float y;
} Vector;

static inline Vector
vector_add (Vector a, Vector b)
{
  return (Vector){ a.x + b.x, a.y + b.y };
}

static inline Vector
vector_subtract (Vector a, Vector b)
{
  return (Vector){ a.x - b.x, a.y - b.y };
}

static inline Vector
vector_scale (Vector a, float factor)
{
  return (Vector){ a.x * factor, a.y * factor };
}

static inline float
vector_square (Vector a)
{
  return a.x * a.x + a.y * a.y;
}

static inline float
vector_length (Vector a)
{
  return sqrtf (vector_square (a));
}

/* The zero vector stays as it is. */
static inline Vector
vector_with_length (Vector a, float length)
{
  float present = vector_length (a);
  return present > 0 ? vector_scale (a, length / present) : a;
}

static inline int
clamp_index (int index, int count)
{
  return index < 0 ? 0 : index >= count ? count - 1 : index;
}
