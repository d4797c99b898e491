#include "driver.h"

#include "ui/application.h"
#include "ui/pages/text-cell.h"
#include "ui/settings.h"

#include <signal.h>

#define PATIENCE ((gint64) 90 * G_USEC_PER_SEC)

static TestChild *xvfb;
static GtkApplication *application;

void
driver_init (int *argc, char ***argv)
{
  test_init (argc, argv);
  test_forbid_raising_priority ();
  xvfb = test_child_start (
      TEST_LIST ("Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"),
      NULL);
  g_autofree char *display = g_strdup_printf (":%d", (int) test_child_read_number (xvfb));
  g_setenv ("DISPLAY", display, TRUE);
  g_setenv ("GDK_BACKEND", "x11", TRUE);
  g_setenv ("GDK_SCALE", "1", TRUE);
  g_setenv ("GSK_RENDERER", "cairo", TRUE);
  g_setenv ("GTK_A11Y", "test", TRUE);
  g_setenv ("GTK_IM_MODULE", "simple", TRUE);
  g_setenv ("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);

  g_autoptr (GError) error = NULL;
  application = GTK_APPLICATION (zoe_application_new ());
  g_application_register (G_APPLICATION (application), NULL, &error);
  g_assert_no_error (error);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-recent-files-enabled",
                FALSE, NULL);
}

int
driver_run (void)
{
  int status = g_test_run ();
  kill (xvfb->pid, SIGTERM); /* so that it removes its socket */
  test_child_wait (xvfb);
  test_child_free (xvfb);
  return status;
}

void
driver_step (gint64 since, const char *place, const char *condition)
{
  if (g_get_monotonic_time () - since > PATIENCE)
    g_error ("%s: gave up waiting for %s", place, condition);
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (2000);
}

static gboolean
count_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer ticks)
{
  ++*(int *) ticks;
  return G_SOURCE_CONTINUE;
}

/* The second tick comes after a whole frame. */
void
driver_await_layout (GtkWidget *widget)
{
  g_autoptr (GtkWidget) native = GTK_WIDGET (g_object_ref (gtk_widget_get_native (widget)));
  int ticks = 0;
  guint id = gtk_widget_add_tick_callback (native, count_tick, &ticks, NULL);
  driver_await (ticks >= 2 || !gtk_widget_get_mapped (native));
  gtk_widget_remove_tick_callback (native, id);
}

ZoeWindow *
driver_open_window (void)
{
  ZoeWindow *window = zoe_window_new (application);
  gtk_window_present (GTK_WINDOW (window));
  driver_await (gtk_widget_get_mapped (GTK_WIDGET (window)));
  driver_focus_window_of (window);
  return window;
}

void
driver_destroy_window (ZoeWindow *window)
{
  gpointer alive[] = { window, zoe_window_get_view (window) };
  for (gsize i = 0; i < G_N_ELEMENTS (alive); i++)
    g_object_add_weak_pointer (alive[i], &alive[i]);

  /* A popover that is destroyed while open keeps its grab, and the next test's clicks would be lost. */
  for (GtkPopover *popover; (popover = driver_find (GTK_TYPE_POPOVER));)
    gtk_popover_popdown (popover);
  gtk_window_destroy (GTK_WINDOW (window));
  driver_await (!alive[0] && !alive[1]);
}

static gboolean
matches (GtkWidget *widget, GType type, const char *pattern)
{
  if (!pattern)
    return G_TYPE_CHECK_INSTANCE_TYPE (widget, type);

  const char *text = GTK_IS_LABEL (widget)         ? gtk_label_get_text (GTK_LABEL (widget))
                     : ZOE_IS_TEXT_CELL (widget)   ? zoe_text_cell_get_text (ZOE_TEXT_CELL (widget))
                     : GTK_IS_INSCRIPTION (widget) ? gtk_inscription_get_text (GTK_INSCRIPTION (widget))
                                                   : NULL;
  if (GTK_IS_BUTTON (widget) || GTK_IS_MENU_BUTTON (widget))
    text = gtk_widget_get_tooltip_text (widget);
  return text && g_pattern_match_simple (pattern, text);
}

static GtkWidget *
search (GtkWidget *widget, GType type, const char *pattern)
{
  if (!gtk_widget_get_mapped (widget))
    return NULL;

  GtkWidget *found = matches (widget, type, pattern) ? widget : NULL;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !found;
       child = gtk_widget_get_next_sibling (child))
    found = search (child, type, pattern);
  return found;
}

/* Newest first, so that a dialog comes before the window behind it. */
static GtkWidget *
search_windows (GType type, const char *pattern)
{
  GListModel *windows = gtk_window_get_toplevels ();
  GtkWidget *found = NULL;
  for (guint i = g_list_model_get_n_items (windows); i-- > 0 && !found;) {
    g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i);
    found = search (window, type, pattern);
  }
  return found;
}

gpointer
driver_find (GType type)
{
  return search_windows (type, NULL);
}

GtkWidget *
driver_find_text (const char *pattern)
{
  return search_windows (G_TYPE_INVALID, pattern);
}

void
driver_reset_settings (void)
{
  g_autoptr (GSettingsSchema) schema = NULL;
  g_object_get (zoe_settings_get (), "settings-schema", &schema, NULL);
  g_auto (GStrv) keys = g_settings_schema_list_keys (schema);
  for (gsize i = 0; keys[i]; i++)
    g_settings_reset (zoe_settings_get (), keys[i]);
}
