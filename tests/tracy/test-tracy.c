/* The programs that it runs are built beside it. */
#include "expect.h"

#define GPU_OUTLINE "Outer(C S CS NC NS NCS T TS)"
#define MEMORY "allocations=8 allocated=255 frees=8"

/* Without a path nothing records. Returns what it printed. */
static char *
run (const char *name, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (test_program ());
  g_autofree char *program = g_build_filename (folder, name, NULL);
  g_autofree char *setting = g_strconcat ("ZOETROPE_OUTPUT=", path, NULL);
  g_autoptr (TestChild) child = test_child_start (TEST_LIST (program), TEST_LIST (setting));

  test_child_succeed (child);
  return g_strdup (child->out);
}

static ZoeCapture *
record (const char *name)
{
  g_autofree char *path = test_path ("run.zoe");

  g_free (run (name, path));
  return test_load (path);
}

/* What both languages' programs do alike. */
static void
assert_events (const ZoeCapture *capture)
{
  g_autoptr (GArray) messages =
      test_list_lane (capture, test_find_track (capture, "Main"), ZOE_LANE_MESSAGES);
  g_autofree char *text = test_describe (capture);
  guint app_infos = 0;

  g_assert_cmpuint (messages->len, ==, 8);
  for (guint i = 0; i < messages->len; i++) {
    g_autofree char *expected = g_strdup_printf ("message=\"%u\"", i);
    g_assert_cmpstr (test_zone (messages, i)->details, ==, expected);
  }
  g_assert_true (g_regex_match_simple ("Heap = 1 .*\n.*Heap = 2 .*\n.*Heap = 3 ", text, 0, 0));
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_UNIT, "Heap"), ==, "bytes");
  for (gsize i = 0; i < capture->n_facts; i++)
    app_infos += g_str_equal (capture->facts[i].value, "Build 12");
  g_assert_cmpuint (app_infos, ==, 1);
  g_assert_cmpuint (capture->n_frames, ==, 2);
  g_assert_cmpuint (capture->n_frame_sets, ==, 2);
  for (gsize i = 0; i < capture->n_frame_sets; i++)
    g_assert_cmpuint (capture->frame_sets[i].n_frames, ==,
                      g_str_equal (capture->frame_sets[i].name, "Audio") ? 3 : 2);
  test_assert_contains (find_zone (capture, "Main", "Memory").details, MEMORY);
  g_assert_cmpuint (capture->sites[find_zone (capture, "Main", "Renamed").site].waits, ==,
                    ZOE_WAITS_FOR_LOCK);
}

static void
test_cpp (void)
{
  g_autoptr (ZoeCapture) capture = record ("marked-cpp");

  test_assert_outline (capture, "Main",
                       "World::Update(N(Blue)) scoped scoped scoped NS NCS "
                       "Outer(named named named named NC NS NCS named named T0 T1 TNS TNC Wrapped Script) "
                       "Memory gate Described Renamed Shared");
  test_assert_outline (capture, "Worker", "Step~ Step");
  assert_events (capture);
  assert_details (capture, "Main", "World::Update", "text=\"one\" name=\"Cave\" value=7");
  assert_details (capture, "Main", "N", "text=\"1\" name=\"f\"");
  assert_details (capture, "Main", "Outer", "text=\"a\" text=\"b\" name=\"c\" name=\"d\" value=5");
  g_assert_cmpuint (capture->sites[find_zone (capture, "Main", "Blue").site].color, ==, 0x4682b4);
  g_assert_cmpstr (capture->sites[find_zone (capture, "Main", "Script").site].file, ==, "a.lua");
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_INFO, ZOE_INFO_LABEL), ==, "Game");
}

static void
test_c (void)
{
  g_autoptr (ZoeCapture) capture = record ("marked-c");

  test_assert_outline (
      capture, "Main",
      "Outer(zones(zones(NC)) zones(zones(NS(NCS))) Wrapped Script) Memory gate Renamed Step~ Step");
  assert_events (capture);
  assert_details (capture, "Main", "Outer", "text=\"one\" name=\"Cave\" value=7");
  g_assert_true (
      g_str_has_suffix (capture->sites[find_zone (capture, "Main", "Outer").site].file, "marked.c"));
}

static void
test_mixed (void)
{
  g_autoptr (ZoeCapture) capture = record ("mixed");

  test_assert_outline (capture, "Main", "Parent");
  assert_details (capture, "Main", "Parent", "own=1");
}

static void
test_gpu (gconstpointer program)
{
  g_autoptr (ZoeCapture) capture = record (program);

  test_assert_outline (capture, "Queue", GPU_OUTLINE);
  for (gsize i = 0; i < capture->n_tracks; i++)
    if (capture->tracks[i]->kind == ZOE_TRACK_GPU)
      test_assert_outline (capture, capture->tracks[i]->name, GPU_OUTLINE);
  g_assert_cmpuint (capture->n_queues, ==, strstr (program, "vulkan") != NULL ? 3 : 1);
}

/* They are linked without the collector, too. */
static void
test_without_tracy_enable (void)
{
  g_autofree char *path = test_path ("run.zoe");

  g_free (run ("marked-c-off", path));
  g_free (run ("marked-cpp-off", path));
  g_free (run ("marked-gl-off", path));
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

static void
test_feed (gconstpointer program)
{
  g_autofree char *path = test_path ("run.zoe"), *alone = run (program, NULL), *beside = run (program, path);
  g_autoptr (ZoeCapture) capture = test_load (path);

  g_assert_cmpstr (
      alone, ==,
      "thread Main\n"
      "scopes([s: x]Zone(Colored7(In(Precise(Four(Idle(Flow(With([i: -1][u: 2][d: 0.5][b: true])))))))))\n"
      "Outer(Named(In())Abandoned())\n"
      "Step()\n"
      "Worker([own: 1])\n"
      "message Loaded\nmessage plain\nmessage 12\n"
      "plot Heap 1\nplot Heap 3\nplot Heap 7\n"
      "frame main\nframe Physics\nframe Physics\nstart Audio\nend Audio\n"
      "context Queue\n"
      "Pass<0 Draw<1 2> 3> t0t1t2t3");
  g_assert_cmpstr (beside, ==, alone);
  test_assert_outline (
      capture, "Main",
      "scopes(Zone(Colored(In(Precise(Four(Idle(Flow(With)))))))) Outer(Named(In) Abandoned!) "
      "Step~ Worker(Step)");
  test_assert_outline (capture, "Queue", "Pass(Draw)");
  assert_details (capture, "Main", "With", "i=-1 u=2 d=0.5 b=true");
  g_assert_cmpuint (capture->totals.messages, ==, 2);
  g_assert_cmpuint (capture->totals.counter_samples, ==, 3);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/tracy/marked/c++", test_cpp);
  g_test_add_func ("/tracy/marked/c", test_c);
  g_test_add_func ("/tracy/marked/mixed", test_mixed);
  g_test_add_data_func ("/tracy/marked/gl", "marked-gl", test_gpu);
#ifdef HAS_VULKAN
  g_test_add_data_func ("/tracy/marked/vulkan", "marked-vulkan", test_gpu);
  g_test_add_data_func ("/tracy/marked/vulkan-symbol-table", "marked-vulkan-table", test_gpu);
#endif
  g_test_add_func ("/tracy/marked/without-tracy-enable", test_without_tracy_enable);
  g_test_add_data_func ("/tracy/feed/c", "fed-c", test_feed);
  g_test_add_data_func ("/tracy/feed/c++", "fed-cpp", test_feed);
  return g_test_run ();
}
