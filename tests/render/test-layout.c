#include "every-kind.h"
#include "picture.h"
#include "support.h"

static void
set_flags (Picture *picture, ZoeArrangement *arrangement, const ZoeBand *band, guint32 flags)
{
  zoe_arrangement_set (arrangement, (ZoePlacement){ band->placement.identity, flags, band->placement.rank });
  picture_arrange (picture, arrangement);
}

static void
assert_bands (const Picture *picture, const char *expected)
{
  g_autofree char *names = list_bands (picture->layout);
  g_assert_cmpstr (names, ==, expected);
}

static ZoeCapture *
compose_threads (const char *const *names, guint count)
{
  ZoeComposer *composer = test_compose ();
  for (guint i = 0; i < count; i++) {
    zoe_composer_start_track (composer, ZOE_TRACK_CPU, i + 1, test_site (names ? names[i] : "Worker"), 0);
    zoe_composer_begin (composer, test_site ("Outer"), i);
    zoe_composer_begin (composer, test_site ("Inner"), i);
    zoe_composer_end (composer, MS, 0, ZOE_NO_DETAILS);
    zoe_composer_end (composer, MS, 0, ZOE_NO_DETAILS);
  }
  return test_compose_capture ();
}

static void
test_next_run (void)
{
  g_autoptr (ZoeCapture) first = compose_threads (TEST_LIST ("A", "B", "C", "D", "E"), 5);
  g_autoptr (Picture) picture = picture_new (first);
  g_autoptr (GHashTable) arrangement = zoe_arrangement_new (NULL);

  set_flags (picture, arrangement, find_band (picture->layout, "E"), ZOE_BAND_PINNED);
  set_flags (picture, arrangement, find_band (picture->layout, "B"), ZOE_BAND_HIDDEN);
  set_flags (picture, arrangement, find_band (picture->layout, "C"), ZOE_BAND_COLLAPSED);
  zoe_layout_move (picture->layout, find_band (picture->layout, "A"), find_band (picture->layout, "C"),
                   arrangement);
  picture_arrange (picture, arrangement);
  assert_bands (picture, "E,C,A,D");

  g_autoptr (GVariant) saved = g_variant_ref_sink (zoe_arrangement_save (arrangement));
  g_autoptr (GHashTable) restored = zoe_arrangement_new (saved);
  g_autoptr (ZoeCapture) second = compose_threads (TEST_LIST ("New", "A", "E", "B", "C"), 5);
  g_autoptr (Picture) next = picture_new (second);
  picture_arrange (next, restored);
  assert_bands (next, "E,C,A,New");
  g_assert_cmpuint (find_band (next->layout, "C")->n_rows, ==, 1);
  g_assert_cmpuint (next->layout->n_hidden, ==, 1);
}

static void
test_random_moves (void)
{
  g_autoptr (ZoeCapture) capture = compose_threads (TEST_LIST ("A", "B", "C", "D", "E", "F"), 6);
  g_autoptr (Picture) picture = picture_new (capture);
  g_autoptr (GHashTable) arrangement = zoe_arrangement_new (NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (GString) model = g_string_new ("ABCDEF");

  for (int i = 0; i < 200; i++) {
    int from = g_rand_int_range (random, 0, 6), to = (from + g_rand_int_range (random, 1, 6)) % 6;
    char name = model->str[from];

    g_string_insert_c (g_string_erase (model, from, 1), to, name);
    zoe_layout_move (picture->layout, &picture->layout->bands[from], &picture->layout->bands[to],
                     arrangement);
    picture_arrange (picture, arrangement);
    for (guint band = 0; band < 6; band++)
      g_assert_true (*picture->layout->bands[band].name == model->str[band]);
  }
}

static void
test_pinned_among_many (void)
{
  const guint count = 5000;
  g_autoptr (ZoeCapture) capture = compose_threads (NULL, count);
  g_autoptr (Picture) picture = picture_new (capture);
  g_autoptr (GHashTable) arrangement = zoe_arrangement_new (NULL);
  ZoeScene *scene = &picture->scene;
  ZoePick pick;

  /* They all have one name, and only this one is pinned. */
  set_flags (picture, arrangement, &picture->layout->bands[1234], ZOE_BAND_PINNED);
  scene->scroll = picture->layout->height - (scene->height - picture->style->tracks_top);
  picture_paint (picture, 0, MS);

  g_assert_true (zoe_scene_pick (scene, scene->width - 9, picture_row_top (picture, 0), &pick));
  g_assert_cmpint (pick.found.zone.start, ==, 1234);
  g_assert_true (zoe_scene_pick (scene, scene->width - 9, scene->height - 9, &pick));
  g_assert_cmpint (pick.found.zone.start, ==, count - 1);
  g_assert_cmphex (picture_pixel (picture, 900, scene->height - 9), ==,
                   zoe_palette_zone_color (&picture->style->palette, "Inner"));
}

static void
test_processes (void)
{
  g_autoptr (ZoeCapture) one = compose_threads (TEST_LIST ("Main", "Main", "IO"), 3);
  ZoeTrack tracks[] = { *one->tracks[0], *one->tracks[1], *one->tracks[2] };
  ZoeCapture capture = *one;

  tracks[1].process = 1;
  capture.tracks = (ZoeTrack *[]){ &tracks[0], &tracks[1], &tracks[2] };
  capture.processes = (ZoeProcess[]){ { "game", 1, 1 }, { "server", 2, 2 } };
  capture.n_processes = 2;

  g_autoptr (Picture) picture = picture_new (&capture);
  g_autoptr (GHashTable) arrangement = zoe_arrangement_new (NULL);
  picture_paint (picture, 0, MS);
  assert_bands (picture, "game,Main,IO,server,Main");

  /* One with next to nothing goes last. */
  tracks[1].zones = 1000;
  picture_arrange (picture, arrangement);
  assert_bands (picture, "server,Main,game,Main,IO");
  tracks[1].zones = tracks[0].zones;
  picture_arrange (picture, arrangement);

  zoe_layout_move (picture->layout, find_band (picture->layout, "server"), picture->layout->bands,
                   arrangement);
  picture_arrange (picture, arrangement);
  assert_bands (picture, "server,Main,game,Main,IO");
  set_flags (picture, arrangement, find_band (picture->layout, "game"), ZOE_BAND_COLLAPSED);
  assert_bands (picture, "server,Main,game");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/layout/next-run", test_next_run);
  g_test_add_func ("/layout/random-moves", test_random_moves);
  g_test_add_func ("/layout/pinned-among-many", test_pinned_among_many);
  g_test_add_func ("/layout/processes", test_processes);
  return g_test_run ();
}
