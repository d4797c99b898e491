/* zoetrope-demo, whose path is the argument, as a user runs it. */
#include "support.h"

#include <signal.h>

static const char *demo;

static TestChild *
start_recording (const char *const *argv, const char *setting)
{
  g_autofree char *path = test_path ("demo.zoe"), *output = g_strconcat ("ZOETROPE_OUTPUT=", path, NULL);
  return test_child_start (argv, TEST_LIST (output, "LIBGL_ALWAYS_SOFTWARE=1", setting));
}

static ZoeCapture *
finish_recording (TestChild *child)
{
  g_autofree char *path = test_path ("demo.zoe");

  test_child_succeed (child);
  ZoeCapture *capture = test_load (path);
  g_assert_true (capture->complete);
  g_assert_cmpuint (capture->totals.unfinished_zones, ==, 0);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 0);
  return capture;
}

static void
test_frames (void)
{
  static const char *const tracks[] = { "Main", "Worker 1", "Worker 2", "Worker 3", "GPU", "zoetrope-demo" };
  g_autoptr (TestChild) child = start_recording (TEST_LIST (demo, "--frames", "12"), NULL);
  g_autoptr (ZoeCapture) capture = finish_recording (child);
  const ZoeTrack *gpu = test_find_track (capture, "GPU");
  g_autofree char *passes = test_outline (capture, gpu);
  g_autofree char *main_thread = test_outline (capture, test_find_track (capture, "Main"));

  test_assert_contains (child->err, "drawing with");
  g_assert_cmpuint (capture->n_frames, ==, 12);
  g_assert_cmpuint (capture->totals.counters, ==, 3);
  g_assert_cmpuint (capture->n_tracks, ==, G_N_ELEMENTS (tracks));
  for (gsize i = 0; i < G_N_ELEMENTS (tracks); i++)
    g_assert_cmpstr (capture->tracks[i]->name, ==, tracks[i]);
  g_assert_cmpuint (test_count_zones (capture, "Update"), ==, 12);
  g_assert_cmpuint (test_count_zones (capture, "Mix audio"), ==, 12);
  g_assert_cmpuint (test_count_zones (capture, "Wait for next frame"), ==, 12);
  test_assert_contains (main_thread, "Update(Build grid(Count cells Sort bodies) Steer");

  g_assert_cmpint (gpu->kind, ==, ZOE_TRACK_GPU);
  test_assert_contains (
      passes, "Draw(Shadows Scene(Ground Flock) Post-process(Bloom(Highlights Blur Blur) Tone map))");
  for (gsize frame = 0; frame < capture->n_frames; frame++)
    g_assert_cmpint (zoe_capture_get_gpu_time (capture, frame), >, 0);
}

static void
test_hitch (void)
{
  g_autoptr (TestChild) child = start_recording (TEST_LIST (demo, "--cpu-only", "--frames=150"), NULL);
  g_autoptr (ZoeCapture) capture = finish_recording (child);
  g_autofree char *outline = test_outline (capture, test_find_track (capture, "Main"));

  test_assert_contains (outline, "Update(Plan routes(Solve distances(Relax every cell Relax every cell");
  g_assert_cmpuint (capture->totals.markers, ==, 2);
  g_assert_cmpuint (capture->totals.gpu_zones, ==, 0);
  g_assert_cmpuint (capture->totals.messages, ==, 1);
  g_assert_cmpuint (capture->totals.flows, ==, test_count_zones (capture, "Job"));
  g_assert_cmpuint (test_count_zones (capture, "Idle"), >, 0);
  g_assert_cmpstr (capture->sites[test_find_track (capture, "Worker 1")->group].name, ==, "Workers");
  g_assert_cmpint (zoe_capture_get_busy_time (capture, 0), <,
                   capture->frames[0].end - capture->frames[0].start);
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_INFO, "scene"), ==, "Flock");
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_UNIT, "Bodies"), ==, "birds");
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_CATEGORY, "Routes"), ==, "on");
}

static void
assert_runs_on_cpu (const char *setting, const char *reason)
{
  g_autoptr (TestChild) child = start_recording (TEST_LIST (demo, "--frames", "3"), setting);
  g_autoptr (ZoeCapture) capture = finish_recording (child);

  test_assert_contains (child->err, "running on the CPU alone");
  test_assert_contains (child->err, reason);
  g_assert_cmpuint (capture->n_frames, ==, 3);
  g_assert_cmpuint (capture->totals.gpu_zones, ==, 0);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 0), ==, ZOE_GPU_ABSENT);
}

static void
test_no_driver (void)
{
  g_autofree char *absent = test_path ("absent.json");
  g_autofree char *setting = g_strconcat ("__EGL_VENDOR_LIBRARY_FILENAMES=", absent, NULL);

  assert_runs_on_cpu (setting, "no EGL driver");
}

/* The loader stops at the first file of the right name, even an empty one. */
static void
test_no_library (gconstpointer names)
{
  g_autofree char *folder = test_path ("."), *setting = g_strconcat ("LD_LIBRARY_PATH=", folder, NULL);

  for (const char *const *name = names; *name != NULL; name++)
    g_free (test_write_file (*name, "", 0));
  assert_runs_on_cpu (setting, "not installed");
}

/* It has set its handlers by the time that it says how it draws. */
static void
await_start (const TestChild *child)
{
  for (;; g_usleep (10 * G_TIME_SPAN_MILLISECOND)) {
    g_autofree char *text = NULL;

    if (g_file_get_contents (child->err_path, &text, NULL, NULL) && strstr (text, "zoetrope-demo:") != NULL)
      return;
  }
}

static void
test_signal (gconstpointer number)
{
  g_autoptr (TestChild) child = start_recording (TEST_LIST (demo), NULL);

  await_start (child);
  g_assert_no_errno (kill (child->pid, GPOINTER_TO_INT (number)));
  g_autoptr (ZoeCapture) capture = finish_recording (child);
  g_assert_cmpuint (test_count_zones (capture, "Update"), ==, capture->n_frames);
}

static void
test_help (void)
{
  g_autoptr (TestChild) child = test_run (TEST_LIST (demo, "--help"), NULL);

  g_assert_cmpint (child->status, ==, 0);
  test_assert_contains (child->out, "--frames N");
}

static void
test_bad_arguments (void)
{
  static const char *const arguments[] = {
    "--frames", "--frames=", "--frames=0", "--frames=-1", "--frames=1x", "--frames=99999999999999999999",
    "--fast",   "flock",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (arguments); i++) {
    g_autoptr (TestChild) child = test_run (TEST_LIST (demo, arguments[i]), NULL);

    g_assert_cmpint (child->status, ==, 2);
    g_assert_cmpstr (child->out, ==, "");
    test_assert_contains (child->err, "--help");
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 2);
  demo = argv[1];

  g_test_add_func ("/demo/frames", test_frames);
  g_test_add_func ("/demo/hitch", test_hitch);
  g_test_add_func ("/demo/no-driver", test_no_driver);
  g_test_add_data_func ("/demo/no-egl", TEST_LIST ("libEGL.so.1"), test_no_library);
  g_test_add_data_func ("/demo/no-opengl", TEST_LIST ("libGL.so.1", "libOpenGL.so.0"), test_no_library);
  g_test_add_data_func ("/demo/sigint", GINT_TO_POINTER (SIGINT), test_signal);
  g_test_add_data_func ("/demo/sigterm", GINT_TO_POINTER (SIGTERM), test_signal);
  g_test_add_func ("/demo/help", test_help);
  g_test_add_func ("/demo/bad-arguments", test_bad_arguments);
  return g_test_run ();
}
