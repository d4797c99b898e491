/* The start page, and the ways in which a program is found. */
#include "driver.h"
#include "ui/launch.h"
#include "ui/settings.h"
#include "ui/spools.h"

#include <glib/gstdio.h>
#include <signal.h>

/* As many zones as ZONES says. */
TEST_SCENARIO (brief)
{
  for (gint64 left = g_ascii_strtoll (g_getenv ("ZONES"), NULL, 10); left > 0; left--) {
    ZOE_ZONE ("Work");
  }
  zoe_flush ();
  if (!g_getenv ("HURRY"))
    test_scenario_pause ();
}

static ZoeWindow *
open_window (void)
{
  driver_reset_settings ();
  return driver_open_window ();
}

static TestChild *
start_brief (const char *zones)
{
  return test_scenario_start ("brief", TEST_LIST ("ZOETROPE_LISTEN=0", zones));
}

static void
await_zones (ZoeWindow *window, guint64 count)
{
  driver_await (zoe_view_get_capture (zoe_window_get_view (window))->totals.zones == count);
}

static void
test_list_follows_programs (void)
{
  ZoeWindow *window = open_window ();
  driver_await (driver_find_text ("ZOETROPE_LISTEN=*"));
  g_autoptr (TestChild) program = start_brief ("ZONES=1");
  driver_await (driver_find_text ("test-start"));
  kill (program->pid, SIGKILL);
  driver_await (driver_find_text ("ZOETROPE_LISTEN=*"));
  driver_destroy_window (window);
}

static void
launch (const char *command)
{
  driver_click_text ("Launch a Program…");
  driver_await (driver_find_text ("Working Folder"));
  g_assert_true (gtk_widget_is_ancestor (gtk_root_get_focus (driver_find (ADW_TYPE_MESSAGE_DIALOG)),
                                         driver_find (GTK_TYPE_ENTRY)));
  driver_type_address (command);
}

static void
test_launch (void)
{
  ZoeWindow *window = open_window ();
  launch ("no-such-program");
  driver_dismiss_error ("Could Not Launch the Program", "no-such-program");
  launch ("sh -c 'exit 3'");
  driver_dismiss_error ("Could Not Connect", "status 3");

  g_autofree char *command = g_strdup_printf ("ZONES=4 HURRY=1 '%s' --scenario brief", test_program ());
  launch (command);
  await_zones (window, 4);
  driver_await (driver_find_text ("Ended"));
  driver_destroy_window (window);
}

static void
test_odd_paths (void)
{
  g_autofree char *folder = test_path ("caf\xe9 <b>"), *program = g_build_filename (folder, "g\xe4me", NULL);
  g_autofree char *script =
      g_strdup_printf ("#!/bin/sh\nZONES=3 HURRY=1 exec '%s' --scenario brief >here\n", test_program ());
  g_autofree char *here = g_build_filename (folder, "here", NULL);

  g_assert_no_errno (g_mkdir (folder, 0700));
  g_assert_true (g_file_set_contents_full (program, script, -1, G_FILE_SET_CONTENTS_NONE, 0700, NULL));

  ZoeWindow *window = open_window ();
  g_autofree char *command = zoe_launch_spell_path (program), *place = zoe_launch_spell_path (folder);
  g_settings_set_string (zoe_settings_get (), "launch-folder", place);
  launch (command);
  await_zones (window, 3);
  g_assert_true (g_file_test (here, G_FILE_TEST_EXISTS));

  g_autofree char *capture = g_build_filename (folder, "r\xfcn & <i>.zoe", NULL);
  g_assert_true (
      zoe_session_save (zoe_document_get_session (zoe_window_get_document (window)), capture, NULL, NULL));
  driver_destroy_window (window);

  zoe_settings_remember ("recent-files", capture);
  window = driver_open_window ();
  driver_click_text ("r?n & <i>.zoe");
  await_zones (window, 3);
  driver_await (driver_find_text ("r?n & <i>.zoe"));
  driver_destroy_window (window);
}

