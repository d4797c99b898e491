/* libzoetrope-gl on Mesa's software driver. */
#include "gl-context.h"
#include "report/frame-report.h"

#define FRAMES 20

static ZoeGl *
open_timer (void)
{
  open_context (EGL_OPENGL_API);
  ZoeGl *gl = zoe_gl_new ("Context");
  g_assert_nonnull (gl);
  return gl;
}

TEST_SCENARIO (frames)
{
  ZoeGl *gl = open_timer ();

  zoe_frame ();
  for (int i = 0; i < FRAMES; i++) {
    {
      ZOE_GL_ZONE (gl, "Scene");
      zoe_gl_begin (gl, "Named at run time");
      work ();
      zoe_gl_end (gl);
      ZOE_GL_ZONE (gl, "Rest");
      work ();
    }
    glFinish ();
    zoe_gl_collect (gl);
    zoe_frame ();
  }
  zoe_gl_free (gl);
  g_assert_cmphex (glGetError (), ==, GL_NO_ERROR);
}

/* Each frame waits for the GPU, so its zones must lie inside it. */
static void
test_frames (void)
{
  static const char *const names[] = { "Scene", "Named at run time", "Rest" };
  g_autoptr (ZoeCapture) capture = test_record ("frames", NULL);
  g_autoptr (GArray) zones = test_list_zones (capture, test_find_track (capture, "Context"));

  g_assert_cmpuint (capture->n_frames, ==, FRAMES);
  g_assert_cmpuint (zones->len, ==, FRAMES * G_N_ELEMENTS (names));
  for (guint i = 0; i < zones->len; i++) {
    const TestZone *zone = test_zone (zones, i);
    gsize frame = i / G_N_ELEMENTS (names), place = i % G_N_ELEMENTS (names);

    g_assert_cmpstr (zone->name, ==, names[place]);
    g_assert_cmpuint (zone->depth, ==, place > 0);
    g_assert_cmpint (zone->value, >=, 0);
    g_assert_cmpint (zone->start - zone->value, >=, capture->frames[frame].start);
    g_assert_cmpint (zone->end, >, zone->start);
    g_assert_cmpint (zone->end, <=, capture->frames[frame].end);
    if (place == 0)
      g_assert_cmpint (zoe_capture_get_gpu_time (capture, frame), ==, zone->end - zone->start);
  }
}

TEST_SCENARIO (query_buffer)
{
  ZoeGl *gl = open_timer ();
  const char before[] = "the program's own results";
  char after[sizeof before];
  GLuint buffer;
  GLint bound;

  glGenBuffers (1, &buffer);
  glBindBuffer (GL_QUERY_BUFFER, buffer);
  glBufferData (GL_QUERY_BUFFER, sizeof before, before, GL_DYNAMIC_READ);
  finish_one_zone (gl);
  zoe_gl_free (gl);

  glGetIntegerv (GL_QUERY_BUFFER_BINDING, &bound);
  g_assert_cmpint (bound, ==, buffer);
  glGetBufferSubData (GL_QUERY_BUFFER, 0, sizeof after, after);
  g_assert_cmpmem (after, sizeof after, before, sizeof before);
  g_assert_cmphex (glGetError (), ==, GL_NO_ERROR);
}

TEST_SCENARIO (pending_error)
{
  open_context (EGL_OPENGL_API);
  glViewport (0, 0, -1, -1);

  ZoeGl *gl = zoe_gl_new (NULL);
  zoe_gl_set_name (gl, "Context");
  finish_one_zone (gl);
  zoe_gl_free (gl);
  g_assert_cmphex (glGetError (), ==, GL_INVALID_VALUE);
}

TEST_SCENARIO (inside_elapsed_query)
{
  ZoeGl *gl = open_timer ();
  GLuint query;

  glGenQueries (1, &query);
  glBeginQuery (GL_TIME_ELAPSED, query);
  finish_one_zone (gl);
  glEndQuery (GL_TIME_ELAPSED);
  zoe_gl_free (gl);
  g_assert_true (glIsQuery (query));
  g_assert_cmphex (glGetError (), ==, GL_NO_ERROR);
}

