#include "flock.h"

#include <stdlib.h>
#include <zoetrope.h>

#define STEP_SECONDS (1.0F / STEPS_PER_SECOND)
#define STEPS_PER_ROOST 150
#define STEPS_PER_SEASON 900 /* in which the flock grows and shrinks again */
#define USUAL_BODIES 3000
#define SEASONAL_BODIES 1000
#define BATCH 256

#define SLOWEST 18.0F
#define FASTEST 45.0F
#define COHESION 2.0F
#define ALIGNMENT 2.5F
#define SEPARATION 20.0F
#define HOMING 30.0F
#define AVOIDANCE 60.0F
#define CLEARANCE 6.0F

_Static_assert(USUAL_BODIES + SEASONAL_BODIES <= MOST_BODIES, "the flock must fit at its largest");

static const Vector roosts[] = { { 40, 140 }, { 285, 150 }, { 110, 160 }, { 280, 130 }, { 175, 165 } };

/* From 0 to 1, and the same in every run, so that two captures can be compared. */
static float
next_random (Flock *flock)
{
  flock->random = flock->random * 1664525 + 1013904223;
  return (float) (flock->random >> 8) * 0x1p-24F;
}

static void
follow_season (Flock *flock)
{
  float phase = (float) (flock->step % STEPS_PER_SEASON) / STEPS_PER_SEASON;
  int wanted = USUAL_BODIES + (int) (SEASONAL_BODIES * sinf (2 * (float) M_PI * phase));

  for (int i = flock->count; i < wanted; i++) {
    float heading = 2 * (float) M_PI * next_random (flock);

    flock->bodies[i].position.x = WORLD_WIDTH * next_random (flock);
    flock->bodies[i].position.y = WORLD_HEIGHT * next_random (flock);
    flock->bodies[i].velocity = (Vector){ SLOWEST * cosf (heading), SLOWEST * sinf (heading) };
  }
  flock->count = wanted;
}

static void
move_roost (Flock *flock)
{
  flock->roost = roosts[flock->step / STEPS_PER_ROOST % (sizeof roosts / sizeof *roosts)];
  terrain_plan_routes (&flock->terrain, flock->roost);
}

Flock *
flock_new (void)
{
  ZOE_ZONE ("Create world");
  Flock *flock = calloc (1, sizeof *flock);

  zoe_counter_set_unit ("Bodies", "birds");
  zoe_counter_set_unit ("Neighbours in sight", "birds");
  if (flock != NULL) {
    terrain_init (&flock->terrain);
    follow_season (flock);
    move_roost (flock);
  }
  return flock;
}

static void
accelerate (Body *body, Vector direction, float strength)
{
  body->velocity = vector_add (body->velocity, vector_scale (direction, strength * STEP_SECONDS));
}

/* Returns how many neighbours were seen. */
static int
find_neighbours (const Grid *grid, const Body *bodies, int count, Neighbours *neighbours)
{
  ZOE_ZONE_IN ("Flocking", "Find neighbours");
  int seen = 0;

  for (int i = 0; i < count; i++) {
    neighbours[i] = grid_find_neighbours (grid, bodies[i].position);
    seen += neighbours[i].count;
  }
  return seen;
}

static void
follow_neighbours (Body *bodies, int count, const Neighbours *neighbours)
{
  ZOE_ZONE_IN ("Flocking", "Follow neighbours");

  for (int i = 0; i < count; i++) {
    if (neighbours[i].count == 0)
      continue;

    float share = 1 / (float) neighbours[i].count;
    Vector mean_velocity = vector_scale (neighbours[i].velocity, share);
    accelerate (&bodies[i], vector_subtract (mean_velocity, bodies[i].velocity), ALIGNMENT);
    accelerate (&bodies[i], neighbours[i].offset, COHESION * share);
    accelerate (&bodies[i], neighbours[i].crowding, -SEPARATION);
  }
}

static void
navigate (const Terrain *terrain, Body *bodies, int count)
{
  ZOE_ZONE_IN ("Flocking", "Navigate");

  for (Body *body = bodies; body < bodies + count; body++) {
    accelerate (body, terrain_route_from (terrain, body->position), HOMING);
    for (const Rock *rock = terrain_rocks; rock < terrain_rocks + ROCK_COUNT; rock++) {
      Vector away = vector_subtract (body->position, rock->centre);
      float intrusion = rock->radius + CLEARANCE - vector_length (away);

      if (intrusion > 0)
        accelerate (body, vector_with_length (away, intrusion), AVOIDANCE);
    }
  }
}

static float
bounce (float position, float velocity, float limit)
{
  return position < 0 ? fabsf (velocity) : position > limit ? -fabsf (velocity) : velocity;
}

static void
integrate (Body *bodies, int count)
{
  ZOE_ZONE_IN ("Flocking", "Integrate");

  for (Body *body = bodies; body < bodies + count; body++) {
    float speed = fminf (fmaxf (vector_length (body->velocity), SLOWEST), FASTEST);

    body->velocity = vector_with_length (body->velocity, speed);
    body->velocity.x = bounce (body->position.x, body->velocity.x, WORLD_WIDTH);
    body->velocity.y = bounce (body->position.y, body->velocity.y, WORLD_HEIGHT);
    body->position = vector_add (body->position, vector_scale (body->velocity, STEP_SECONDS));
  }
}

static void
steer_batch (void *data, int first, int end)
{
  Flock *flock = data;
  Body *bodies = flock->bodies + first;
  Neighbours neighbours[BATCH];
  int count = end - first;

  int seen = find_neighbours (&flock->grid, bodies, count, neighbours);
  follow_neighbours (bodies, count, neighbours);
  navigate (&flock->terrain, bodies, count);
  integrate (bodies, count);
  __atomic_fetch_add (&flock->sightings, seen, __ATOMIC_RELAXED);
}

static void
steer (Flock *flock, Jobs *jobs)
{
  ZOE_ZONE ("Steer");

  flock->sightings = 0;
  jobs_run (jobs, steer_batch, flock, flock->count, BATCH);
}

void
flock_update (Flock *flock, Jobs *jobs)
{
  ZOE_ZONE_WITH ("Update", ZOE_UINT ("step", flock->step));

  if (++flock->step % STEPS_PER_ROOST == 0) {
    zoe_marker ("Roost moved");
    move_roost (flock);
    zoe_message_format (ZOE_LOG_WARNING, "Planned every route again, for the roost at %d, %d",
                        (int) flock->roost.x, (int) flock->roost.y);
  }
  follow_season (flock);
  grid_build (&flock->grid, flock->bodies, flock->count);
  steer (flock, jobs);

  zoe_counter_set ("Bodies", flock->count);
  zoe_counter_set ("Neighbours in sight", (double) flock->sightings / flock->count);
}
