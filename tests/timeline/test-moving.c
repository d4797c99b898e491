/* Zooming, panning and selecting, with the pointer and the keys. */
#include "fixture.h"

static void
test_zoom_and_pan (Fixture *fixture, gconstpointer data)
{
  driver_start_drag (1, 0.2, 0.6);
  driver_xdotool ("key Escape mouseup 1");
  assert_shows (fixture, 0, 100);

  driver_start_drag (1, 0.6, 0.2);
  driver_xdotool ("mouseup 1");
  assert_shows (fixture, 20, 60);

  driver_start_drag (3, 0.5, 0.25);
  driver_xdotool ("mouseup 3");
  assert_shows (fixture, 30, 70);
  driver_xdotool ("key d d a");
  assert_shows (fixture, 34, 74);
  driver_xdotool ("key alt+Left");
  assert_shows (fixture, 20, 60);

  point_at_time (fixture, "Main", 0, 30);
  driver_xdotool ("key w");
  assert_shows (fixture, 22, 54);
  driver_xdotool ("key s keydown ctrl click 5 keyup ctrl");
  assert_shows (fixture, 17, 69);
  driver_xdotool ("key ctrl+0");
  assert_shows (fixture, 0, 100);
}

static void
test_selection (Fixture *fixture, gconstpointer data)
{
  point_at_time (fixture, "Main", 0, 33);
  driver_await (driver_find_text ("Update\n6.00 ms*")); /* the tooltip */
  driver_xdotool ("click 1");
  await_selected (fixture, "Update", 30);
  gtk_test_accessible_assert_property (fixture->timeline, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                       "Update\n6.00 ms · Main · Logic");
  driver_await (driver_find_text ("2 of 8, longest first*"));

  driver_xdotool ("key Down Right");
  await_selected (fixture, "Cull", 41);
  driver_xdotool ("key Up f");
  await_selected (fixture, "Update", 40);
  assert_shows (fixture, 39.7, 46.3);
  driver_xdotool ("key r Escape");
  g_assert_null (zoe_view_get_selection (fixture->view));
  g_assert_cmpint (zoe_view_get_range (fixture->view)->end, ==, 46 * MS);
}

static void
test_keys_reach_everything (Fixture *fixture, gconstpointer data)
{
  driver_xdotool ("key ctrl+Down");
  await_selected (fixture, "The hitch", 50);
  driver_xdotool ("key ctrl+Down ctrl+Down shift+Down shift+Down");
  await_selected (fixture, "Level loaded", 30);
  driver_xdotool ("key shift+Down");
  await_selected (fixture, "Shader <b>failed</b>", 40);
  driver_xdotool ("key --repeat 5 --delay 1 ctrl+Down");
  await_selected (fixture, "Memory", 30);

  ZoeScene scene = zoe_timeline_get_scene (fixture->timeline);
  g_assert_cmpint (zoe_scene_get_band_box (&scene, find_band (scene.layout, "Memory")).bottom, <=,
                   scene.height + 1);
}

static void
test_frames (Fixture *fixture, gconstpointer data)
{
  gsize frame;

  /* The first bar. */
  driver_point_at (fixture->timeline, zoe_timeline_get_scene (fixture->timeline).style->gutter_width + 2, 20);
  driver_xdotool ("click 1");
  assert_shows (fixture, 0, 11);
  driver_xdotool ("key bracketright");
  assert_shows (fixture, 48.5, 81.5);
  driver_xdotool ("key comma comma period");
  g_assert_true (zoe_view_get_frame (fixture->view, &frame));
  g_assert_cmpuint (frame, ==, 4);
}

static void
test_double_click (Fixture *fixture, gconstpointer data)
{
  /* However slow the machine, the two clicks count as one gesture. */
  g_object_set (gtk_settings_get_default (), "gtk-double-click-time", 60000, NULL);
  point_at_time (fixture, "Main", 1, 52);
  driver_xdotool ("click --repeat 2 --delay 1 1");
  gtk_settings_reset_property (gtk_settings_get_default (), "gtk-double-click-time");

  await_selected (fixture, "Cull", 51);
  assert_shows (fixture, 50.85, 54.15);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  add_test ("/moving/zoom-and-pan", test_zoom_and_pan);
  add_test ("/moving/selection", test_selection);
  add_test ("/moving/keys-reach-everything", test_keys_reach_everything);
  add_test ("/moving/frames", test_frames);
  add_test ("/moving/double-click", test_double_click);
  return driver_run ();
}
