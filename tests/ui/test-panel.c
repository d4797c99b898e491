/* The Profiler panel. */
#include "tables.h"
#include "ten-frames.h"

static gboolean
has_rows (const char *expected)
{
  return tables_match (driver_find (ZOE_TYPE_SHEET_TABLE), 1, expected);
}

static void
test_range (Fixture *fixture, gconstpointer data)
{
  g_assert_nonnull (driver_find_text ("100.0 FPS · CPU 10.0 ms"));
  g_assert_nonnull (driver_find_text ("2.000"));
  driver_click_text ("Cull");
  g_assert_cmpstr (zoe_view_get_highlight (fixture->view), ==, "Cull");

  driver_xdotool ("keydown shift");
  driver_start_drag (1, 0.55, 0.95);
  driver_xdotool ("mouseup 1 keyup shift");
  driver_await (driver_find_text ("Mean of 3 frames in the selected *"));
  g_assert_nonnull (driver_find_text ("3.000"));
  g_assert_true (has_rows ("CPU; Main; Poll; Update; >Cull"));

  driver_click_text ("Clear Range");
  driver_await (driver_find_text ("2.000"));
  driver_xdotool ("key F8");
  g_assert_null (driver_find (ZOE_TYPE_SHEET_TABLE));

  /* What changed while it was hidden is made up for. */
  zoe_view_set_range (fixture->view, &(ZoeSpan){ START, START + 20 * MS });
  driver_xdotool ("key alt+1");
  driver_await (driver_find_text ("Mean of 2 frames in the selected *"));
}

static void
test_options (Fixture *fixture, gconstpointer data)
{
  driver_click_text ("Cull");
  driver_click_text ("Report Options");
  driver_await (driver_find (GTK_TYPE_SWITCH));
  driver_point_at (driver_find (GTK_TYPE_SWITCH), 10, 10);
  driver_xdotool ("click 1");
  driver_await (has_rows ("CPU; Main; Update; >Cull; Poll"));
  driver_xdotool ("key Escape");

  g_settings_set_double (zoe_settings_get (), "minimum-time", 1);
  driver_await (has_rows ("CPU; Main; Update; >Cull"));
  g_settings_set_uint (zoe_settings_get (), "cpu-depth", 0);
  driver_await (has_rows ("CPU; Main; Update"));
}

static void
test_filter (Fixture *fixture, gconstpointer data)
{
  g_settings_set_uint (zoe_settings_get (), "cpu-depth", 0);
  driver_await (has_rows ("CPU; Main; Poll; Update"));
  driver_focus (driver_find (GTK_TYPE_SEARCH_ENTRY));
  driver_type ("cul");
  driver_await (has_rows ("CPU; Main; Update; Cull"));
  driver_xdotool ("key Escape");
  driver_await (has_rows ("CPU; Main; Poll; Update"));
}

static void
test_copy (Fixture *fixture, gconstpointer data)
{
  g_auto (GValue) text = G_VALUE_INIT;
  driver_click_text ("Copy as Text");
  driver_await (driver_find_text ("Copied the report"));
  GdkContentProvider *content =
      gdk_clipboard_get_content (gtk_widget_get_clipboard (GTK_WIDGET (fixture->window)));
  g_assert_true (gdk_content_provider_get_value (content, g_value_init (&text, G_TYPE_STRING), NULL));
  g_assert_true (g_regex_match_simple ("Cull.*2\\.000|2\\.000.*Cull", g_value_get_string (&text), 0, 0));
}

static void
test_choose_frames (Fixture *fixture, gconstpointer data)
{
  driver_click_text ("Frames");
  driver_click_text ("5 markers");
  driver_await (driver_find_text ("Mean of all 4 frames") && driver_find_text ("Frames: Tick"));
  g_assert_nonnull (driver_find_text ("50.0 FPS*"));

  driver_click_text ("Frames: Tick");
  driver_await (driver_find_text ("10 zones"));
  driver_type ("upd");
  driver_xdotool ("key Return");
  driver_await (driver_find_text ("166.7 FPS*"));

  driver_click_text ("Frames: Update");
  driver_click_text ("The Capture’s Own Frames");
  driver_await (driver_find_text ("100.0 FPS*"));

  zoe_window_reframe (fixture->window, "Nothing");
  driver_dismiss_error ("Could Not Find Frames", "Nothing");
}

