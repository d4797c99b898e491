/* Opening, exporting and saving files. */
#include "ten-frames.h"
#include "ui/export.h"

#include <fcntl.h>
#include <glib/gstdio.h>

static char *
export_text (const char *menu_item, const char *name)
{
  g_autofree char *path = test_path (name);
  char *text;
  driver_export (menu_item, path);
  driver_await (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static guint
count_parts (const char *text, const char *part)
{
  g_auto (GStrv) between = g_strsplit (text, part, -1);
  return g_strv_length (between) - 1;
}

static void
test_exports (Fixture *fixture, gconstpointer data)
{
  ten_frames_select_second_half (fixture);
  g_autofree char *report = export_text ("Report as Text…", "report.txt");
  test_assert_contains (report, "5 frames");
  g_autofree char *table = export_text ("Zones as CSV…", "zones.csv");
  g_assert_cmpuint (count_parts (table, ",Cull"), ==, 5);
  g_autofree char *stacks = export_text ("Folded Stacks…", "stacks.folded");
  test_assert_contains (stacks, "Main;Update;Cull 15000000\n");
  g_autofree char *picture = export_text ("Picture…", "timeline.svg");
  test_assert_contains (picture, "<svg");
  g_autofree char *zipped = export_text ("Chrome Trace…", "zipped.json.gz");
  g_assert_true (g_str_has_prefix (zipped, "\x1f\x8b"));

  g_action_group_activate_action (G_ACTION_GROUP (fixture->window), "export-range", NULL);
  g_autofree char *trace = export_text ("Chrome Trace…", "trace.json");
  g_assert_cmpuint (count_parts (trace, "\"Cull\""), ==, 10);
}

static void
keep_result (GObject *source, GAsyncResult *result, gpointer kept)
{
  *(GAsyncResult **) kept = g_object_ref (result);
}

static void
test_cancelled_exports_write_nothing (Fixture *fixture, gconstpointer data)
{
  ZoeDocument *document = zoe_window_get_document (fixture->window);
  g_autofree char *path = test_path ("never.png");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_cancellable_cancel (cancellable);

  for (ZoeExportFormat format = 0; format <= ZOE_EXPORT_PICTURE; format++) {
    ZoeExport job = { format, path, zoe_view_get_capture (fixture->view) };
    g_autoptr (GAsyncResult) result = NULL;
    g_autoptr (GError) error = NULL;
    zoe_export_async (document, &job, cancellable, keep_result, &result);
    driver_await (g_atomic_pointer_get (&result));
    g_assert_false (zoe_export_finish (document, result, &error));
    g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
  }
}

static void
test_errors_keep_the_capture (Fixture *fixture, gconstpointer data)
{
  ZoeDocument *document = zoe_window_get_document (fixture->window);
  g_autofree char *path = test_write_file ("<b>.zoe", "This is not a capture, whatever its name says.", -1);
  g_autofree char *picture = test_path ("timeline.jpg");
  driver_xdotool ("key ctrl+o");
  driver_choose_file (path);
  driver_dismiss_error ("Could Not Open the File", "<b>.zoe");

  driver_export ("Chrome Trace…", fixture->path);
  driver_dismiss_error ("Could Not Save", fixture->path);
  driver_export ("Picture…", picture);
  driver_dismiss_error ("Could Not Save", ".png");
  g_assert_true (zoe_window_get_document (fixture->window) == document);
}

/* A pipe that never ends stands for a long load. */
static void
test_cancel_loading (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = test_path ("slow.json");
  g_assert_no_errno (mkfifo (path, 0600));
  int writer = g_open (path, O_RDWR, 0);
  ZoeDocument *slow = zoe_document_new_for_file (path);
  g_object_add_weak_pointer (G_OBJECT (slow), (gpointer *) &slow);
  zoe_window_open (fixture->window, slow);
  g_object_unref (slow);

  driver_await (driver_find_text ("Opening slow.json…") && driver_find (GTK_TYPE_PROGRESS_BAR));
  driver_click_text ("Cancel");
  driver_await (driver_find_text ("Mean of all 10 frames") && !slow);
  g_close (writer, NULL);
}

static void
test_traces_together (Fixture *fixture, gconstpointer data)
{
  g_autofree char *first = test_write_file (
      "0.json", "[{\"ph\":\"X\",\"name\":\"a\",\"pid\":1,\"tid\":1,\"ts\":0,\"dur\":5}]", -1);
  g_autofree char *second =
      test_write_file ("1.json",
                       "[{\"ph\":\"X\",\"name\":\"b\",\"pid\":2,\"tid\":2,\"ts\":3,\"dur\":5},\n"
                       "{\"ph\":\"E\",\"pid\":2,\"tid\":2,\"ts\":9}]",
                       -1);
  g_autoptr (GSList) files =
      g_slist_append (g_slist_append (NULL, g_file_new_for_path (first)), g_file_new_for_path (second));
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (driver_find (ADW_TYPE_TOAST_OVERLAY));
  g_autoptr (GObject) target = g_list_model_get_item (controllers, 0);
  g_auto (GValue) dropped = G_VALUE_INIT;
  gboolean is_taken = FALSE;

  g_value_set_boxed (g_value_init (&dropped, GDK_TYPE_FILE_LIST), files);
  g_slist_foreach (files, (GFunc) (GCallback) g_object_unref, NULL);
  g_signal_emit_by_name (target, "drop", &dropped, 0.0, 0.0, &is_taken);
  g_assert_true (is_taken);
  driver_await (driver_find_text ("0.json and 1 more") && driver_find_text ("Everything recorded"));
  g_assert_cmpuint (zoe_view_get_capture (fixture->view)->totals.zones, ==, 2);

  driver_click_text ("* Notice*");
  driver_await (driver_find_text ("*line 2*"));
  driver_xdotool ("key Escape");
}

static void
test_note_is_saved (Fixture *fixture, gconstpointer data)
{
  g_signal_emit_by_name (fixture->view, "note-set", &(ZoeSpan){ START, START + MS }, "Look here");
  driver_await (driver_find_text ("Unsaved"));
  gtk_window_close (GTK_WINDOW (fixture->window));
  driver_click_text ("Cancel");

  driver_choose_from_menu ("Save Capture…");
  driver_choose_file (fixture->path);
  driver_await (!driver_find_text ("Unsaved"));
  g_autoptr (ZoeCapture) saved = test_load (fixture->path);
  g_assert_cmpstr (zoe_capture_find_fact (saved, 0, ZOE_FACT_NOTE, "1000000000 1001000000"), ==, "Look here");
  g_assert_cmpuint (saved->totals.zones, ==, 30);
}

static void
test_preferences (Fixture *fixture, gconstpointer data)
{
  driver_xdotool ("key ctrl+comma");
  driver_await (driver_find (GTK_TYPE_SPIN_BUTTON));
  driver_focus (driver_find (GTK_TYPE_SPIN_BUTTON));
  driver_type ("8");
  driver_xdotool ("key Return");
  g_assert_cmpint (zoe_view_get_budget (fixture->view), ==, 8 * MS);
  gtk_window_close (driver_find (ADW_TYPE_PREFERENCES_WINDOW));

  guint64 cap;
  g_settings_set_uint (zoe_settings_get (), "memory-cap", 100);
  g_object_get (zoe_session_get_store (zoe_document_get_session (zoe_window_get_document (fixture->window))),
                "memory-cap", &cap, NULL);
  g_assert_cmpuint (cap, ==, (guint64) 100 << 20);
}

static void
test_remembers (Fixture *fixture, gconstpointer data)
{
  g_autofree char *name = g_path_get_basename (fixture->path);
  gtk_window_set_default_size (GTK_WINDOW (fixture->window), 1024, 600);
  driver_xdotool ("key F8");
  gtk_window_close (GTK_WINDOW (fixture->window));

  fixture->window = driver_open_window ();
  driver_click_text (name);
  driver_await (driver_find (ZOE_TYPE_TIMELINE));
  g_assert_null (driver_find_text ("Profiler"));

  driver_xdotool ("key F8");
  driver_await (driver_find_text ("Mean of all 10 frames"));
  driver_await_layout (GTK_WIDGET (fixture->window));
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (fixture->window)), <=, 1024);
  g_assert_cmpint (gtk_widget_get_height (GTK_WIDGET (fixture->window)), <=, 600);
}

static void
test_dark_style_and_dialogs (Fixture *fixture, gconstpointer data)
{
  ZoeTimeline *timeline = driver_find (ZOE_TYPE_TIMELINE);
  ZoeColor light = zoe_timeline_get_scene (timeline).style->palette.background;
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), ADW_COLOR_SCHEME_FORCE_DARK);
  g_assert_cmphex (zoe_timeline_get_scene (timeline).style->palette.background, <, light);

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
  ten_frames_add_test ("/file/errors-keep-the-capture", test_errors_keep_the_capture);
  ten_frames_add_test ("/file/cancel-loading", test_cancel_loading);
  ten_frames_add_test ("/file/preferences", test_preferences);
  ten_frames_add_test ("/file/remembers", test_remembers);
  ten_frames_add_test ("/file/dark-style-and-dialogs", test_dark_style_and_dialogs);
  ten_frames_add_test ("/file/exports", test_exports);
  ten_frames_add_test ("/file/cancelled-exports-write-nothing", test_cancelled_exports_write_nothing);
  ten_frames_add_test ("/file/note-is-saved", test_note_is_saved);
  ten_frames_add_test ("/file/traces-together", test_traces_together);
  return driver_run ();
}
