/* Arranging tracks, searching, notes, and the links of the details pane. */
#include "fixture.h"

#include <glib/gstdio.h>

static void
assert_bands (Fixture *fixture, const char *expected)
{
  g_autofree char *names = list_bands (zoe_timeline_get_scene (fixture->timeline).layout);
  g_assert_cmpstr (names, ==, expected);
}

static void
test_arranging (Fixture *fixture, gconstpointer data)
{
  point_at_name (fixture, "Main", 8);
  driver_xdotool ("click 1 key alt+Down");
  assert_bands (fixture, "Notes,Physics,Worker,Main,Script,GPU,Load,Memory");

  point_at_name (fixture, "Script", 60);
  driver_xdotool ("mousedown 1");
  point_at_name (fixture, "Physics", 60);
  driver_xdotool ("mouseup 1");
  point_at_name (fixture, "GPU", 60);
  driver_xdotool ("click 3");
  driver_click_text ("Pin to Top");
  driver_await (!driver_find (GTK_TYPE_POPOVER_MENU));
  point_at_name (fixture, "Worker", 60);
  driver_xdotool ("click 1 key h");

  reopen (fixture);
  assert_bands (fixture, "GPU,Notes,Script,Physics,Main,Load,Memory");
  g_assert_cmpuint (find_band (zoe_timeline_get_scene (fixture->timeline).layout, "Main")->n_rows, ==, 1);
  driver_xdotool ("key shift+h");
  assert_bands (fixture, "GPU,Notes,Script,Physics,Worker,Main,Load,Memory");
}

static void
test_search (Fixture *fixture, gconstpointer data)
{
  driver_xdotool ("key ctrl+f type cULL");
  driver_await (driver_find_text ("8 matches"));
  g_assert_nonnull (zoe_timeline_get_scene (fixture->timeline).highlight);
  driver_xdotool ("key --delay 0 Return Return");
  await_selected (fixture, "Cull", 11);
  driver_xdotool ("key --delay 0 shift+Return shift+Return");
  await_selected (fixture, "Cull", 91);
  driver_await (driver_find_text ("8 of 8"));

  /* Letters that are shortcuts elsewhere are only text here. */
  driver_xdotool ("key ctrl+f type shader");
  driver_await (driver_find_text ("1 match"));
  assert_shows (fixture, 0, 100);
  driver_xdotool ("key ctrl+g");
  await_selected (fixture, "Shader <b>failed</b>", 40);
  driver_xdotool ("key Escape");
  g_assert_null (zoe_timeline_get_scene (fixture->timeline).highlight);

  point_at_time (fixture, "Worker", 0, 31);
  driver_xdotool ("click 1 key m ctrl+g");
  g_assert_cmpstr (zoe_view_get_highlight (fixture->view), ==, "Job");
  await_selected (fixture, "Job", 84);
}

static void
test_notes (Fixture *fixture, gconstpointer data)
{
  const ZoeSpan job = { 28 * MS, 36 * MS };

  point_at_time (fixture, "Worker", 0, 31);
  driver_xdotool ("click 1 key n");
  driver_await (driver_find_text ("Write a note*"));
  driver_xdotool ("key w a s space h Return");
  driver_await (g_strcmp0 (zoe_capture_find_note (zoe_view_get_capture (fixture->view), job), "was h") == 0);

  point_at_time (fixture, "Notes", 0, 31);
  driver_xdotool ("click 1 key n");
  driver_await (driver_find (GTK_TYPE_ENTRY) &&
                gtk_widget_get_ancestor (gtk_root_get_focus (GTK_ROOT (fixture->window)), GTK_TYPE_POPOVER));
  driver_xdotool ("key ctrl+a BackSpace Return");
  driver_await (!zoe_capture_find_note (zoe_view_get_capture (fixture->view), job));
  g_assert_null (zoe_view_get_selection (fixture->view));
}

/* The pane is short, so the link is followed without the pointer. */
static void
follow_link (const char *pattern)
{
  driver_await (driver_find_text (pattern));
  gtk_widget_grab_focus (driver_find_text (pattern));
  driver_xdotool ("key Return");
}

static void
test_links (Fixture *fixture, gconstpointer data)
{
  zoe_view_go_to_zone (fixture->view, ZOE_ANY_TRACK, "Draw", 47 * MS);
  follow_link ("Cull on Main");
  await_selected (fixture, "Cull", 41);
  follow_link ("#4");
  assert_shows (fixture, 39.5, 50.5);
}

