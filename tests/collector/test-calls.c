#include "support.h"

#include "wire/chunk.h"

#define MANY_NAMES 20000

static void
assert_outline (const ZoeCapture *capture, const char *expected)
{
  g_assert_cmpuint (capture->n_tracks, ==, 1);

  g_autofree char *outline = test_outline (capture, capture->tracks[0]);
  g_assert_cmpstr (outline, ==, expected);
}

static void
update (void)
{
  ZOE_FUNCTION ();
  char name[] = "Cull";

  zoe_begin (name);
  name[0] = 'X';
  zoe_end ("Cull");
  zoe_begin (name);
  zoe_end (NULL);
}

TEST_SCENARIO (zones)
{
  zoe_set_thread_name ("Old name");
  for (int i = 0; i < 2; i++) {
    zoe_frame ();
    update ();
    zoe_flush ();
  }
  zoe_frame ();
  zoe_flush ();
  zoe_set_thread_name ("New name");
}

static void
test_zones (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("zones", NULL);
  g_autoptr (GArray) zones = test_list_zones (capture, test_find_track (capture, "New name"));
  const ZoeSiteInfo *site = &capture->sites[test_zone (zones, 0)->site];

  assert_outline (capture, "update(Cull Xull) update(Cull Xull)");
  g_assert_true (capture->complete);
  g_assert_cmpstrv (capture->notices, ((const char *const[]){ NULL }));
  g_assert_cmpstr (capture->processes[0].name, ==, "test-calls");
  g_assert_cmpuint (capture->tracks[0]->system_id, ==, capture->processes[0].pid);
  g_assert_cmpstr (site->file, ==, __FILE__);
  g_assert_cmpuint (site->line, >, 0);

  g_assert_cmpuint (capture->n_frames, ==, 2);
  g_assert_cmpuint (capture->frames[0].number, ==, 0);
  g_assert_cmpint (capture->frames[0].end, ==, capture->frames[1].start);
  g_assert_cmpint (capture->frames[0].end, >=, test_zone (zones, 0)->end);
  g_assert_cmpint (capture->frames[1].start, <=, test_zone (zones, 3)->start);
}

TEST_SCENARIO (samples)
{
  zoe_marker ("Now");
  zoe_marker_at ("Long ago", -5);
  zoe_counter_set ("Bodies", 0.1);
  zoe_counter_add ("Bodies", -3);
  zoe_frame_at (100);
  zoe_frame_at (250);
}

static void
test_samples (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("samples", NULL);
  g_autofree char *text = test_describe (capture);

  test_assert_contains (text, "marker Long ago at -5\n  marker Now at ");
  test_assert_contains (text, "counter Bodies = 0.1 at ");
  test_assert_contains (text, "counter Bodies += -2.9 at ");
  test_assert_contains (text, "frame 0 100..250\n");
  g_assert_cmpuint (capture->totals.markers, ==, 2);
  g_assert_cmpuint (capture->totals.counters, ==, 1);
  g_assert_cmpuint (capture->totals.zones, ==, 0);
}

TEST_SCENARIO (mismatches)
{
  zoe_set_thread_name ("Careless");
  zoe_begin ("Outer");
  zoe_begin ("Forgotten");
  zoe_end ("Misspelt");
  zoe_begin ("Inner");
  zoe_end ("Inner");
  zoe_end ("Outer");
  zoe_end (NULL);
  {
    ZOE_ZONE ("Twin");
    zoe_begin ("Twin");
  }
  ZOE_ZONE ("After");
}

static void
test_mismatches (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("mismatches", NULL);
  g_autofree char *notices = g_strjoinv ("\n", capture->notices);

  assert_outline (capture, "Outer(Forgotten!(Inner)) Twin(Twin!) After");
  g_assert_cmpuint (capture->totals.unfinished_zones, ==, 2);
  test_assert_contains (notices, "Misspelt");
  test_assert_contains (notices, "Forgotten");
  test_assert_contains (notices, "Careless");
}

TEST_SCENARIO (names)
{
  g_autofree char *endless = g_strnfill ((gsize) 2 * ZOE_MAX_TEXT, 'x');
  const char *const awkward[] = { NULL, "", endless };

  for (gsize i = 0; i < G_N_ELEMENTS (awkward); i++) {
    zoe_begin (awkward[i]);
    zoe_end (awkward[i]);
  }
  for (int i = 0; i < MANY_NAMES; i++) {
    g_autofree char *name = g_strdup_printf ("%d", i);
    zoe_begin (name);
    zoe_end (name);
  }
}

static void
test_names (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("names", NULL);
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);

  g_assert_cmpuint (zones->len, ==, MANY_NAMES + 3);
  g_assert_cmpstr (test_zone (zones, 0)->name, ==, "(null)");
  g_assert_cmpstr (test_zone (zones, 1)->name, ==, "");
  g_assert_cmpuint (strlen (test_zone (zones, 2)->name), ==, ZOE_MAX_TEXT);
  for (int i = 0; i < MANY_NAMES; i++)
    g_assert_cmpint (g_ascii_strtoll (test_zone (zones, i + 3)->name, NULL, 10), ==, i);
}

TEST_SCENARIO (too_many_names)
{
  for (guint32 line = 0; line < ZOE_MAX_SITES; line++)
    zoe_site_register (&(ZoeSite){ .name = "Filler", .line = line });
  zoe_begin ("Late");
  ZOE_TIME ("Later", zoe_marker ("Too"));
  zoe_end ("Late");
}

static void
test_too_many_names (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("too_many_names", NULL);

  g_assert_cmpuint (test_count_zones (capture, "Zoetrope: too many names"), ==, 2);
  g_assert_cmpuint (capture->totals.zones, ==, 2);
  g_assert_cmpuint (capture->totals.unfinished_zones, ==, 0);
}

TEST_SCENARIO (late_start)
{
  g_autofree char *name = g_strnfill (300, 'n');

  zoe_set_thread_name ("Replaced");
  zoe_set_thread_name (name);
  ZOE_ZONE ("Too early");
  zoe_begin ("Also too early");
  g_assert_true (zoe_output (g_getenv ("CAPTURE")));
  g_assert_false (zoe_output (g_getenv ("CAPTURE")));
  zoe_begin ("In time");
  zoe_end ("In time");
  zoe_end ("Also too early");
}

static void
test_late_start (void)
{
  g_autofree char *path = test_path ("late.zoe"), *setting = g_strconcat ("CAPTURE=", path, NULL);
  g_autoptr (TestChild) child = test_scenario_start ("late_start", TEST_LIST (setting));

  test_child_succeed (child);
  test_assert_contains (child->err, "already recording");

  g_autoptr (ZoeCapture) capture = test_load (path);
  assert_outline (capture, "In time");
  g_assert_cmpuint (strlen (capture->tracks[0]->name), ==, 300);
  g_assert_null (capture->notices[0]);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/calls/zones", test_zones);
  g_test_add_func ("/calls/samples", test_samples);
  g_test_add_func ("/calls/mismatches", test_mismatches);
  g_test_add_func ("/calls/names", test_names);
  g_test_add_func ("/calls/too-many-names", test_too_many_names);
  g_test_add_func ("/calls/late-start", test_late_start);
  return g_test_run ();
}
