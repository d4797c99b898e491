/* Each kind of event is drawn, and can be picked. A column is a tenth of a millisecond. */
#include "every-kind.h"
#include "picture.h"
#include "support.h"

typedef struct {
  ZoeCapture *capture;
  Picture *picture;
  const ZoePalette *palette;
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = compose_every_kind ("game.c");
  fixture->capture = test_load (path);
  fixture->picture = picture_new (fixture->capture);
  fixture->palette = &fixture->picture->style->palette;
  fixture->picture->scene.height = 600;
  picture_paint (fixture->picture, 0, 100 * MS);
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  picture_free (fixture->picture);
  zoe_capture_unref (fixture->capture);
}

static int
top_of (const Fixture *fixture, const char *band, guint row)
{
  return zoe_scene_get_row_top (&fixture->picture->scene, find_band (fixture->picture->layout, band), row);
}

static ZoeColor
pixel_of (const Fixture *fixture, const char *band, guint row, int column)
{
  return picture_pixel (fixture->picture, column, top_of (fixture, band, row));
}

static ZoePick
pick_at (const Fixture *fixture, int column, int y)
{
  ZoePick pick;
  g_assert_true (
      zoe_scene_pick (&fixture->picture->scene, fixture->picture->style->gutter_width + column, y, &pick));
  return pick;
}

static void
test_colors (Fixture *fixture, gconstpointer data)
{
  const ZoePalette *palette = fixture->palette;
  g_assert_cmphex (pixel_of (fixture, "Worker", 0, 50), ==, 0xff000000 | OWN_COLOR);
  g_assert_cmphex (pixel_of (fixture, "Main", 0, 80), ==, palette->wait);
  g_assert_cmphex (pixel_of (fixture, "Worker", 0, 600), ==, palette->lock_wait);
  g_assert_cmphex (pixel_of (fixture, "Notes", 0, 600), ==, palette->note);
  g_assert_cmphex (pixel_of (fixture, "Load", 1, 610), ==, zoe_palette_zone_color (palette, "Load"));

  fixture->picture->scene.colors_by_category = TRUE;
  picture_paint (fixture->picture, 0, 100 * MS);
  g_assert_cmphex (pixel_of (fixture, "Main", 0, 30), ==, zoe_palette_zone_color (palette, "Logic"));
}

static void
test_messages (Fixture *fixture, gconstpointer data)
{
  /* The error shares its pixel with a later message of no weight. */
  g_assert_cmphex (pixel_of (fixture, "Main", 3, 100), ==, fixture->palette->accent);
  g_assert_cmpuint (
      picture_count (fixture->picture,
                     (ZoeBox){ 398, top_of (fixture, "Main", 3), 402, top_of (fixture, "Main", 3) + 1 },
                     fixture->palette->error),
      ==, 1);
  g_assert_cmphex (pixel_of (fixture, "Main", 3, 700), ==, fixture->palette->slow);
  g_assert_cmpint (pick_at (fixture, 400, top_of (fixture, "Main", 3)).found.zone.value, ==, 4);
  g_assert_cmpint (pick_at (fixture, 702, top_of (fixture, "Main", 3)).found.zone.value, ==, 3);
}

static void
test_plot (Fixture *fixture, gconstpointer data)
{
  int top = top_of (fixture, "Memory", 0), bottom = top_of (fixture, "Memory", 2);
  ZoeColor empty = fixture->palette->background;

  /* A spike of one nanosecond reaches the top, and nothing is drawn before the first sample. */
  g_assert_cmpuint (picture_count (fixture->picture, (ZoeBox){ 595, top, 605, top + 1 }, empty), ==, 9);
  g_assert_cmpuint (picture_count (fixture->picture, (ZoeBox){ 95, top, 96, bottom }, empty), ==,
                    bottom - top);
  g_assert_cmpuint (picture_count (fixture->picture, (ZoeBox){ 950, top, 951, bottom }, empty), <,
                    picture_count (fixture->picture, (ZoeBox){ 750, top, 751, bottom }, empty));

  ZoePick pick = pick_at (fixture, 450, top);
  ZoeBox box;
  g_assert_cmpfloat (zoe_sample_get_total (&pick.found.zone), ==, 2e6);
  g_assert_true (zoe_scene_locate (&fixture->picture->scene, &pick, &box));
  g_assert_cmpint (box.left - fixture->picture->style->gutter_width, ==, 300);
}

