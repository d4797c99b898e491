/* Runs the application in this process on an Xvfb of its own, and works it from outside with xdotool. Input
 * is real, and the test can still look at any widget. */
#pragma once

#include "support.h"
#include "ui/timeline/timeline.h"
#include "ui/window.h"

/* In place of test_init() and g_test_run(). */
void driver_init (int *argc, char ***argv);
int driver_run (void);

/* Runs the main loop until the condition holds. The limit is only there to name a hang. */
#define driver_await(condition)                                                                              \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    for (gint64 since_ = g_get_monotonic_time (); !(condition);)                                             \
      driver_step (since_, G_STRLOC, #condition);                                                            \
  }                                                                                                          \
  G_STMT_END
void driver_step (gint64 since, const char *place, const char *condition);

/* Until everything in the widget's window has its place and size. */
void driver_await_layout (GtkWidget *widget);

ZoeWindow *driver_open_window (void);

/* Waits until it has gone, which also shows that nothing leaked it. */
void driver_destroy_window (ZoeWindow *window);

/* One command line, split at spaces. It returns once the application has handled the input and redrawn. */
void driver_xdotool (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* The first widget of that type in sight in any window, or NULL. */
gpointer driver_find (GType type);

/* The first label, cell or inscription in sight with that text, or button with that tooltip, or NULL. `*`
 * matches anything. */
GtkWidget *driver_find_text (const char *pattern);

/* These wait for what they need to appear. */
void driver_point_at (gpointer widget, double x, double y);
void driver_click_text (const char *pattern);
void driver_choose_from_menu (const char *pattern);
/* The dialog completes what is typed, so the name must not be the start of another in its folder. */
void driver_choose_file (const char *path);
void driver_export (const char *pattern, const char *path);
void driver_dismiss_error (const char *heading, const char *part);
void driver_type_address (const char *address);

void driver_focus_window_of (gpointer widget);

/* Typing replaces the text of the field that has the focus. */
void driver_focus (gpointer widget);
void driver_type (const char *text);

void driver_reset_settings (void);

/* Presses at one share of the tracks' width and moves to another, leaving the button down. */
void driver_start_drag (int button, double from, double to);
