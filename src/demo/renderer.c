#include "renderer.h"

#include "context.h"
#include "shaders.h"

#include <stdlib.h>
#include <zoetrope-gl.h>

/* Small enough for a software rasteriser to hold 60 Hz. */
#define WIDTH 320
#define HEIGHT 180
#define FRAMES_IN_FLIGHT 2

/* Times a pass on both tracks. A software rasteriser stamps a whole batch at its end, so the flush keeps the
 * opening stamp out of the batch that it times. */
#define PASS(renderer, name)                                                                                 \
  ZOE_ZONE_IN ("Rendering", name);                                                                           \
  ZOE_GL_ZONE ((renderer)->timer, name);                                                                     \
  glFlush ()

typedef struct {
  GLuint framebuffer;
  GLuint texture;
  int width;
  int height;
} Target;

typedef struct {
  Vector position;
  Vector heading;
} Corner;

struct Renderer {
  Context context;
  ZoeGl *timer;
  GLuint programs[SHADER_COUNT];
  Target shadows, scene, glow, half_blurred, picture;
  GLsync fences[FRAMES_IN_FLIGHT];
  unsigned frame;
  int corner_count;
  Corner corners[3 * MOST_BODIES];
};

static Target
make_target (int width, int height)
{
  Target target = { .width = width, .height = height };

  glGenTextures (1, &target.texture);
  glBindTexture (GL_TEXTURE_2D, target.texture);
  glTexImage2D (GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glGenFramebuffers (1, &target.framebuffer);
  glBindFramebuffer (GL_FRAMEBUFFER, target.framebuffer);
  glFramebufferTexture2D (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.texture, 0);
  return target;
}

/* All of these last as long as the context. */
static void
make_resources (Renderer *renderer)
{
  GLuint layout, buffer;

  glGenVertexArrays (1, &layout);
  glBindVertexArray (layout);
  glGenBuffers (1, &buffer);
  glBindBuffer (GL_ARRAY_BUFFER, buffer);
  glVertexAttribPointer (0, 4, GL_FLOAT, GL_FALSE, sizeof (Corner), NULL);
  glEnableVertexAttribArray (0);

  renderer->shadows = make_target (WIDTH / 2, HEIGHT / 2);
  renderer->scene = make_target (WIDTH, HEIGHT);
  renderer->glow = make_target (WIDTH / 2, HEIGHT / 2);
  renderer->half_blurred = make_target (WIDTH / 2, HEIGHT / 2);
  renderer->picture = make_target (WIDTH, HEIGHT);
}

Renderer *
renderer_new (const char **reason)
{
  ZOE_ZONE ("Create renderer");
  Renderer *renderer = calloc (1, sizeof *renderer);

  *reason = renderer != NULL ? context_open (&renderer->context) : "out of memory";
  if (renderer == NULL || *reason != NULL) {
    free (renderer);
    return NULL;
  }
  if (!shaders_build (renderer->programs)) {
    *reason = "the driver refused a shader";
    renderer_free (renderer);
    return NULL;
  }
  make_resources (renderer);
  renderer->timer = zoe_gl_new ("GPU");
  return renderer;
}

void
renderer_free (Renderer *renderer)
{
  if (renderer == NULL)
    return;

  glFinish ();
  zoe_gl_free (renderer->timer);
  context_close (&renderer->context);
  free (renderer);
}

const char *
renderer_get_name (const Renderer *renderer)
{
  return (const char *) glGetString (GL_RENDERER);
}

static void
upload_bodies (Renderer *renderer, const Flock *flock)
{
  ZOE_ZONE_IN ("Rendering", "Upload bodies");
  Corner *corner = renderer->corners;

  for (const Body *body = flock->bodies; body < flock->bodies + flock->count; body++) {
    Vector heading = vector_with_length (body->velocity, 1), wing = { -heading.y / 2, heading.x / 2 };

    *corner++ = (Corner){ vector_add (body->position, vector_scale (heading, 2)), heading };
    *corner++ = (Corner){ vector_add (body->position, wing), heading };
    *corner++ = (Corner){ vector_subtract (body->position, wing), heading };
  }
  renderer->corner_count = 3 * flock->count;
  glBufferData (GL_ARRAY_BUFFER, renderer->corner_count * (GLsizeiptr) sizeof *corner, renderer->corners,
                GL_STREAM_DRAW);
}

static void
prepare (const Renderer *renderer, Shader shader, const Target *source, const Target *target)
{
  glUseProgram (renderer->programs[shader]);
  glBindTexture (GL_TEXTURE_2D, source != NULL ? source->texture : 0);
  glBindFramebuffer (GL_FRAMEBUFFER, target->framebuffer);
  glViewport (0, 0, target->width, target->height);
}

static void
cover_target (void)
{
  glDrawArrays (GL_TRIANGLES, 0, 3);
}

static void
draw_shadows (const Renderer *renderer)
{
  PASS (renderer, "Shadows");

  prepare (renderer, SHADER_SILHOUETTES, NULL, &renderer->shadows);
  glClear (GL_COLOR_BUFFER_BIT);
  glDrawArrays (GL_TRIANGLES, 0, renderer->corner_count);
}

static void
draw_scene (const Renderer *renderer)
{
  PASS (renderer, "Scene");
  {
    PASS (renderer, "Ground");
    prepare (renderer, SHADER_GROUND, &renderer->shadows, &renderer->scene);
    cover_target ();
  }
  {
    PASS (renderer, "Flock");
    prepare (renderer, SHADER_BODIES, NULL, &renderer->scene);
    glDrawArrays (GL_TRIANGLES, 0, renderer->corner_count);
  }
}

static void
blur (const Renderer *renderer, const Target *source, const Target *target, Vector direction)
{
  PASS (renderer, "Blur");

  prepare (renderer, SHADER_BLUR, source, target);
  glUniform2f (glGetUniformLocation (renderer->programs[SHADER_BLUR], "direction"), direction.x, direction.y);
  cover_target ();
}

static void
draw_bloom (const Renderer *renderer)
{
  PASS (renderer, "Bloom");
  {
    PASS (renderer, "Highlights");
    prepare (renderer, SHADER_HIGHLIGHTS, &renderer->scene, &renderer->glow);
    cover_target ();
  }
  blur (renderer, &renderer->glow, &renderer->half_blurred, (Vector){ 1, 0 });
  blur (renderer, &renderer->half_blurred, &renderer->glow, (Vector){ 0, 1 });
}

static void
tone_map (const Renderer *renderer)
{
  PASS (renderer, "Tone map");

  glActiveTexture (GL_TEXTURE1);
  glBindTexture (GL_TEXTURE_2D, renderer->glow.texture);
  glActiveTexture (GL_TEXTURE0);
  prepare (renderer, SHADER_TONE_MAP, &renderer->scene, &renderer->picture);
  cover_target ();
}

static void
draw_passes (const Renderer *renderer)
{
  PASS (renderer, "Draw");

  draw_shadows (renderer);
  draw_scene (renderer);
  {
    PASS (renderer, "Post-process");
    draw_bloom (renderer);
    tone_map (renderer);
  }
}

/* Does what a swap would: submits the frame, and keeps the CPU from running far ahead of the GPU. */
static void
present (Renderer *renderer)
{
  ZOE_ZONE ("Present");
  GLsync *fence = &renderer->fences[renderer->frame++ % FRAMES_IN_FLIGHT];

  if (*fence != NULL) {
    ZOE_WAIT (ZOE_FOR_GPU, "Wait for GPU");
    glClientWaitSync (*fence, 0, INT64_MAX);
    glDeleteSync (*fence);
  }
  *fence = glFenceSync (GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  glFlush ();
  zoe_gl_collect (renderer->timer);
}

void
renderer_draw (Renderer *renderer, const Flock *flock)
{
  ZOE_ZONE_IN ("Rendering", "Render");

  upload_bodies (renderer, flock);
  draw_passes (renderer);
  present (renderer);
}
