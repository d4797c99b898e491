/* Measures the window against its three goals: how soon it is up, its longest step while a million zones a
 * second arrive, and its CPU time when there is nothing to draw. It is not a test, and wants a quiet machine.
 */
#include "driver.h"
#include "ui/application.h"

#include <time.h>

#define STARTS 9
#define WATCHED_SECONDS 10
#define ZONES_A_FRAME 16667

static double
read_ms (clockid_t clock)
{
  struct timespec time;
  clock_gettime (clock, &time);
  return (double) time.tv_sec * 1e3 + (double) time.tv_nsec / 1e6;
}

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

/* 400 names, three levels deep, at 60 frames a second. */
TEST_SCENARIO (flood)
{
  char names[400][16];
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    g_snprintf (names[i], sizeof names[i], "Zone %zu", i);

  for (gint64 next = g_get_monotonic_time ();; next += G_USEC_PER_SEC / 60) {
    g_usleep (MAX (next - g_get_monotonic_time (), 0));
    zoe_frame ();
    for (gsize i = 0; i < ZONES_A_FRAME / 3; i++) {
      zoe_begin (names[i % 10]);
      zoe_begin (names[i % 100]);
      zoe_begin (names[i % 400]);
      for (int level = 0; level < 3; level++)
        zoe_end (NULL);
    }
  }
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

/* A step lasts from one wait for events to the next. */
static struct {
  double woke, woke_cpu;
  double longest, longest_cpu;
  guint count, slow;
} steps;

static int
poll_and_time (GPollFD *descriptors, guint count, int timeout)
{
  if (steps.count++ > 0) {
    double length = read_ms (CLOCK_MONOTONIC) - steps.woke;
    steps.longest = MAX (steps.longest, length);
    steps.longest_cpu = MAX (steps.longest_cpu, read_ms (CLOCK_THREAD_CPUTIME_ID) - steps.woke_cpu);
    steps.slow += length > 1000.0 / 60;
  }
  int ready = g_poll (descriptors, count, timeout);
  steps.woke = read_ms (CLOCK_MONOTONIC);
  steps.woke_cpu = read_ms (CLOCK_THREAD_CPUTIME_ID);
  return ready;
}

static void
run_for (guint seconds)
{
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);
  g_timeout_add_once (seconds * 1000, (GSourceOnceFunc) g_main_loop_quit, loop);
  g_main_loop_run (loop);
}

static void
watch (const char *state)
{
  run_for (3); /* for scroll bars to fade */
  double process = read_ms (CLOCK_PROCESS_CPUTIME_ID), thread = read_ms (CLOCK_THREAD_CPUTIME_ID);
  memset (&steps, 0, sizeof steps);
  g_main_context_set_poll_func (NULL, poll_and_time);
  run_for (WATCHED_SECONDS);
  g_main_context_set_poll_func (NULL, NULL);

  g_print ("%s: %u steps in %d s, %u over 16.7 ms, longest %.1f ms (%.1f ms of CPU); main thread %.2f%% of a "
           "core, all %.2f%%\n",
           state, steps.count - 1, WATCHED_SECONDS, steps.slow, steps.longest, steps.longest_cpu,
           (read_ms (CLOCK_THREAD_CPUTIME_ID) - thread) / (10 * WATCHED_SECONDS),
           (read_ms (CLOCK_PROCESS_CPUTIME_ID) - process) / (10 * WATCHED_SECONDS));
}

static void
measure_steps (void)
{
  ZoeWindow *window = driver_open_window ();
  watch ("Start page");

  g_autofree char *address = NULL;
  G_GNUC_UNUSED g_autoptr (TestChild) program = test_scenario_start_listening ("flood", &address);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.connect", "s", address);
  driver_await (driver_find_text ("Mean of the latest *"));
  watch ("Following a million zones a second");
  zoe_view_set_following (zoe_window_get_view (window), FALSE);
  watch ("Paused");
  gtk_widget_activate_action (GTK_WIDGET (window), "win.disconnect", NULL);
  driver_await (driver_find_text ("Mean of all *"));
  watch ("Disconnected");
  driver_destroy_window (window);
}

int
main (int argc, char **argv)
{
  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  driver_init (&argc, &argv);
  g_test_add_func ("/window/start", measure_start);
  g_test_add_func ("/window/steps", measure_steps);
  return driver_run ();
}
