/* Calls that give something back: name handles, times, and the names and numbers of threads and frames. */
#include "support.h"

#include <pthread.h>

#define BUFFERS_OF_ZONES 1000

static void
start_recording (void)
{
  g_assert_true (zoe_output (g_getenv ("CAPTURE")));
}

static TestChild *
start_scenario (const char *name, const char *path)
{
  g_autofree char *setting = g_strconcat ("CAPTURE=", path, NULL);
  return test_scenario_start (name, TEST_LIST (setting));
}

static ZoeCapture *
finish_scenario (TestChild *child, const char *path)
{
  test_child_succeed (child);
  return test_load (path);
}

TEST_SCENARIO (handles)
{
  char text[] = "Early";
  ZoeName early = zoe_name (text), unset = { 0 };

  text[0] = 'x';
  start_recording ();
  ZOE_ZONE_NAMED (early);
  ZOE_ZONE_NAMED (unset);
  zoe_begin_named (zoe_name ("Late"));
  zoe_end ("Late");
  zoe_begin ("Early");
  zoe_begin_named (unset);
  zoe_end_named (unset);
  zoe_end_named (early);
  g_assert_cmpint (ZOE_TIME ("Sum", ZOE_TIME ("Left", 1) + 2), ==, 3);
}

static void
test_handles (void)
{
  g_autofree char *path = test_path ("run.zoe");
  g_autoptr (TestChild) child = start_scenario ("handles", path);
  g_autoptr (ZoeCapture) capture = finish_scenario (child, path);
  g_autofree char *outline = test_outline (capture, capture->tracks[0]);

  g_assert_cmpstr (outline, ==, "Early(Late Early Sum(Left))");
  g_assert_null (capture->notices[0]);
}

TEST_SCENARIO (times)
{
  g_assert_cmpint (zoe_begin_timed ("Too early"), ==, 0);
  g_assert_cmpint (zoe_marker_timed ("Too early"), ==, 0);
  start_recording ();

  gint64 start = zoe_begin_timed ("Timed");
  ZOE_TIME ("Inside", g_usleep (1));
  gint64 marked = zoe_marker_timed ("Marker"), end = zoe_end_timed ("Timed");
  g_assert_cmpint (zoe_end_timed ("Too early"), ==, 0);
  zoe_zone_at ("Afterwards", start - 1, marked);
  test_scenario_tell (start);
  test_scenario_tell (marked);
  test_scenario_tell (end);
}

static void
test_times (void)
{
  g_autofree char *path = test_path ("run.zoe");
  g_autoptr (TestChild) child = start_scenario ("times", path);
  gint64 start = test_child_read_number (child);
  gint64 marked = test_child_read_number (child);
  gint64 end = test_child_read_number (child);
  g_autoptr (ZoeCapture) capture = finish_scenario (child, path);
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);
  g_autoptr (GArray) markers = test_list_lane (capture, capture->tracks[0], ZOE_LANE_MARKERS);
  g_autofree char *outline = test_outline (capture, capture->tracks[0]);

  g_assert_cmpstr (outline, ==, "Timed(Inside) Afterwards");
  g_assert_cmpint (test_zone (zones, 0)->start, ==, start);
  g_assert_cmpint (test_zone (zones, 0)->end, ==, end);
  g_assert_cmpint (test_zone (zones, 2)->start, ==, start - 1);
  g_assert_cmpint (test_zone (zones, 2)->end, ==, marked);
  g_assert_cmpuint (markers->len, ==, 1);
  g_assert_cmpint (test_zone (markers, 0)->start, ==, marked);
}

TEST_SCENARIO (frame_index)
{
  g_assert_cmpint (zoe_get_frame_index (), ==, -1);
  for (int i = 0; i < 6; i++) {
    if (i == 3)
      start_recording ();
    zoe_frame ();
    g_assert_cmpint (zoe_get_frame_index (), ==, i);
  }
}

static void
test_frame_index (void)
{
  g_autofree char *path = test_path ("run.zoe");
  g_autoptr (TestChild) child = start_scenario ("frame_index", path);
  g_autoptr (ZoeCapture) capture = finish_scenario (child, path);

  g_assert_cmpuint (capture->n_frames, ==, 2);
  g_assert_cmpuint (capture->frames[0].number, ==, 3);
  g_assert_cmpuint (capture->totals.counters, ==, 0);
}

/* Its zone is named for what the thread says it is called, which must be what its track is called. */
static void
sign (void)
{
  zoe_begin (zoe_get_thread_name ());
  zoe_end (NULL);
}

static void *
stay_unnamed (void *index)
{
  g_assert_cmpuint (zoe_get_thread_index (), ==, GPOINTER_TO_UINT (index));
  sign ();
  return NULL;
}

static void *
take_system_name (void *name)
{
  pthread_setname_np (pthread_self (), name);
  sign ();
  return NULL;
}

static void *
take_system_name_late (void *name)
{
  zoe_marker ("Unnamed so far");
  return take_system_name (name);
}

static void *
take_both_names (void *name)
{
  zoe_set_thread_name (name);
  return take_system_name ("Outranked");
}

static void
run_thread (void *(*body) (void *), void *argument)
{
  pthread_t thread;

  g_assert_cmpint (pthread_create (&thread, NULL, body, argument), ==, 0);
  pthread_join (thread, NULL);
}

TEST_SCENARIO (thread_names)
{
  g_assert_cmpuint (zoe_get_thread_index (), ==, 1);
  g_assert_cmpstr (zoe_get_thread_name (), ==, "Thread 1");
  start_recording ();
  zoe_marker ("Unnamed so far");
  run_thread (stay_unnamed, GUINT_TO_POINTER (2));
  run_thread (take_system_name, "Audio");
  run_thread (take_system_name_late, "Late");
  run_thread (take_both_names, "Given");

  /* The main thread never ends, so its new name is noticed when it fills a buffer. */
  pthread_setname_np (pthread_self (), "Main loop");
  for (int i = 0; i < BUFFERS_OF_ZONES; i++)
    sign ();
  run_thread (stay_unnamed, GUINT_TO_POINTER (6));
}

static void
test_thread_names (void)
{
  static const char *const names[] = { "Main loop", "Thread 2", "Audio", "Late", "Given", "Thread 6" };
  g_autofree char *path = test_path ("run.zoe");
  g_autoptr (TestChild) child = start_scenario ("thread_names", path);
  g_autoptr (ZoeCapture) capture = finish_scenario (child, path);

  g_assert_cmpuint (capture->n_tracks, ==, G_N_ELEMENTS (names));
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autoptr (GArray) zones = test_list_zones (capture, test_find_track (capture, names[i]));
    g_assert_cmpstr (test_zone (zones, 0)->name, ==, names[i]);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/queries/name-handles", test_handles);
  g_test_add_func ("/queries/times", test_times);
  g_test_add_func ("/queries/frame-index", test_frame_index);
  g_test_add_func ("/queries/thread-names", test_thread_names);
  return g_test_run ();
}
