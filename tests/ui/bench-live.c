/* The longest step while a million zones a second arrive, and the CPU time when there is nothing to draw. */
#include "bench-window.h"
#include "driver.h"
#include "stopwatch.h"

#define WATCHED_SECONDS 5
#define FADING_SECONDS 3 /* of scroll bars */
#define ZONES_A_FRAME 16667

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
    steps.slow += length > FRAME_MS;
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

void
bench_live (void)
{
  ZoeWindow *window = driver_open_window ();
  run_for (FADING_SECONDS);
  watch ("Start page");

  g_autofree char *address = NULL;
  G_GNUC_UNUSED g_autoptr (TestChild) program = test_scenario_start_listening ("flood", &address);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.connect", "s", address);
  driver_await (zoe_window_get_document (window));
  driver_await_layout (GTK_WIDGET (window));
  watch ("Following a million zones a second");
  zoe_view_set_following (zoe_window_get_view (window), FALSE);
  run_for (FADING_SECONDS);
  watch ("Paused");
  gtk_widget_activate_action (GTK_WIDGET (window), "win.disconnect", NULL);
  driver_await (driver_find_text ("Mean of all *"));
  run_for (FADING_SECONDS);
  watch ("Disconnected");
  driver_destroy_window (window);
}
