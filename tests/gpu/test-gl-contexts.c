/* OpenGL ES, and several contexts, on Mesa's software driver. */
#include "gl-context.h"

TEST_SCENARIO (gles)
{
  open_context (EGL_OPENGL_ES_API);

  ZoeGl *gl = zoe_gl_new ("Context");
  finish_one_zone (gl);
  g_assert_false (zoe_gl_take_disjoint (gl));
  zoe_gl_free (gl);
  g_assert_cmphex (glGetError (), ==, GL_NO_ERROR);
}

static PFNGLGETINTEGERVPROC real_get_integer;
static GLint disjoint_flag;

/* The software driver never raises the flag. */
static void
get_integer (GLenum name, GLint *value)
{
  real_get_integer (name, value);
  if (name == GL_GPU_DISJOINT_EXT) {
    *value = disjoint_flag;
    disjoint_flag = 0;
  }
}

/* The library reads the flag first, then the program does through it, and then the program does by itself. */
TEST_SCENARIO (disjoint)
{
  open_context (EGL_OPENGL_ES_API);
  real_get_integer = (PFNGLGETINTEGERVPROC) eglGetProcAddress ("glGetIntegerv");
  epoxy_glGetIntegerv = get_integer;

  ZoeGl *gl = zoe_gl_new ("Context");
  for (int i = 0; i < 3; i++) {
    zoe_gl_begin (gl, "Spoilt");
    zoe_gl_end (gl);
    disjoint_flag = i < 2;
    if (i == 1)
      g_assert_true (zoe_gl_take_disjoint (gl));
    if (i == 2)
      zoe_gl_report_disjoint (gl);
    glFinish ();
    zoe_gl_collect (gl);
    g_assert_cmpint (zoe_gl_take_disjoint (gl), ==, i == 0);
  }
  finish_one_zone (gl);
  zoe_gl_free (gl);
  g_assert_cmphex (glGetError (), ==, GL_NO_ERROR);
}

static void
test_disjoint (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("disjoint", NULL);

  test_assert_outline (capture, "Context", "Clear");
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 3);
}

static void
switch_to (EGLContext context)
{
  g_assert_true (eglMakeCurrent (eglGetCurrentDisplay (), EGL_NO_SURFACE, EGL_NO_SURFACE, context));
}

/* Two contexts take turns on one thread, each with a zone left open while the other works. */
static gpointer
use_two_contexts (gpointer name)
{
  EGLContext contexts[2];
  ZoeGl *timers[2];

  zoe_set_thread_name (name);
  for (int i = 0; i < 2; i++) {
    g_autofree char *track = g_strdup_printf ("%s %d", (const char *) name, i);

    open_context (i == 0 ? EGL_OPENGL_API : EGL_OPENGL_ES_API);
    contexts[i] = eglGetCurrentContext ();
    timers[i] = zoe_gl_new (track);
    zoe_gl_begin (timers[i], "Outer");
  }
  for (int i = 0; i < 4; i++) {
    switch_to (contexts[i % 2]);
    finish_one_zone (timers[i % 2]);
  }
  for (int i = 0; i < 2; i++) {
    switch_to (contexts[i]);
    zoe_gl_end (timers[i]);
    glFinish ();
    zoe_gl_free (timers[i]);
    g_assert_cmphex (glGetError (), ==, GL_NO_ERROR);
  }
  return NULL;
}

TEST_SCENARIO (contexts)
{
  open_context (EGL_OPENGL_API);

  GThread *loader = g_thread_new ("loader", use_two_contexts, "Loader");
  use_two_contexts ("Main");
  g_thread_join (loader);
}

static void
test_contexts (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("contexts", NULL);

  for (int i = 0; i < 4; i++) {
    const char *thread = i < 2 ? "Main" : "Loader";
    g_autofree char *name = g_strdup_printf ("%s %d", thread, i % 2);
    g_autoptr (GArray) zones = test_list_zones (capture, test_find_track (capture, name));

    test_assert_outline (capture, name, "Outer(Clear Clear)");
    test_assert_contains (test_zone (zones, 0)->details, thread);
  }
}

int
main (int argc, char **argv)
{
  g_setenv ("LIBGL_ALWAYS_SOFTWARE", "1", TRUE);
  test_init (&argc, &argv);
  g_test_add_data_func ("/gpu/gl/gles", "gles", assert_one_zone);
  g_test_add_func ("/gpu/gl/disjoint", test_disjoint);
  g_test_add_func ("/gpu/gl/contexts", test_contexts);
  return g_test_run ();
}
