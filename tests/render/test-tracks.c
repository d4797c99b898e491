#include "picture.h"
#include "support.h"

#define START ((gint64) 1000000000)
#define YEAR ((gint64) 365 * 86400 * 1000000000)

static void
record_zone (const char *name, gint64 start, gint64 end)
{
  zoe_begin_at (name, START + start);
  zoe_end_at (name, START + end);
}

static ZoeColor
color_of (const Picture *picture, const char *name)
{
  return zoe_palette_zone_color (&picture->style->palette, name);
}

/* How far a colour is from the white background, which is how strongly it is drawn. */
static int
strength (ZoeColor color)
{
  return 3 * 0xff - (int) ((color >> 16 & 0xff) + (color >> 8 & 0xff) + (color & 0xff));
}

static gboolean
is_tint_of (const Picture *picture, ZoeColor pixel, const char *name)
{
  for (guint amount = 128; amount <= 256; amount++)
    if (pixel == zoe_color_mix (picture->style->palette.background, color_of (picture, name), amount))
      return TRUE;
  return FALSE;
}

#define CROWD 300000
#define SPIKE (START + (gint64) 123457 * 100)

TEST_SCENARIO (spike_in_a_crowd)
{
  for (gint64 time = 0; time < (gint64) CROWD * 100; time += 100) {
    gboolean is_spike = START + time == SPIKE;
    record_zone (is_spike ? "Spike" : "Crowd", time, time + (is_spike ? 90 : 40));
  }
}

static void
test_spike_stays_visible (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("spike_in_a_crowd", NULL);
  g_autoptr (Picture) picture = picture_new (capture);

  for (gint64 reach = 500; reach < (gint64) CROWD * 200; reach += reach / 3) {
    picture_paint (picture, SPIKE - reach, SPIKE + 2 * reach);
    ZoeViewport view = zoe_scene_get_viewport (&picture->scene);
    int expected = zoe_viewport_column (&view, SPIKE) - view.left, y = picture_row_top (picture, 0);

    gboolean is_seen = FALSE;
    for (int column = expected - 2; column <= expected + 1; column++)
      is_seen |= is_tint_of (picture, picture_pixel (picture, column, y), "Spike");
    g_assert_true (is_seen);

    ZoePick pick;
    g_assert_true (zoe_scene_pick (&picture->scene, (int) zoe_viewport_x (&view, SPIKE + 45), y, &pick));
    g_assert_cmpint (pick.found.zone.start, ==, SPIKE);
  }
}

static void
test_prominent_is_longest (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  ZoeComposer *composer = test_compose ();
  gint64 time = 0;

  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, 0, 0);
  for (int i = 0; i < 60000; i++, time += g_rand_int_range (random, 0, 900)) {
    zoe_composer_begin (composer, test_site ("Zone"), time);
    zoe_composer_end (composer, time += g_rand_int_range (random, 0, 1 << g_rand_int_range (random, 1, 14)),
                      0, ZOE_NO_DETAILS);
  }

  g_autoptr (ZoeCapture) capture = test_compose_capture ();
  for (int i = 0; i < 500; i++) {
    gint64 start = g_rand_int_range (random, 0, (gint32) time);
    ZoeSpan span = { start, start + g_rand_int_range (random, 0, 1 << g_rand_int_range (random, 1, 25)) };
    ZoeFound quick = { 0 }, exact = { 0 };

    g_assert_cmpint (zoe_track_find_prominent (capture->tracks[0], (ZoeRowKey){ 0 }, span, &quick), ==,
                     zoe_track_find_longest (capture->tracks[0], (ZoeRowKey){ 0 }, span, &exact));
    g_assert_cmpint (quick.zone.end - quick.zone.start, ==, exact.zone.end - exact.zone.start);
  }
}

TEST_SCENARIO (busy_then_idle)
{
  for (gint64 time = 0; time < 4000000; time += 100)
    record_zone ("Job", time, time + (time < 2000000 ? 95 : 5));
}

static void
test_busy_is_stronger (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("busy_then_idle", NULL);
  g_autoptr (Picture) picture = picture_new (capture);
  picture_paint (picture, capture->span.start, capture->span.end);

  int y = picture_row_top (picture, 0);
  for (int column = 1; column < PICTURE_COLUMNS / 2 - 4; column++) {
    ZoeColor idle = picture_pixel (picture, column + PICTURE_COLUMNS / 2 + 3, y);
    g_assert_true (is_tint_of (picture, idle, "Job"));
    g_assert_cmpint (strength (picture_pixel (picture, column, y)), >, strength (idle));
  }
}

TEST_SCENARIO (a_year_in)
{
  record_zone ("First", 0, 10);
  zoe_begin_at ("Outer", START + YEAR - 1000);
  record_zone ("Tiny", YEAR + 11, YEAR + 14);
  zoe_end_at ("Outer", START + YEAR + 1000);
}

static void
test_exact_at_nanosecond_zoom (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("a_year_in", NULL);
  g_autoptr (Picture) picture = picture_new (capture);
  picture_paint (picture, START + YEAR + 1, START + YEAR + 101);

  int y = picture_row_top (picture, 1);
  for (int column = 0; column < PICTURE_COLUMNS; column++) {
    gboolean is_empty = picture_pixel (picture, column, y) == picture->style->palette.background;
    g_assert_cmpint (is_empty, ==, column < 100 || column >= 130);
    g_assert_cmphex (picture_pixel (picture, column, picture_row_top (picture, 0)), ==,
                     color_of (picture, "Outer"));
  }

  ZoePick pick;
  ZoeBox box;
  int gutter = picture->style->gutter_width;
  g_assert_false (zoe_scene_pick (&picture->scene, gutter + 500, y, &pick));
  g_assert_true (zoe_scene_pick (&picture->scene, gutter + 110, y, &pick));
  g_assert_true (zoe_scene_locate (&picture->scene, &pick, &box));
  g_assert_true (box.left == gutter + 100 && box.right == gutter + 130 && box.top == y);
}