static void
test_spans_and_flows (Fixture *fixture, gconstpointer data)
{
  g_assert_cmpint (pick_at (fixture, 600, top_of (fixture, "Notes", 0)).kind, ==, ZOE_PICK_NOTE);
  g_assert_cmpint (pick_at (fixture, 300, top_of (fixture, "Physics", 0)).found.zone.end, ==, 45 * MS);

  /* Half way from Cull, which is the innermost zone where it leaves, to Job. */
  int y =
      (top_of (fixture, "Main", 1) + top_of (fixture, "Worker", 0) + fixture->picture->style->row_height) / 2;
  ZoeBox around = { 243, y - 1, 248, y + 2 };
  g_assert_cmpint (pick_at (fixture, 245, y).flow.span.end, ==, 28 * MS);
  g_assert_cmpuint (picture_count (fixture->picture, around, fixture->palette->background), <, 15);

  fixture->picture->scene.hides_flows = TRUE;
  picture_paint (fixture->picture, 0, 100 * MS);
  g_assert_cmpuint (picture_count (fixture->picture, around, fixture->palette->background), ==, 15);
}

static void
test_busy_time_and_budget (Fixture *fixture, gconstpointer data)
{
  ZoeBox first = { 1, 0, 2, fixture->picture->style->ruler_top };
  double chart = fixture->picture->style->ruler_top - 9;

  fixture->picture->scene.budget = 20 * MS;
  picture_paint (fixture->picture, 0, 100 * MS);
  g_assert_cmpfloat_with_epsilon (picture_count (fixture->picture, first, fixture->palette->cpu),
                                  chart * 6 / 40, 1.5);

  fixture->picture->scene.budget = 5 * MS;
  picture_paint (fixture->picture, 0, 100 * MS);
  g_assert_cmpuint (picture_count (fixture->picture, first, fixture->palette->slow), >, 0);
}

static void
test_crowded_flows (void)
{
  ZoeComposer *composer = test_compose ();
  for (guint32 track = 1; track <= 2; track++) {
    zoe_composer_start_track (composer, ZOE_TRACK_CPU, track, 0, 0);
    zoe_composer_begin (composer, test_site ("Work"), 0);
    zoe_composer_end (composer, 1000 * MS, 0, ZOE_NO_DETAILS);
  }
  zoe_composer_start_track (composer, ZOE_TRACK_SHARED, 3, 0, 0);
  for (gint64 i = 0; i < 1000; i++)
    zoe_composer_add_record (
        composer, &(ZoeRecord){ ZOE_RECORD_FLOW, 0, test_site ("Flow"), .time = i * MS },
        TEST_DETAILS ({ ZOE_DETAIL_SOURCE, .natural = 1 }, { ZOE_DETAIL_TARGET, .natural = 2 }));

  g_autoptr (ZoeCapture) capture = test_compose_capture ();
  g_autoptr (Picture) picture = picture_new (capture);
  g_autoptr (GArray) chosen = g_array_new (FALSE, FALSE, sizeof (ZoeFlow));
  int x = picture->style->gutter_width + 500,
      y = picture_row_top (picture, 0) + picture->style->row_height + 1;
  ZoePick pick;

  picture_paint (picture, 0, 50 * MS);
  g_assert_true (zoe_scene_pick (&picture->scene, x, y, &pick));
  picture_paint (picture, 0, 1000 * MS);
  g_assert_false (zoe_scene_pick (&picture->scene, x, y, &pick));

  g_assert_true (zoe_capture_list_flows (capture, capture->span, chosen, NULL));
  picture->scene.chosen_flows = chosen;
  g_assert_true (zoe_scene_pick (&picture->scene, x, y, &pick));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add ("/events/colors", Fixture, NULL, set_up, test_colors, tear_down);
  g_test_add ("/events/messages", Fixture, NULL, set_up, test_messages, tear_down);
  g_test_add ("/events/plot", Fixture, NULL, set_up, test_plot, tear_down);
  g_test_add ("/events/spans-and-flows", Fixture, NULL, set_up, test_spans_and_flows, tear_down);
  g_test_add ("/events/busy-time-and-budget", Fixture, NULL, set_up, test_busy_time_and_budget, tear_down);
  g_test_add_func ("/events/crowded-flows", test_crowded_flows);
  return g_test_run ();
}
