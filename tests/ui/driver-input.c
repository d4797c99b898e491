/* The part of driver.h that points, clicks and types. */
#include "driver.h"

#include <gdk/x11/gdkx.h>

static void
run_xdotool (const char *const *argv)
{
  g_autoptr (TestChild) xdotool = test_child_start (argv, NULL);
  test_child_succeed (xdotool);

  /* Events outrank the frame clock, so those that the server has sent are handled before the next tick. */
  gdk_display_sync (gdk_display_get_default ());
  GtkWidget *window = driver_find (ZOE_TYPE_WINDOW);
  if (window)
    driver_await_layout (window);
}

void
driver_xdotool (const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *line = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *command = g_strconcat ("xdotool ", line, NULL);
  g_auto (GStrv) argv = g_strsplit (command, " ", -1);
  run_xdotool ((const char *const *) argv);
}

static gulong
find_x_window (gpointer widget)
{
  return gdk_x11_surface_get_xid (gtk_native_get_surface (gtk_widget_get_native (widget)));
}

/* There is no window manager to do it. */
void
driver_focus_window_of (gpointer widget)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (widget));
  driver_await_layout (widget);
  if (!gtk_window_is_active (window))
    driver_xdotool ("windowraise %lu windowfocus %lu", find_x_window (window), find_x_window (window));
  driver_await (gtk_window_is_active (window));
}

void
driver_point_at (gpointer widget, double x, double y)
{
  GtkNative *native = gtk_widget_get_native (widget);
  graphene_point_t point;
  double left, top;
  gtk_native_get_surface_transform (native, &left, &top);
  g_assert_true (gtk_widget_compute_point (widget, GTK_WIDGET (native),
                                           &GRAPHENE_POINT_INIT ((float) x, (float) y), &point));

  /* In two steps, as a hand would: after a menu closes, GTK can drop a click that follows a single jump. */
  for (int short_by = 1; short_by >= 0; short_by--)
    driver_xdotool ("mousemove --window %lu %d %d", find_x_window (widget), (int) (left + point.x),
                    (int) (top + point.y) - short_by);
}

void
driver_click_text (const char *pattern)
{
  GtkWidget *widget;

  /* Laying out may put another widget in its place, as when a dialog stacks its buttons. */
  do {
    driver_await ((widget = driver_find_text (pattern)));
    driver_await_layout (widget);
  } while (widget != driver_find_text (pattern));
  driver_point_at (widget, gtk_widget_get_width (widget) / 2.0, gtk_widget_get_height (widget) / 2.0);
  driver_xdotool ("click 1");
}

void
driver_choose_from_menu (const char *pattern)
{
  driver_focus_window_of (driver_find (ZOE_TYPE_WINDOW));
  driver_xdotool ("key F10");
  driver_click_text (pattern);
}

void
driver_export (const char *pattern, const char *path)
{
  driver_focus_window_of (driver_find (ZOE_TYPE_WINDOW));
  driver_click_text ("Export");
  driver_click_text (pattern);
  driver_choose_file (path);
}

void
driver_focus (gpointer widget)
{
  driver_focus_window_of (widget);
  gtk_widget_grab_focus (widget);
}

void
driver_type (const char *text)
{
  driver_xdotool ("key ctrl+a");
  run_xdotool (TEST_LIST ("xdotool", "type", "--delay", "1", text));
}

void
driver_dismiss_error (const char *heading, const char *part)
{
  driver_await (driver_find_text (heading));
  test_assert_contains (adw_message_dialog_get_body (driver_find (ADW_TYPE_MESSAGE_DIALOG)), part);
  driver_click_text ("Close");
  driver_await (!driver_find (ADW_TYPE_MESSAGE_DIALOG));
}

void
driver_choose_file (const char *path)
{
  GtkWidget *chooser;
  driver_await ((chooser = driver_find (GTK_TYPE_FILE_CHOOSER_DIALOG)));
  driver_focus_window_of (chooser);
  gboolean opens = gtk_file_chooser_get_action (GTK_FILE_CHOOSER (chooser)) == GTK_FILE_CHOOSER_ACTION_OPEN;
  if (opens)
    driver_xdotool ("key ctrl+l");
  driver_type (path);
  gboolean replaces = !opens && g_file_test (path, G_FILE_TEST_EXISTS);
  driver_xdotool ("key Return");
  if (replaces)
    driver_click_text ("Replace");
  driver_await (!driver_find (GTK_TYPE_FILE_CHOOSER_DIALOG));
}

void
driver_type_address (const char *address)
{
  GtkWidget *entry;
  driver_await ((entry = driver_find (GTK_TYPE_ENTRY)));
  driver_focus (entry);
  driver_type (address);
  driver_xdotool ("key Return");
}

void
driver_start_drag (int button, double from, double to)
{
  ZoeTimeline *timeline = driver_find (ZOE_TYPE_TIMELINE);
  driver_focus_window_of (timeline);
  ZoeScene scene = zoe_timeline_get_scene (timeline);
  ZoeViewport view = zoe_scene_get_viewport (&scene);
  int y = scene.style->tracks_top + scene.style->row_height / 2;

  driver_point_at (timeline, view.left + from * view.width, y);
  driver_xdotool ("mousedown %d", button);
  driver_point_at (timeline, view.left + to * view.width, y);
}