TEST_SCENARIO (physics_first)
{
  record_zone ("Physics", 0, 500);
  record_zone ("A name far too long for <b>its</b> zone\n", 500, 600);
  record_zone ("Audio", 900, 1000);
}

TEST_SCENARIO (physics_last)
{
  record_zone ("Audio", 0, 500);
  record_zone ("Physics", 500, 1000);
}

static void
test_color_follows_name (void)
{
  g_autoptr (ZoeCapture) first = test_record ("physics_first", NULL);
  g_autoptr (ZoeCapture) last = test_record ("physics_last", NULL);
  g_autoptr (Picture) a = picture_new (first);
  g_autoptr (Picture) b = picture_new (last);
  picture_paint (a, START, START + 1000);
  picture_paint (b, START, START + 1000);

  int y = picture_row_top (a, 0);
  g_assert_cmphex (picture_pixel (a, 250, y), ==, picture_pixel (b, 750, y));
  g_assert_cmphex (picture_pixel (a, 950, y), ==, picture_pixel (b, 250, y));
  g_assert_cmphex (picture_pixel (a, 250, y), !=, picture_pixel (a, 950, y));
}

static gboolean
is_plain (const Picture *picture, guint row, int left, int right)
{
  int top = picture_row_top (picture, row), height = picture->style->row_height - 1;
  ZoeBox box = { left, top, right, top + height };
  return (int) picture_count (picture, box, picture_pixel (picture, left, top)) == (right - left) * height;
}

static void
test_labels_stay_in_their_zones (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("physics_first", NULL);
  g_autoptr (Picture) picture = picture_new (capture);
  picture_paint (picture, START, START + 1000);

  g_assert_false (is_plain (picture, 0, 0, 100));
  g_assert_true (is_plain (picture, 0, 100, 499));
  g_assert_false (is_plain (picture, 0, 500, 596));
  g_assert_true (is_plain (picture, 0, 596, 599));
  g_assert_true (is_plain (picture, 0, 600, 900));

  /* The label of a zone that starts out of sight moves along with the view. */
  picture_paint (picture, START + 200, START + 400);
  g_assert_false (is_plain (picture, 0, 0, 100));
}

TEST_SCENARIO (odd_events)
{
  zoe_begin_at ("Outer", START);
  zoe_begin_at ("Never ended", START + 100);
  zoe_marker_at ("Loaded", START + 300);
  zoe_counter_set ("Bodies", 1);
  zoe_end_at ("Outer", START + 1000);
}

static void
test_unfinished_zones_and_markers (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("odd_events", NULL);
  g_autoptr (Picture) picture = picture_new (capture);
  picture_paint (picture, START, START + 1000);

  g_assert_true (is_plain (picture, 0, 500, 900));
  g_assert_false (is_plain (picture, 1, 500, 900));
  g_assert_cmphex (picture_pixel (picture, 300, picture_row_top (picture, 2)), ==,
                   picture->style->palette.marker);
  g_assert_true (is_plain (picture, 2, 0, 280));
  g_assert_false (is_plain (picture, 2, 320, 400));
  g_assert_cmpint (picture->layout->bands->n_rows, ==, 3);
}

static void
test_gaps_are_drawn (void)
{
  g_autoptr (ZoeCapture) recorded = test_record ("physics_first", NULL);
  ZoeCapture capture = *recorded;
  capture.gaps = &(ZoeSpan){ START + 700, START + 800 };
  capture.n_gaps = 1;
  g_autoptr (Picture) picture = picture_new (&capture);
  picture_paint (picture, START, START + 1000);

  g_assert_true (is_plain (picture, 0, 600, 698));
  g_assert_false (is_plain (picture, 0, 702, 798));
  g_assert_true (is_plain (picture, 0, 802, 900));
}

TEST_SCENARIO (deep)
{
  for (int depth = 0; depth < 200; depth++) {
    g_autofree char *name = g_strdup_printf ("Level %d", depth);
    zoe_begin_at (name, START + depth);
  }
  for (int depth = 200; depth-- > 0;)
    zoe_end_at (NULL, START + 1000 - depth);
}

static void
test_scrolling_and_small_sizes (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("deep", NULL);
  g_autoptr (Picture) picture = picture_new (capture);
  picture->scene.scroll = 150 * picture->style->row_height + 7;
  picture_paint (picture, START, START + 1000);
  g_assert_cmphex (picture_pixel (picture, 500, picture_row_top (picture, 152)), ==,
                   color_of (picture, "Level 152"));

  for (int size = 1; size < 200; size += 9) {
    picture->scene.width = picture->scene.height = size;
    picture_paint (picture, START, START + 1000);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/tracks/spike-stays-visible", test_spike_stays_visible);
  g_test_add_func ("/tracks/prominent-is-longest", test_prominent_is_longest);
  g_test_add_func ("/tracks/busy-is-stronger", test_busy_is_stronger);
  g_test_add_func ("/tracks/exact-at-nanosecond-zoom", test_exact_at_nanosecond_zoom);
  g_test_add_func ("/tracks/color-follows-name", test_color_follows_name);
  g_test_add_func ("/tracks/labels-stay-in-their-zones", test_labels_stay_in_their_zones);
  g_test_add_func ("/tracks/unfinished-zones-and-markers", test_unfinished_zones_and_markers);
  g_test_add_func ("/tracks/gaps-are-drawn", test_gaps_are_drawn);
  g_test_add_func ("/tracks/scrolling-and-small-sizes", test_scrolling_and_small_sizes);
  return g_test_run ();
}
