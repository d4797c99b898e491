#include "fixture.h"

#include "ui/settings.h"

static void
open_window (Fixture *fixture)
{
  g_autoptr (ZoeDocument) document = zoe_document_new_for_file (fixture->path);

  fixture->window = driver_open_window ();
  fixture->view = zoe_window_get_view (fixture->window);
  zoe_window_open (fixture->window, document);
  driver_await (zoe_view_get_capture (fixture->view)->complete && driver_find (ZOE_TYPE_TIMELINE));
  fixture->timeline = driver_find (ZOE_TYPE_TIMELINE);
  driver_await_layout (GTK_WIDGET (fixture->timeline));
}

void
reopen (Fixture *fixture)
{
  driver_destroy_window (fixture->window);
  open_window (fixture);
}

static void
set_up (Fixture *fixture, gconstpointer data)
{
  g_settings_reset (zoe_settings_get (), "track-layouts");
  fixture->source = test_path ("game.desktop");
  fixture->path = compose_every_kind (fixture->source);
  open_window (fixture);
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  driver_destroy_window (fixture->window);
  g_free (fixture->source);
  g_free (fixture->path);
}

void
add_test (const char *name, void (*run) (Fixture *fixture, gconstpointer data))
{
  g_test_add (name, Fixture, NULL, set_up, run, tear_down);
}

static double
find_middle (const ZoeScene *scene, const char *band, guint row)
{
  return zoe_scene_get_row_top (scene, find_band (scene->layout, band), row) + scene->style->row_height / 2.0;
}

void
point_at_time (Fixture *fixture, const char *band, guint row, double ms)
{
  ZoeScene scene = zoe_timeline_get_scene (fixture->timeline);
  ZoeViewport view = zoe_scene_get_viewport (&scene);
  driver_point_at (fixture->timeline, zoe_viewport_x (&view, (gint64) (ms * MS)),
                   find_middle (&scene, band, row));
}

void
point_at_name (Fixture *fixture, const char *band, int x)
{
  ZoeScene scene = zoe_timeline_get_scene (fixture->timeline);
  driver_point_at (fixture->timeline, x, find_middle (&scene, band, 0));
}

void
await_selected (Fixture *fixture, const char *name, gint64 start_ms)
{
  const ZoeStudy *study;
  driver_await ((study = zoe_view_get_study (fixture->view)) && g_str_equal (study->title, name) &&
                study->pick.found.zone.start == start_ms * MS);
}
