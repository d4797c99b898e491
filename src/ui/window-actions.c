/* Every command of the window, for its buttons, menus and keys alike. */
#include "ui/settings.h"
#include "ui/window-private.h"

#define ACTION(name) static void name (GSimpleAction *action, GVariant *parameter, gpointer self)

GSimpleAction *
zoe_window_get_action (ZoeWindow *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name));
}

static void
open_target (ZoeWindow *self, ZoeTarget *target)
{
  g_autoptr (ZoeDocument) document = zoe_document_new_for_target (target);
  gtk_menu_button_popdown (self->connect_button);
  zoe_window_open (self, document);
}

ACTION (open_action)
{
  zoe_window_choose_input (self);
}

ACTION (open_path_action)
{
  g_autoptr (ZoeDocument) document = zoe_document_new_for_file (g_variant_get_bytestring (parameter));
  zoe_window_open (self, document);
}

ACTION (connect_action)
{
  open_target (self, zoe_target_new_for_address (g_variant_get_string (parameter, NULL), FALSE));
}

ACTION (wait_action)
{
  open_target (self, zoe_target_new_for_next_program ());
}

ACTION (launch_action)
{
  gtk_menu_button_popdown (ZOE_WINDOW (self)->connect_button);
  zoe_window_ask_for_command (self);
}

ACTION (demo_action)
{
  zoe_window_launch_demo (self);
}

ACTION (disconnect_action)
{
  zoe_document_disconnect (zoe_window_get_document (self));
}

ACTION (reconnect_action)
{
  zoe_window_start_opening (self, zoe_window_get_document (self));
}

ACTION (show_run_action)
{
  zoe_window_show_run (self, g_variant_get_uint32 (parameter));
}

ACTION (set_switch_action)
{
  g_autoptr (GError) error = NULL;
  guint kind;
  const char *name;
  gboolean is_on;
  g_variant_get (parameter, "(u&sb)", &kind, &name, &is_on);
  if (!zoe_session_set_switch (zoe_document_get_session (zoe_window_get_document (self)), kind, name, is_on,
                               &error))
    zoe_window_show_toast (self, error->message);
}

ACTION (pause_action)
{
  ZoeView *view = zoe_window_get_view (self);
  zoe_view_set_following (view, !zoe_view_is_following (view));
}

ACTION (capture_action)
{
  zoe_window_toggle_capture (self);
}

ACTION (reframe_action)
{
  const char *name = g_variant_get_string (parameter, NULL);
  zoe_window_reframe (self, *name ? name : NULL);
}

ACTION (pick_frames_action)
{
  zoe_workspace_pick_frames (ZOE_WINDOW (self)->workspace);
}

ACTION (search_action)
{
  zoe_workspace_search (ZOE_WINDOW (self)->workspace);
}

ACTION (toggle_report_action)
{
  zoe_workspace_toggle_profiler (ZOE_WINDOW (self)->workspace);
}

ACTION (show_page_action)
{
  zoe_workspace_show_page (ZOE_WINDOW (self)->workspace, (guint) g_variant_get_int32 (parameter));
}

ACTION (save_action)
{
  zoe_window_export (self, ZOE_EXPORT_CAPTURE, NULL, NULL);
}

ACTION (export_action)
{
  static const char *const names[] = {
    [ZOE_EXPORT_CAPTURE] = "capture",    [ZOE_EXPORT_REPORT_JSON] = "json", [ZOE_EXPORT_REPORT_TEXT] = "text",
    [ZOE_EXPORT_CHROME_TRACE] = "trace", [ZOE_EXPORT_CSV] = "csv",          [ZOE_EXPORT_STACKS] = "stacks",
    [ZOE_EXPORT_PICTURE] = "picture",
  };
  g_autoptr (GVariant) by_range = g_action_group_get_action_state (self, "export-range");
  const ZoeSpan *range =
      g_variant_get_boolean (by_range) ? zoe_view_get_range (zoe_window_get_view (self)) : NULL;

  for (ZoeExportFormat format = 0; format < G_N_ELEMENTS (names); format++)
    if (g_str_equal (names[format], g_variant_get_string (parameter, NULL)))
      zoe_window_export (self, format, range, NULL);
}

ACTION (toast_action)
{
  zoe_window_show_toast (self, g_variant_get_string (parameter, NULL));
}

void
zoe_window_add_actions (ZoeWindow *self)
{
  static const GActionEntry entries[] = {
    { "open", open_action },
    { "open-path", open_path_action, "ay" },
    { "connect", connect_action, "s" },
    { "wait", wait_action },
    { "launch", launch_action },
    { "demo", demo_action },
    { "disconnect", disconnect_action },
    { "reconnect", reconnect_action },
    { "show-run", show_run_action, "u", "uint32 0" },
    { "set-switch", set_switch_action, "(usb)" },
    { "pause", pause_action },
    { "capture", capture_action },
    { "reframe", reframe_action, "s" },
    { "pick-frames", pick_frames_action },
    { "search", search_action },
    { "toggle-report", toggle_report_action },
    { "show-page", show_page_action, "i" },
    { "save", save_action },
    { "export", export_action, "s" },
    { "export-range", NULL, NULL, "true" },
    { "toast", toast_action, "s" },
  };
  g_autoptr (GAction) waits = g_settings_create_action (zoe_settings_get (), "wait-for-restart");
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_action_map_add_action (G_ACTION_MAP (self), waits);
  g_simple_action_set_enabled (zoe_window_get_action (self, "launch"), !zoe_is_sandboxed ());
}