/* The source is a launcher by name and by content, and still goes to the editor. */
static void
test_source (Fixture *fixture, gconstpointer data)
{
  g_autofree char *opened = test_path ("opened"), *ran = test_path ("ran"), *text = NULL;
  g_autofree char *command = g_strdup_printf ("ln -s %%f %s", opened);
  g_autofree char *launcher =
      g_strdup_printf ("[Desktop Entry]\nType=Application\nName=x\nExec=touch %s\n", ran);
  g_autoptr (GAppInfo) editor =
      g_app_info_create_from_commandline (command, "Editor", G_APP_INFO_CREATE_NONE, NULL);

  g_assert_true (g_app_info_set_as_default_for_type (editor, "text/plain", NULL));
  g_assert_cmpint (g_mkdir (fixture->source, 0700), ==, 0);
  point_at_time (fixture, "Main", 0, 33);
  driver_xdotool ("click 1 key e");
  driver_await (driver_find_text ("There is no file*"));

  g_assert_cmpint (g_rmdir (fixture->source), ==, 0);
  g_assert_true (
      g_file_set_contents_full (fixture->source, launcher, -1, G_FILE_SET_CONTENTS_NONE, 0700, NULL));
  driver_xdotool ("key e");
  driver_await (g_file_get_contents (opened, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, launcher);
  g_assert_false (g_file_test (ran, G_FILE_TEST_EXISTS));
}

static void
test_source_line (Fixture *fixture, gconstpointer data)
{
  static const char script[] = "#!/bin/sh\necho \"$@\" > \"$0.part\" && mv \"$0.part\" \"$0.said\"\n";
  static const char *const editors[][3] = { { "gedit", "+7 ", "" },
                                            { "code", "--goto ", ":7" },
                                            { "zed", "", ":7" } };

  g_assert_true (g_file_set_contents (fixture->source, "", 0, NULL));
  point_at_time (fixture, "Main", 0, 33);
  driver_xdotool ("click 1");
  for (gsize i = 0; i < G_N_ELEMENTS (editors); i++) {
    g_autofree char *program = test_path (editors[i][0]), *said = g_strconcat (program, ".said", NULL),
                    *text = NULL;
    g_autofree char *expected = g_strconcat (editors[i][1], fixture->source, editors[i][2], "\n", NULL);
    g_assert_true (g_file_set_contents_full (program, script, -1, G_FILE_SET_CONTENTS_NONE, 0700, NULL));
    g_autoptr (GAppInfo) editor =
        g_app_info_create_from_commandline (program, editors[i][0], G_APP_INFO_CREATE_NONE, NULL);

    g_assert_true (g_app_info_set_as_default_for_type (editor, "text/plain", NULL));
    driver_xdotool ("key e");
    driver_await (g_file_get_contents (said, &text, NULL, NULL));
    g_assert_cmpstr (text, ==, expected);
  }
}

static void
test_use_as_frames (Fixture *fixture, gconstpointer data)
{
  point_at_time (fixture, "Main", 1, 52);
  driver_xdotool ("click 1");
  await_selected (fixture, "Cull", 51);
  driver_xdotool ("key Menu");
  driver_click_text ("Use as Frames");
  driver_await (driver_find_text ("Frames: Cull"));
  g_assert_cmpint (zoe_view_get_capture (fixture->view)->frames[5].start, ==, 51 * MS);
}

static void
test_gap (Fixture *fixture, gconstpointer data)
{
  ZoeComposer *composer = test_compose ();
  zoe_composer_add_gap (composer, (ZoeSpan){ 30 * MS, 60 * MS });
  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, test_site ("Main"), 0);
  for (gint64 start = 0; start < 100 * MS; start += 90 * MS) {
    zoe_composer_begin (composer, test_site ("Work"), start);
    zoe_composer_end (composer, start + 10 * MS, 0, ZOE_NO_DETAILS);
  }
  g_free (fixture->path);
  fixture->path = test_compose_file ();
  reopen (fixture);

  point_at_time (fixture, "Main", 0, 45);
  driver_xdotool ("click 1");
  await_selected (fixture, "Zones were lost here", 30);
  driver_xdotool ("key Left Down m e r");
  g_assert_true (zoe_span_equal (*zoe_view_get_range (fixture->view), (ZoeSpan){ 30 * MS, 60 * MS }));
  driver_xdotool ("key Menu");
  driver_await (driver_find_text ("Select as Range"));
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  add_test ("/tools/arranging", test_arranging);
  add_test ("/tools/search", test_search);
  add_test ("/tools/notes", test_notes);
  add_test ("/tools/links", test_links);
  add_test ("/tools/source", test_source);
  add_test ("/tools/source-line", test_source_line);
  add_test ("/tools/use-as-frames", test_use_as_frames);
  add_test ("/tools/gap", test_gap);
  return driver_run ();
}
