/* A seeded game, as a capture: a main thread with many zones, jobs on workers, a lock and a GPU. Its frames
 * drift, as real ones do. */
#pragma once

#include "support.h"

#define GAME_SYSTEMS 40

typedef enum {
  GAME_UNCAPPED,
  GAME_CAPPED, /* it sleeps until 20 ms have passed */
  GAME_VSYNC,  /* it waits for the next multiple of that */
} GamePacing;

typedef enum {
  FAULT_NONE,
  FAULT_LONGER,     /* in "System 7", which takes 1 ms */
  FAULT_MORE_OFTEN, /* "Ray" */
  FAULT_NEW,        /* "Compile" */
  FAULT_OUTSIDE,
  FAULT_JOB,    /* "Skin", on a worker */
  FAULT_HOLDER, /* "Stream", on the thread that has the lock */
  FAULT_GPU,    /* "Shade" */
  N_FAULTS,
} GameFault;

typedef struct {
  guint32 seed;
  guint frames;
  GamePacing pacing;
  gboolean hides_waits; /* they are plain zones, with no flows */
  double run_noise;     /* how much whole runs differ */
  double stray_hitches; /* the chance that any one zone is held up */

  GameFault fault;
  gint64 extra; /* it may be negative */
  guint first_faulty;
  guint fault_period; /* 0 for once, and 1 for every frame */
  const char *cpu;
} Game;

extern const char *const game_fault_names[N_FAULTS];

char *game_write (Game game);
ZoeCapture *game_play (Game game);