TEST_SCENARIO (not_recording)
{
  ZoeGl *gl = open_timer ();

  ZOE_GL_ZONE (NULL, "No timer");
  finish_one_zone (gl);
  g_assert_false (glIsQuery (1));
  zoe_gl_free (gl);
}

static void
test_not_recording (void)
{
  g_autoptr (TestChild) child = test_scenario_start ("not_recording", NULL);
  test_child_succeed (child);
}

TEST_SCENARIO (no_context)
{
  ZoeGl *gl = zoe_gl_new ("Context");

  g_assert_null (gl);
  ZOE_GL_ZONE (gl, "Scope");
  zoe_gl_begin (gl, "Named");
  zoe_gl_end (gl);
  zoe_gl_collect (gl);
  zoe_gl_free (gl);
}

static void
assert_no_track (gconstpointer scenario)
{
  g_autoptr (ZoeCapture) capture = test_record (scenario, NULL);
  g_assert_cmpuint (capture->totals.gpu_zones + capture->totals.dropped_zones, ==, 0);
}

/* The loader stops at the first file of the right name, even an empty one. */
static void
test_no_library (void)
{
  g_autofree char *folder = test_path ("."), *setting = g_strconcat ("LD_LIBRARY_PATH=", folder, NULL);

  g_free (test_write_file ("libGL.so.1", "", 0));
  g_free (test_write_file ("libOpenGL.so.0", "", 0));
  g_autoptr (TestChild) child = test_scenario_start ("no_context", TEST_LIST (setting));
  test_child_succeed (child);
}

/* Frames 0 and 1 switch with zones open, 2 is off, 3 switches back, and 4 is on throughout. */
TEST_SCENARIO (switched)
{
  ZoeGl *gl = open_timer ();

  zoe_frame ();
  zoe_gl_begin (gl, "Outer");
  zoe_set_gpu_enabled (false);
  zoe_gl_begin (gl, "Skipped");
  zoe_set_gpu_enabled (true);
  {
    ZOE_GL_ZONE (gl, "Inner");
    zoe_set_enabled (false);
    ZOE_GL_ZONE (gl, "Skipped scope");
    work ();
  }
  zoe_set_enabled (true);
  zoe_gl_end (gl);
  zoe_frame ();
  zoe_set_gpu_enabled (false);
  zoe_gl_end (gl);

  for (int frame = 2; frame <= 4; frame++) {
    zoe_frame ();
    zoe_set_gpu_enabled (frame > 2);
    zoe_set_cpu_enabled (false);
    finish_one_zone (gl);
  }
  zoe_frame ();
  zoe_gl_free (gl);
}

static void
test_switched (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("switched", NULL);
  g_autoptr (ZoeFrameReport) report = zoe_frame_report_new (capture, &ZOE_REPORT_DEFAULTS, NULL, NULL);

  test_assert_outline (capture, "Context", "Outer(Inner) Clear Clear");
  g_assert_null (capture->notices[0]);
  g_assert_cmpuint (report->gpu.frames, ==, 1);
  g_assert_cmpfloat (report->gpu.total.children[0].calls, ==, 1);
}

int
main (int argc, char **argv)
{
  g_setenv ("LIBGL_ALWAYS_SOFTWARE", "1", TRUE);
  test_init (&argc, &argv);
  g_test_add_func ("/gpu/gl/frames", test_frames);
  g_test_add_data_func ("/gpu/gl/query-buffer", "query_buffer", assert_one_zone);
  g_test_add_data_func ("/gpu/gl/pending-error", "pending_error", assert_one_zone);
  g_test_add_data_func ("/gpu/gl/inside-elapsed-query", "inside_elapsed_query", assert_one_zone);
  g_test_add_func ("/gpu/gl/switched", test_switched);
  g_test_add_func ("/gpu/gl/not-recording", test_not_recording);
  g_test_add_data_func ("/gpu/gl/no-context", "no_context", assert_no_track);
  g_test_add_func ("/gpu/gl/no-library", test_no_library);
  return g_test_run ();
}
