/* The window with a capture whose every time is known. */
#include "driver.h"

#define START ((gint64) 1000000000)
#define MS ((gint64) 1000000)
#define FRAMES 10

/* Frames of 10 ms. Cull takes 1 ms in the first five, and 3 ms in the rest. */
TEST_SCENARIO (ten_frames)
{
  for (int frame = 0; frame < FRAMES; frame++) {
    gint64 time = START + 10 * MS * frame;
    zoe_frame_at (time);
    zoe_begin_at ("Update", time);
    zoe_begin_at ("Cull", time + MS);
    zoe_end_at ("Cull", time + (frame < FRAMES / 2 ? 2 : 4) * MS);
    zoe_end_at ("Update", time + 6 * MS);
  }
  zoe_frame_at (START + 10 * MS * FRAMES);
}

typedef struct {
  char *path;
  ZoeWindow *window;
  ZoeView *view;
  ZoeTimeline *timeline;
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer data)
{
  fixture->path = test_record_file ("ten_frames", NULL);
  fixture->window = driver_open_window ();
  fixture->view = zoe_window_get_view (fixture->window);

  g_autoptr (ZoeDocument) document = zoe_document_new_for_file (fixture->path);
  zoe_window_open (fixture->window, document);
  driver_await (driver_find_text ("Mean of all 10 frames"));
  fixture->timeline = driver_find (ZOE_TYPE_TIMELINE);
  driver_await_layout (GTK_WIDGET (fixture->timeline));
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  driver_destroy_window (fixture->window);
  g_free (fixture->path);
}

/* To within a few pixels of the widest view. */
#define assert_shows(fixture, from_ms, to_ms)                                                                \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    ZoeSpan span = zoe_view_get_span ((fixture)->view);                                                      \
    g_assert_cmpfloat_with_epsilon ((double) (span.start - START) / MS, from_ms, 0.3);                       \
    g_assert_cmpfloat_with_epsilon ((double) (span.end - START) / MS, to_ms, 0.3);                           \
  }                                                                                                          \
  G_STMT_END

static gboolean
is_row_selected (const char *name)
{
  GtkWidget *expander = gtk_widget_get_ancestor (driver_find_text (name), GTK_TYPE_TREE_EXPANDER);
  GtkSelectionModel *model = gtk_column_view_get_model (driver_find (GTK_TYPE_COLUMN_VIEW));
  GtkTreeListRow *row = gtk_tree_expander_get_list_row (GTK_TREE_EXPANDER (expander));
  return gtk_selection_model_is_selected (model, gtk_tree_list_row_get_position (row));
}

static void
test_range (Fixture *fixture, gconstpointer data)
{
  g_assert_nonnull (driver_find_text ("2.000"));
  driver_click_text ("Cull");

  driver_xdotool ("keydown shift");
  driver_start_drag (1, 0.55, 0.95);
  driver_xdotool ("mouseup 1 keyup shift");
  assert_shows (fixture, 0, 100);
  driver_await (driver_find_text ("Mean of 3 frames in the selected *"));
  g_assert_nonnull (driver_find_text ("3.000"));
  g_assert_true (is_row_selected ("Cull"));

  g_autofree char *path = test_path ("report.txt"), *text = NULL;
  driver_choose_from_menu ("Export Report as Text…");
  driver_choose_file (path);
  driver_await (g_file_get_contents (path, &text, NULL, NULL));
  test_assert_contains (text, "3 frames");

  driver_click_text ("Clear Range");
  driver_await (driver_find_text ("2.000"));
  driver_xdotool ("key F8");
  g_assert_null (driver_find (GTK_TYPE_COLUMN_VIEW));
}

static void
dismiss_error (const char *heading, const char *part)
{
  driver_await (driver_find_text (heading));
  test_assert_contains (adw_message_dialog_get_body (driver_find (ADW_TYPE_MESSAGE_DIALOG)), part);
  driver_click_text ("Close");
  driver_await (!driver_find (ADW_TYPE_MESSAGE_DIALOG));
}

static void
test_errors_keep_the_capture (Fixture *fixture, gconstpointer data)
{
  ZoeDocument *document = zoe_window_get_document (fixture->window);
  g_autofree char *path = test_write_file ("<b>.zoe", "This is not a capture, whatever its name says.", -1);
  driver_xdotool ("key ctrl+o");
  driver_choose_file (path);
  dismiss_error ("Could Not Open the File", "<b>.zoe");

  driver_choose_from_menu ("Export Chrome Trace…");
  driver_choose_file (fixture->path);
  dismiss_error ("Could Not Save", fixture->path);
  g_assert_true (zoe_window_get_document (fixture->window) == document);
}

static void
test_dark_style_and_dialogs (Fixture *fixture, gconstpointer data)
{
  ZoeColor light = zoe_timeline_get_scene (fixture->timeline).style->palette.background;
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), ADW_COLOR_SCHEME_FORCE_DARK);
  g_assert_cmphex (zoe_timeline_get_scene (fixture->timeline).style->palette.background, <, light);

  driver_choose_from_menu ("Keyboard Shortcuts");
  driver_await (driver_find_text ("Previous zoom"));
  gtk_window_close (driver_find (GTK_TYPE_SHORTCUTS_WINDOW));
  driver_choose_from_menu ("About Zoetrope");
  driver_await (driver_find_text (ZOE_VERSION));
  gtk_window_close (driver_find (ADW_TYPE_ABOUT_WINDOW));
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add ("/file/range", Fixture, NULL, set_up, test_range, tear_down);
  g_test_add ("/file/errors-keep-the-capture", Fixture, NULL, set_up, test_errors_keep_the_capture,
              tear_down);
  g_test_add ("/file/dark-style-and-dialogs", Fixture, NULL, set_up, test_dark_style_and_dialogs, tear_down);
  return driver_run ();
}
