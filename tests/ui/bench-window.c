/* Measures the window against its goals. It is not a test, and wants a quiet machine. Each argument is
 * `start`, `live`, a shape or a file. With none, it measures all but files. `--pages=REGEX` may come first.
 */
#include "bench-window.h"

#include "driver.h"
#include "stopwatch.h"
#include "ui/application.h"

#define STARTS 9

static void
on_painted (void)
{
  test_scenario_tell (0);
  _Exit (0);
}

static void
on_realized (GtkWidget *window)
{
  g_signal_connect (gtk_widget_get_frame_clock (window), "after-paint", on_painted, NULL);
}

static void
on_window_added (GtkApplication *application, GtkWindow *window)
{
  g_signal_connect (window, "realize", G_CALLBACK (on_realized), NULL);
}

static void
run_until_painted (gpointer application)
{
  g_signal_connect (application, "window-added", G_CALLBACK (on_window_added), NULL);
  g_application_run (application, 1, (char *[]){ "bench", NULL });
}

static void
present_empty_window (GtkApplication *application)
{
  GtkWidget *header = g_object_new (ADW_TYPE_HEADER_BAR, "valign", GTK_ALIGN_START, NULL);
  gtk_window_present (g_object_new (ADW_TYPE_APPLICATION_WINDOW, "application", application, "content",
                                    header, "default-width", 1280, "default-height", 800, NULL));
}

TEST_SCENARIO (empty_window)
{
  AdwApplication *application = adw_application_new (NULL, G_APPLICATION_NON_UNIQUE);
  g_signal_connect (application, "activate", G_CALLBACK (present_empty_window), NULL);
  run_until_painted (application);
}

TEST_SCENARIO (our_window)
{
  run_until_painted (zoe_application_new ());
}

static double
time_start (const char *scenario)
{
  double began = read_ms (CLOCK_MONOTONIC);
  g_autoptr (TestChild) child = test_scenario_start (scenario, NULL);
  test_child_read_number (child);
  return read_ms (CLOCK_MONOTONIC) - began;
}

static void
measure_start (void)
{
  double empty = G_MAXDOUBLE, ours = G_MAXDOUBLE;
  for (int i = 0; i < STARTS; i++) {
    double times[] = { time_start ("empty_window"), time_start ("our_window") };
    empty = MIN (empty, times[0]);
    ours = MIN (ours, times[1]);
  }
  g_print ("First paint: %.0f ms, and %.0f ms for an empty window: %.2f times (goal: 2)\n", ours, empty,
           ours / empty);
}

int
main (int argc, char **argv)
{
  const char *const *shapes = TEST_LIST ("given", "names", "deep", "threads", "details", "frames", "events");

  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  driver_init (&argc, &argv);

  if (argc > 1 && g_str_has_prefix (argv[1], "--pages=")) {
    bench_pages = *++argv + strlen ("--pages=");
    argc--;
  }

  const char *const *chosen = (const char *const *) argv + 1;
  if (argc == 1 || g_strv_contains (chosen, "start"))
    g_test_add_func ("/window/start", measure_start);
  if (argc == 1 || g_strv_contains (chosen, "live"))
    g_test_add_func ("/window/live", bench_live);

  const char *const *inputs = argc == 1 ? shapes : chosen;
  for (int i = 0; inputs[i]; i++) {
    g_autofree char *name = g_strdup_printf ("/window/input-%d", i + 1);
    if (!g_strv_contains (TEST_LIST ("start", "live"), inputs[i]))
      g_test_add_data_func (name, inputs[i], g_strv_contains (shapes, inputs[i]) ? bench_shape : bench_file);
  }
  return driver_run ();
}
