#include "shaders.h"

#include "terrain.h"

#include <stdio.h>
#include <zoetrope.h>

#define TEXT_(value) #value
#define TEXT(value) TEXT_ (value)

static const char prelude[] = "#version 330 core\n"
                              "const vec2 world = vec2 (" TEXT (WORLD_WIDTH) ", " TEXT (WORLD_HEIGHT) ");\n";

static const char fragment_prelude[] = "uniform sampler2D source, glow;\n"
                                       "uniform vec3 rocks[" TEXT (ROCK_COUNT) "];\n"
                                                                               "in vec2 place;\n"
                                                                               "out vec3 colour;\n";

/* One triangle that covers the target. */
static const char screen_vertices[] = "out vec2 place;\n"
                                      "void main () {\n"
                                      "  place = vec2 (gl_VertexID & 1, gl_VertexID >> 1) * 2;\n"
                                      "  gl_Position = vec4 (place * 2 - 1, 0, 1);\n"
                                      "}\n";

static const char body_vertices[] = "layout (location = 0) in vec4 corner;\n"
                                    "out vec2 place, heading;\n"
                                    "void main () {\n"
                                    "  place = corner.xy / world;\n"
                                    "  heading = corner.zw;\n"
                                    "  gl_Position = vec4 (place * 2 - 1, 0, 1);\n"
                                    "}\n";

static const struct {
  const char *vertices;
  const char *fragments;
} sources[SHADER_COUNT] = {
  [SHADER_SILHOUETTES] = { body_vertices, "void main () { colour = vec3 (1); }\n" },
  [SHADER_GROUND] = { screen_vertices,
                      "void main () {\n"
                      "  float height = 0;\n"
                      "  for (int i = 0; i < rocks.length (); i++)\n"
                      "    height = max (height, rocks[i].z - distance (place * world, rocks[i].xy));\n"
                      "  colour = mix (vec3 (0.05, 0.12, 0.1), vec3 (0.3), min (height / 4, 1));\n"
                      "  colour *= 1 - 0.6 * texture (source, place + vec2 (-0.01, 0.02)).r;\n"
                      "}\n" },
  [SHADER_BODIES] = { body_vertices, "in vec2 heading;\n"
                                     "void main () { colour = vec3 (0.65 + 0.35 * heading, 0.9); }\n" },
  [SHADER_HIGHLIGHTS] = { screen_vertices,
                          "void main () { colour = max (texture (source, place).rgb - 0.35, 0); }\n" },
  [SHADER_BLUR] = { screen_vertices, "uniform vec2 direction;\n"
                                     "void main () {\n"
                                     "  vec2 reach = 1.333 * direction / textureSize (source, 0);\n"
                                     "  colour = 0.294 * texture (source, place).rgb +\n"
                                     "           0.353 * texture (source, place + reach).rgb +\n"
                                     "           0.353 * texture (source, place - reach).rgb;\n"
                                     "}\n" },
  [SHADER_TONE_MAP] = { screen_vertices,
                        "void main () {\n"
                        "  vec3 light = texture (source, place).rgb + 2 * texture (glow, place).rgb;\n"
                        "  colour = sqrt (light / (1 + light));\n"
                        "}\n" },
};

static void
attach (GLuint program, GLenum stage, const char *declarations, const char *body)
{
  const char *parts[] = { prelude, declarations, body };
  GLuint shader = glCreateShader (stage);

  glShaderSource (shader, 3, parts, NULL);
  glCompileShader (shader);
  glAttachShader (program, shader);
  glDeleteShader (shader);
}

static bool
link_program (GLuint program)
{
  GLint is_linked = GL_FALSE;
  char log[1024] = "";

  glLinkProgram (program);
  glGetProgramiv (program, GL_LINK_STATUS, &is_linked);
  if (!is_linked) {
    glGetProgramInfoLog (program, sizeof log, NULL, log);
    (void) fprintf (stderr, "zoetrope-demo: %s\n", log);
  }
  return is_linked;
}

bool
shaders_build (GLuint programs[SHADER_COUNT])
{
  ZOE_ZONE ("Build shaders");
  _Static_assert(sizeof (Rock) == 3 * sizeof (GLfloat), "a rock is passed as a vec3");

  for (int i = 0; i < SHADER_COUNT; i++) {
    GLuint program = programs[i] = glCreateProgram ();

    attach (program, GL_VERTEX_SHADER, "", sources[i].vertices);
    attach (program, GL_FRAGMENT_SHADER, fragment_prelude, sources[i].fragments);
    if (!link_program (program))
      return false;

    glUseProgram (program);
    glUniform1i (glGetUniformLocation (program, "glow"), 1);
    glUniform3fv (glGetUniformLocation (program, "rocks"), ROCK_COUNT, (const GLfloat *) terrain_rocks);
  }
  return true;
}
