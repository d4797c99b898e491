/* Off-screen OpenGL for the tests. */
#pragma once

#include "support.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <zoetrope-gl.h>

/* Makes a context current, with something to draw on. */
void open_context (EGLenum api);

/* It flushes first, which parts the work from the stamp before it. */
void work (void);

/* Times a zone named "Clear", waits for it, and collects. */
void finish_one_zone (ZoeGl *gl);

/* Records the scenario, whose track "Context" must have that zone alone. */
void assert_one_zone (gconstpointer scenario);