static void
test_restarts_keep_earlier_runs (void)
{
  ZoeWindow *window = open_window ();
  driver_click_text ("Wait for One");
  g_autoptr (TestChild) first = start_brief ("ZONES=1");
  await_zones (window, 1);
  test_child_succeed (first);
  driver_click_text ("Wait for Restart");

  g_autoptr (TestChild) second = start_brief ("ZONES=2");
  await_zones (window, 2);
  kill (second->pid, SIGKILL);
  g_autoptr (TestChild) third = start_brief ("ZONES=3");
  await_zones (window, 3);

  driver_click_text ("Run 3 of 3");
  driver_click_text ("Run 2, *");
  await_zones (window, 2);

  g_autofree char *path = test_path ("first.zoe");
  gtk_window_close (GTK_WINDOW (window));
  driver_await (driver_find_text ("Save Run 1?"));
  driver_click_text ("Save…");
  driver_choose_file (path);
  driver_click_text ("Discard All 2 Runs");
  driver_await (!driver_find (ZOE_TYPE_WINDOW));
  test_child_succeed (third);
  g_autoptr (ZoeCapture) saved = test_load (path);
  g_assert_cmpuint (saved->totals.zones, ==, 1);
}

/* With another runtime folder, a program is as good as on another machine. */
static void
test_device (void)
{
  g_autofree char *folder = test_path ("."), *runtime = g_strconcat ("XDG_RUNTIME_DIR=", folder, NULL);
  g_autoptr (TestChild) first = test_scenario_start (
      "brief", TEST_LIST ("ZOETROPE_LISTEN=0", "ZOETROPE_TOKEN=hunter2", "ZONES=1", runtime));
  g_autofree char *address = test_child_await_address (first);
  const char *place = strchr (address, '@') + 1;
  ZoeWindow *window = open_window ();
  driver_type_address (address);
  await_zones (window, 1);
  driver_destroy_window (window);
  test_child_succeed (first);

  g_auto (GStrv) devices = zoe_settings_dup_list ("remote-devices");
  g_autofree char *tokens = g_build_filename (g_get_user_state_dir (), "zoetrope", "tokens", NULL),
                  *text = NULL;
  GStatBuf status;
  g_assert_cmpstrv (devices, TEST_LIST (place));
  g_assert_no_errno (g_stat (tokens, &status));
  g_assert_cmpint (status.st_mode & 0777, ==, 0600);

  window = driver_open_window ();
  driver_click_text (place);
  driver_click_text ("Wait for It");
  driver_await (driver_find_text ("Waiting for 127.0.0.1:*"));
  g_autofree char *listen = g_strconcat ("ZOETROPE_LISTEN=", place, NULL);
  g_autoptr (TestChild) second =
      test_scenario_start ("brief", TEST_LIST (listen, "ZOETROPE_TOKEN=hunter2", "ZONES=2", runtime));
  await_zones (window, 2);
  driver_destroy_window (window);
  test_child_succeed (second);

  window = driver_open_window ();
  driver_click_text ("Forget This Device");
  driver_await (!driver_find_text (place));
  g_assert_true (g_file_get_contents (tokens, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, "");
  driver_destroy_window (window);
}

static guint
count_abandoned (void)
{
  g_auto (GStrv) paths = zoe_spool_list_abandoned ();
  return g_strv_length (paths);
}

static void
test_recovery (void)
{
  g_autoptr (TestChild) program = start_brief ("ZONES=5");
  g_autofree char *address = test_child_await_address (program);
  g_autoptr (TestChild) app =
      test_child_start (TEST_LIST (g_getenv ("TEST_APP"), "--connect", address), NULL);

  /* A program ends once its viewers have taken everything, and the title shows that they have begun to. */
  driver_xdotool ("search --sync --onlyvisible --name ^test-start$");
  test_child_succeed (program);
  g_assert_cmpuint (count_abandoned (), ==, 0);
  kill (app->pid, SIGKILL);
  test_child_wait (app);

  ZoeWindow *window = open_window ();
  driver_click_text ("*, ??:??");
  await_zones (window, 5);
  gtk_window_close (GTK_WINDOW (window));
  driver_click_text ("Discard");
  driver_await (!driver_find (ZOE_TYPE_WINDOW));
  g_assert_cmpuint (count_abandoned (), ==, 0);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/start/list-follows-programs", test_list_follows_programs);
  g_test_add_func ("/start/launch", test_launch);
  g_test_add_func ("/start/odd-paths", test_odd_paths);
  g_test_add_func ("/start/restarts-keep-earlier-runs", test_restarts_keep_earlier_runs);
  g_test_add_func ("/start/device", test_device);
  g_test_add_func ("/start/recovery", test_recovery);
  return driver_run ();
}