TEST_SCENARIO (endless)
{
  zoe_set_thread_name ("Main");
  zoe_set_category_enabled ("Audio", true);
  for (bool had_audio = true, had_cpu = true;; g_usleep (5000)) {
    ZOE_ZONE ("Work");
    zoe_frame ();
    if (had_audio != zoe_get_category_enabled ("Audio") || had_cpu != zoe_get_cpu_enabled ()) {
      had_audio = zoe_get_category_enabled ("Audio");
      had_cpu = zoe_get_cpu_enabled ();
      test_scenario_tell (10 * had_audio + had_cpu);
    }
  }
}

static ZoeWindow *
watch_endless (TestChild **program)
{
  g_autofree char *address = NULL;
  driver_reset_settings ();
  *program = test_scenario_start_listening ("endless", &address);
  ZoeWindow *window = driver_open_window ();
  driver_type_address (address);
  driver_await (driver_find_text ("Mean of the latest * frames"));
  return window;
}

static void
test_switches (void)
{
  g_autoptr (TestChild) program = NULL;
  ZoeWindow *window = watch_endless (&program);

  driver_click_text ("Categories");
  driver_click_text ("Audio");
  g_assert_cmpint (test_child_read_number (program), ==, 1);
  driver_xdotool ("key Escape");
  driver_click_text ("CPU");
  g_assert_cmpint (test_child_read_number (program), ==, 0);
  driver_destroy_window (window);
}

static void
await_frames (ZoeView *view, gsize count)
{
  gsize wanted = zoe_view_get_capture (view)->n_settled_frames + count;
  driver_await (zoe_view_get_capture (view)->n_settled_frames >= wanted);
}

static guint64
read_averaged_frames (void)
{
  GtkWidget *label = driver_find_text ("Mean of the latest *");
  return label ? g_ascii_strtoull (gtk_label_get_text (GTK_LABEL (label)) + strlen ("Mean of the latest "),
                                   NULL, 10)
               : 0;
}

static void
test_hold_and_clear (void)
{
  g_autoptr (TestChild) program = NULL;
  ZoeWindow *window = watch_endless (&program);
  ZoeView *view = zoe_window_get_view (window);

  g_settings_set_uint (zoe_settings_get (), "averaged-frames", 7);
  driver_await (read_averaged_frames () == 7);
  g_settings_set_uint (zoe_settings_get (), "averaged-frames", 100000);
  driver_await (read_averaged_frames () > 7);

  driver_click_text ("Hold the Figures Still");
  await_frames (view, 100);
  guint64 held = read_averaged_frames ();
  await_frames (view, 200);
  g_assert_cmpuint (read_averaged_frames (), ==, held);

  driver_click_text ("Hold the Figures Still");
  driver_await (read_averaged_frames () > held);
  gsize before = zoe_view_get_capture (view)->n_settled_frames;
  driver_click_text ("Clear the Averages");
  driver_await (read_averaged_frames () > 0 &&
                read_averaged_frames () + before <= zoe_view_get_capture (view)->n_settled_frames);
  driver_destroy_window (window);
}

static void
test_capture (void)
{
  g_autoptr (TestChild) program = NULL;
  g_autofree char *path = test_path ("span.zoe");
  ZoeWindow *window = watch_endless (&program);
  ZoeView *view = zoe_window_get_view (window);

  await_frames (view, 20);
  gint64 before = zoe_view_get_capture (view)->span.end;
  driver_xdotool ("key F5");
  driver_await (driver_find_text ("Stop Capture"));
  await_frames (view, 30);
  driver_xdotool ("key F5");
  ZoeSpan span = *zoe_view_get_range (view);
  await_frames (view, 20);
  driver_choose_file (path);
  driver_await (driver_find_text ("Saved “span.zoe”"));

  g_autoptr (ZoeCapture) saved = test_load (path);
  const ZoeCapture *all = zoe_view_get_capture (view);
  gsize frames = zoe_capture_find_frame (all, span.end) - zoe_capture_find_frame (all, span.start);
  g_assert_cmpint (span.start, >=, before);
  g_assert_cmpuint (frames, >=, 10);
  g_assert_cmpfloat_with_epsilon ((double) test_count_zones (saved, "Work"), (double) frames, 2.5);
  g_assert_true (saved->complete);
  driver_destroy_window (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  ten_frames_add_test ("/panel/range", test_range);
  ten_frames_add_test ("/panel/options", test_options);
  ten_frames_add_test ("/panel/copy", test_copy);
  g_test_add_func ("/panel/switches", test_switches);
  g_test_add_func ("/panel/hold-and-clear", test_hold_and_clear);
  g_test_add_func ("/panel/capture", test_capture);
  ten_frames_add_test ("/panel/filter", test_filter);
  ten_frames_add_test ("/panel/choose-frames", test_choose_frames);
  return driver_run ();
}
