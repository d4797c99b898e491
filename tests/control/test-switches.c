/* Recording switched on and off. */
#include "report/frame-report.h"
#include "scenarios.h"

#define DEEP 100000
#define SWITCHED_ZONES 200000

TEST_SCENARIO (open_zones)
{
  ZoeName handle = zoe_name ("Handle");

  zoe_begin ("On");
  zoe_set_enabled (false);
  zoe_begin ("Off");
  zoe_begin_named (handle);
  zoe_set_enabled (true);
  zoe_begin ("Off"); /* a namesake, which must not take the other's end */
  {
    ZOE_ZONE ("Scope");
    zoe_set_cpu_enabled (false);
    ZOE_ZONE ("Skipped scope");
    zoe_begin ("Skipped");
    zoe_end (NULL);
  }
  zoe_end (NULL);
  zoe_set_cpu_enabled (true);
  zoe_end ("Handle");
  zoe_end ("Off");
  zoe_begin_named (handle);
  zoe_set_enabled (false);
  zoe_end_named (handle);
  zoe_end ("On");
}

static void
test_open_zones (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("open_zones", NULL);

  assert_first_track (capture, "On(Off(Scope) Handle)");
  g_assert_null (capture->notices[0]);
}

TEST_SCENARIO (mismatches)
{
  zoe_set_enabled (false);
  zoe_begin ("Skipped");
  zoe_set_enabled (true);
  zoe_begin ("Forgotten");
  zoe_end ("Misspelt");
  zoe_end ("Skipped");

  zoe_begin ("Outer");
  zoe_set_enabled (false);
  zoe_begin ("Skipped and forgotten");
  zoe_end ("Outer");
  zoe_set_enabled (true);
  zoe_begin ("After");
  zoe_end (NULL);
}

static void
test_mismatches (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("mismatches", NULL);

  assert_first_track (capture, "Forgotten! Outer After");
  test_assert_contains (capture->notices[1], ": 1, such as “Misspelt”");
}

TEST_SCENARIO (deep)
{
  /* Enough ends are left out to fill the stack of decisions. */
  zoe_set_enabled (false);
  for (int i = 0; i < 5 * DEEP; i++)
    zoe_begin ("Never ended");

  for (int i = 0; i < DEEP; i++) {
    zoe_set_enabled (i % 2 == 0);
    zoe_begin ("Level");
  }
  for (int i = 0; i < DEEP; i++) {
    zoe_set_enabled (i % 3 == 0);
    zoe_end ("Level");
  }
}

static void
test_deep (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("deep", NULL);

  g_assert_cmpuint (capture->totals.zones, ==, DEEP / 2);
  g_assert_null (capture->notices[0]);
}

static gpointer
flip (gpointer stop)
{
  for (guint i = 0; !g_atomic_int_get ((int *) stop); i++) {
    zoe_set_enabled (i & 1);
    zoe_set_cpu_enabled (i & 6);
  }
  zoe_set_enabled (true);
  zoe_set_cpu_enabled (true);
  return NULL;
}

TEST_SCENARIO (other_threads)
{
  int stop = FALSE;
  GThread *first = g_thread_new (NULL, flip, &stop), *second = g_thread_new (NULL, flip, &stop);

  for (int i = 0; i < SWITCHED_ZONES; i++) {
    zoe_begin ("Call");
    ZOE_TIME ("Scope", (zoe_begin ("Call"), zoe_end (NULL)));
    zoe_end ("Call");
  }
  g_atomic_int_set (&stop, TRUE);
  g_thread_join (first);
  g_thread_join (second);
  ZOE_ZONE ("Last");
}

static void
test_other_threads (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("other_threads", NULL);

  g_assert_cmpuint (test_count_zones (capture, "Last"), ==, 1);
  g_assert_null (capture->notices[0]);
}

TEST_SCENARIO (reports_state)
{
  ZOE_ZONE ("Zone");
  zoe_marker ("Marker");
  printf ("%d%d%d %d%d%d", zoe_get_enabled (), zoe_get_cpu_enabled (), zoe_get_gpu_enabled (),
          zoe_is_recording (), zoe_zones_record (), zoe_recording_gpu);
}

