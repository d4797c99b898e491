/* An OpenGL 3.3 context that needs no display. */
#pragma once

#include <epoxy/egl.h>

typedef struct {
  EGLDisplay display;
  EGLContext context;
} Context;

/* Makes the context current and returns NULL, or returns why there is none. */
const char *context_open (Context *context);
void context_close (Context *context);
