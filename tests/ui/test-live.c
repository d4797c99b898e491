/* The window with a running program. */
#include "driver.h"

#include <json-glib/json-glib.h>
#include <signal.h>

static JsonNode *
export_json (const char *menu_item, const char *name)
{
  g_autofree char *path = test_path (name);
  driver_export (menu_item, path);
  driver_await (g_file_test (path, G_FILE_TEST_EXISTS));

  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) error = NULL;
  json_parser_load_from_file (parser, path, &error);
  g_assert_no_error (error);
  return json_parser_steal_root (parser);
}

static guint
count_spans (JsonNode *trace)
{
  JsonArray *events = json_object_get_array_member (json_node_get_object (trace), "traceEvents");
  guint spans = 0;
  for (guint i = 0; i < json_array_get_length (events); i++)
    spans +=
        g_str_equal (json_object_get_string_member (json_array_get_object_element (events, i), "ph"), "X");
  return spans;
}

static void
test_demo (void)
{
  ZoeWindow *window = driver_open_window ();
  ZoeView *view = zoe_window_get_view (window);
  driver_await (driver_find_text ("ZOETROPE_LISTEN=*"));

  driver_click_text ("Try the Demo");
  driver_await (zoe_view_get_capture (view)->n_settled_frames > 20 &&
                driver_find_text ("Mean of the latest *"));
  g_assert_nonnull (driver_find_text ("Live"));

  ZoeSpan before = zoe_view_get_span (view);
  driver_await (zoe_view_get_span (view).end > before.end);

  driver_start_drag (1, 0.25, 0.75);
  before = zoe_view_get_span (view);
  driver_xdotool ("mouseup 1");
  ZoeSpan after = zoe_view_get_span (view);
  double length = (double) (before.end - before.start);
  g_assert_cmpfloat_with_epsilon ((double) (after.start - before.start) / length, 0.25, 0.005);
  g_assert_cmpfloat_with_epsilon ((double) (after.end - before.start) / length, 0.75, 0.005);

  /* Recording goes on, and the view stays where the user put it. */
  gsize frames = zoe_view_get_capture (view)->n_frames;
  driver_await (zoe_view_get_capture (view)->n_frames > frames);
  g_assert_true (zoe_span_equal (zoe_view_get_span (view), after));
  driver_xdotool ("key space");
  g_assert_true (zoe_view_is_following (view));

  g_autoptr (JsonNode) report = export_json ("Report as JSON…", "report.json");
  JsonObject *cpu = json_object_get_object_member (json_node_get_object (report), "cpu");
  g_assert_cmpint (json_object_get_int_member (cpu, "frames"), >, 20);
  g_assert_cmpfloat (json_object_get_double_member (cpu, "ms"), >, 0);
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (cpu, "zones")), >, 0);

  kill ((pid_t) zoe_view_get_capture (view)->processes[0].pid, SIGKILL);
  driver_await (driver_find_text ("Connection lost"));
  g_autoptr (JsonNode) trace = export_json ("Chrome Trace…", "trace.json");
  const ZoeTotals *totals = &zoe_view_get_capture (view)->totals;
  g_assert_cmpuint (count_spans (trace), >=, totals->zones - totals->unfinished_zones);
  driver_destroy_window (window);
}

TEST_SCENARIO (two_acts)
{
  for (int act = 0; act < 2; act++) {
    for (int frame = 0; frame < 5; frame++) {
      zoe_frame ();
      ZOE_ZONE ("vector<int> & co");
    }
    zoe_flush ();
    test_scenario_pause ();
  }
}

static void
test_reconnect_and_save_on_close (void)
{
  g_autofree char *address = NULL, *path = test_path ("<kept> & saved.zoe");
  g_autoptr (TestChild) program = test_scenario_start_listening ("two_acts", &address);
  ZoeWindow *window = driver_open_window ();
  ZoeView *view = zoe_window_get_view (window);

  driver_type_address (address);
  driver_await (zoe_view_get_capture (view)->totals.zones == 5 && driver_find_text ("vector<int> & co"));
  driver_choose_from_menu ("Disconnect");
  driver_await (driver_find_text ("Disconnected"));

  test_child_resume (program);
  driver_click_text ("Reconnect");
  driver_await (zoe_view_get_capture (view)->totals.zones == 10);
  test_child_succeed (program);
  driver_await (driver_find_text ("Ended"));

  gtk_window_close (GTK_WINDOW (window));
  driver_click_text ("Cancel");
  driver_await (!driver_find (ADW_TYPE_MESSAGE_DIALOG));
  g_assert_nonnull (driver_find (ZOE_TYPE_TIMELINE));

  gtk_window_close (GTK_WINDOW (window));
  driver_click_text ("Save…");
  driver_choose_file (path);
  driver_await (!driver_find (ZOE_TYPE_WINDOW));
  g_autoptr (ZoeCapture) saved = test_load (path);
  g_assert_cmpuint (saved->totals.zones, ==, 10);
}

static void
test_wrong_token_then_replace (void)
{
  g_autofree char *address = NULL, *other_address = NULL;
  g_autoptr (TestChild) program = test_scenario_start_listening ("two_acts", &address);
  g_autoptr (TestChild) other = test_scenario_start_listening ("two_acts", &other_address);
  g_autofree char *wrong = g_strconcat ("hunter2", strchr (address, '@'), NULL);
  ZoeWindow *window = driver_open_window ();

  driver_type_address (wrong);
  driver_await (driver_find_text ("Could Not Connect"));
  test_assert_contains (adw_message_dialog_get_body (driver_find (ADW_TYPE_MESSAGE_DIALOG)), "token");
  g_assert_null (driver_find_text ("*hunter2*"));
  driver_click_text ("Close");

  driver_type_address (address);
  driver_await (zoe_view_get_capture (zoe_window_get_view (window))->totals.zones == 5);
  ZoeDocument *first = zoe_window_get_document (window);
  g_object_add_weak_pointer (G_OBJECT (first), (gpointer *) &first);

  g_autofree char *other_row = g_strdup_printf ("Process %d, *", other->pid);
  driver_click_text ("Connect");
  driver_click_text (other_row);
  driver_click_text ("Discard");
  driver_await (first == NULL && zoe_view_get_capture (zoe_window_get_view (window))->totals.zones == 5);
  driver_destroy_window (window);
  test_child_succeed (program);
  test_child_succeed (other);
}

/* The program itself, with no session bus, in a process of its own. */
static void
test_command_line (void)
{
  g_autofree char *address = NULL;
  g_autoptr (TestChild) program = test_scenario_start_listening ("two_acts", &address);
  g_autoptr (TestChild) app =
      test_child_start (TEST_LIST (g_getenv ("TEST_APP"), "--connect", address), NULL);

  /* Its title is the program's name once data has come. */
  driver_xdotool ("search --sync --onlyvisible --name ^test-live$ windowfocus --sync");
  driver_xdotool ("key ctrl+q");
  driver_xdotool ("search --sync --onlyvisible --name ^Save.Capture windowfocus --sync");
  driver_xdotool ("key alt+d"); /* Discard */
  test_child_succeed (app);
  g_assert_cmpstr (app->err, ==, "");
  test_child_succeed (program);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/live/demo", test_demo);
  g_test_add_func ("/live/reconnect-and-save-on-close", test_reconnect_and_save_on_close);
  g_test_add_func ("/live/wrong-token-then-replace", test_wrong_token_then_replace);
  g_test_add_func ("/live/command-line", test_command_line);
  return driver_run ();
}