static void
test_environment (void)
{
  static const struct {
    const char *setting, *state;
    guint zones, markers;
  } cases[] = {
    { "ZOETROPE_ENABLED=all", "111 111", 1, 1 },      { "ZOETROPE_ENABLED=cpu", "110 110", 1, 1 },
    { "ZOETROPE_ENABLED=GPU", "101 101", 0, 1 },      { "ZOETROPE_ENABLED=none", "011 000", 0, 0 },
    { "ZOETROPE_ENABLED=nonsense", "111 111", 1, 1 },
  };
  g_autofree char *path = test_path ("state.zoe");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TestChild) child =
        test_scenario_start_recording ("reports_state", path, TEST_LIST (cases[i].setting));
    test_child_succeed (child);

    g_autoptr (ZoeCapture) capture = test_load (path);
    g_assert_cmpstr (child->out, ==, cases[i].state);
    g_assert_cmpint (*child->err != '\0', ==, g_str_has_suffix (cases[i].setting, "nonsense"));
    g_assert_cmpuint (capture->totals.zones, ==, cases[i].zones);
    g_assert_cmpuint (capture->totals.markers, ==, cases[i].markers);
  }

  g_autoptr (TestChild) without_sink = test_scenario_start ("reports_state", NULL);
  test_child_succeed (without_sink);
  g_assert_cmpstr (without_sink->out, ==, "111 000");
}

/* A 10 ms frame for each letter of $FRAMES, with 4 ms of work. `+` and `-` switch just before the work. */
TEST_SCENARIO (frames)
{
  gint64 start = 0;

  zoe_frame_at (start);
  for (const char *letter = g_getenv ("FRAMES"); *letter != '\0'; letter++, start += 10 * MS) {
    if (*letter != '.')
      zoe_set_enabled (*letter == '+');
    zoe_zone_at ("Work", start + MS, start + 5 * MS);
    zoe_frame_at (start + 10 * MS);
  }
}

static void
check_report (const char *frames, guint64 averaged, double work_ms, const char *notice)
{
  g_autofree char *setting = g_strconcat ("FRAMES=", frames, NULL);
  g_autoptr (ZoeCapture) capture = test_record ("frames", TEST_LIST (setting, "ZOETROPE_ENABLED=none"));
  g_autoptr (ZoeFrameReport) report = zoe_frame_report_new (capture, &ZOE_REPORT_DEFAULTS, NULL, NULL);
  g_autofree char *notices = g_strjoinv ("\n", report->notices);
  const ZoeReportRow *total = &report->cpu.total;

  g_assert_cmpuint (capture->n_frames, ==, strlen (frames));
  g_assert_cmpuint (report->cpu.frames, ==, averaged);
  g_assert_cmpfloat (total->ms, ==, 10);
  g_assert_cmpfloat (total->n_children > 0 ? total->children[0].children[0].ms : 0, ==, work_ms);
  test_assert_contains (notices, notice);
}

static void
test_frames (void)
{
  check_report ("..+..-..+.", 3, 4, "its zones were off: 7.");
  check_report ("..+", 1, 4, "CPU zones were off for part of each frame.");
  check_report ("....", 4, 0, "CPU zones were off for all of each frame.");
}

TEST_SCENARIO (measured_frames)
{
  zoe_frame ();
  for (int i = 0; i < 10; i++) {
    if (i == 2 || i == 6)
      zoe_set_cpu_enabled (i == 6);
    ZOE_TIME ("Work", g_usleep (1));
    zoe_frame ();
  }
}

static void
test_measured_frames (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("measured_frames", NULL);
  g_autoptr (ZoeFrameReport) report = zoe_frame_report_new (capture, &ZOE_REPORT_DEFAULTS, NULL, NULL);

  g_assert_cmpuint (capture->n_frames, ==, 10);
  g_assert_cmpuint (report->cpu.frames, ==, 5);
  g_assert_cmpfloat (report->cpu.total.children[0].children[0].calls, ==, 1);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/switches/open-zones", test_open_zones);
  g_test_add_func ("/switches/mismatches", test_mismatches);
  g_test_add_func ("/switches/deep", test_deep);
  g_test_add_func ("/switches/other-threads", test_other_threads);
  g_test_add_func ("/switches/environment", test_environment);
  g_test_add_func ("/switches/frames/given", test_frames);
  g_test_add_func ("/switches/frames/measured", test_measured_frames);
  return g_test_run ();
}
