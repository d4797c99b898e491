/* Takes the manual's screenshots, into the folder that is its argument. */
#include "game.h"
#include "tables.h"
#include "ui/settings.h"

#define FILLING_LAYOUTS 20 /* tables and details come a few rows a frame */

static const char *folder;

static void
save_picture (ZoeWindow *window, const char *name)
{
  GtkWidget *widget = GTK_WIDGET (window);
  g_autoptr (GdkPaintable) paintable = gtk_widget_paintable_new (widget);
  g_autofree char *path = g_build_filename (folder, name, NULL);
  GtkSnapshot *snapshot = gtk_snapshot_new ();

  for (int i = 0; i < FILLING_LAYOUTS; i++)
    driver_await_layout (widget);
  gdk_paintable_snapshot (paintable, snapshot, gdk_paintable_get_intrinsic_width (paintable),
                          gdk_paintable_get_intrinsic_height (paintable));
  g_autoptr (GskRenderNode) node = gtk_snapshot_free_to_node (snapshot);
  g_autoptr (GdkTexture) texture =
      gsk_renderer_render_texture (gtk_native_get_renderer (GTK_NATIVE (window)), node, NULL);
  g_assert_true (gdk_texture_save_to_png (texture, path));
}

static void
save_page (ZoeWindow *window, const char *awaited, const char *name)
{
  driver_xdotool ("mousemove 1399 899");
  driver_await (driver_find_text (awaited));
  save_picture (window, name);
}

static char *
record_demo (void)
{
  char *path = test_path ("demo.zoe");
  g_autofree char *output = g_strconcat ("ZOETROPE_OUTPUT=", path, NULL);
  g_autofree char *demo = zoe_path_from_program ("../../src/demo/zoetrope-demo");
  g_autoptr (TestChild) child = test_child_start (TEST_LIST (demo, "--frames", "480"), TEST_LIST (output));

  test_child_succeed (child);
  return path;
}

static void
take_pages (void)
{
  g_autofree char *path = record_demo ();
  ZoeWindow *window = tables_open (path);
  ZoeView *view = zoe_window_get_view (window);

  zoe_view_go_to_frame (view, 100);
  tables_show ("Call Tree");
  save_page (window, "Mean of all *", "call-tree.png");

  tables_show ("Statistics");
  driver_click_text ("Update");
  zoe_view_set_highlight (view, NULL);
  save_page (window, "Longest", "statistics.png");

  tables_show ("Slow Frame");
  driver_click_text ("* × Relax every cell");
  driver_click_text ("Relax every cell");
  save_page (window, "Self time", "slow-frame.png");
  driver_destroy_window (window);
}

/* Two runs of the demo do not differ, so these are of a simulated game. */
static void
take_comparison (void)
{
  g_autofree char *old = tables_rename (
      game_write ((Game){ 1, 200, .fault = FAULT_JOB, .extra = MS, .fault_period = 1 }), "before.zoe");
  g_autofree char *new = tables_rename (
      game_write ((Game){ 2, 200, .fault = FAULT_LONGER, .extra = MS, .fault_period = 1 }), "after.zoe");
  ZoeWindow *window = tables_open (new);

  zoe_view_go_to_frame (zoe_window_get_view (window), 100);
  driver_click_text ("Compare");
  driver_click_text ("Choose Captures…");
  driver_choose_file (old);
  save_page (window, "Busy time", "compare.png");
  driver_destroy_window (window);
}

static void
take_window (void)
{
  ZoeWindow *window = driver_open_window ();
  ZoeView *view = zoe_window_get_view (window);
  driver_click_text ("Try the Demo");
  driver_await (zoe_view_get_capture (view)->n_settled_frames > 320);

  /* The slowest frame since it warmed up, with its first zone selected. */
  const ZoeCapture *capture = zoe_view_get_capture (view);
  gsize slowest = 100;
  for (gsize i = slowest; i < capture->n_settled_frames - 1; i++)
    if (zoe_capture_get_busy_time (capture, i) > zoe_capture_get_busy_time (capture, slowest))
      slowest = i;
  ZoeSpan frame = { capture->frames[slowest].start, capture->frames[slowest].end };
  zoe_view_jump (view, (ZoeSpan){ capture->frames[slowest - 1].start, capture->frames[slowest + 1].end });

  ZoeTimeline *timeline = driver_find (ZOE_TYPE_TIMELINE);
  ZoeScene scene = zoe_timeline_get_scene (timeline);
  ZoeViewport viewport = zoe_scene_get_viewport (&scene);
  driver_point_at (timeline, zoe_viewport_x (&viewport, frame.start + (frame.end - frame.start) / 8),
                   scene.style->tracks_top + scene.style->row_height / 2.0);
  driver_xdotool ("click 1 mousemove 1399 899");
  driver_await (zoe_view_get_study (view));
  save_picture (window, "screenshot.png");
  driver_destroy_window (window);
}

int
main (int argc, char **argv)
{
  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  driver_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 2);
  folder = argv[1];
  g_test_add_func ("/screenshots/window", take_window);
  g_test_add_func ("/screenshots/pages", take_pages);
  g_test_add_func ("/screenshots/comparison", take_comparison);
  return driver_run ();
}
