/* The programs that the passes draw with. */
#pragma once

#include <epoxy/gl.h>
#include <stdbool.h>

typedef enum {
  SHADER_SILHOUETTES,
  SHADER_GROUND,
  SHADER_BODIES,
  SHADER_HIGHLIGHTS,
  SHADER_BLUR,
  SHADER_TONE_MAP,
  SHADER_COUNT,
} Shader;

/* Each program samples `source` from texture unit 0 and `glow` from unit 1. Returns false after printing the
 * driver's log. */
bool shaders_build (GLuint programs[SHADER_COUNT]);
