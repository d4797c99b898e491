/* Draws the flock off screen, in several timed passes. */
#pragma once

#include "flock.h"

typedef struct Renderer Renderer;

/* NULL where there is no OpenGL, and `reason` then says why. */
Renderer *renderer_new (const char **reason);
void renderer_free (Renderer *renderer);

/* The driver's name for the GPU. */
const char *renderer_get_name (const Renderer *renderer);

void renderer_draw (Renderer *renderer, const Flock *flock);
