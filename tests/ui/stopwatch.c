#include "stopwatch.h"

#define REST_MS 50 /* with no paint and no thread at work */
#define NAP_US 500
#define IDLE_CPU_MS 0.1

double
read_ms (clockid_t clock)
{
  struct timespec time;
  clock_gettime (clock, &time);
  return (double) time.tv_sec * 1e3 + (double) time.tv_nsec / 1e6;
}

typedef struct {
  Timing timing;
  double began, began_cpu; /* the present step */
  double painted;
  double worked, others_cpu; /* when another thread was last seen to run */
} Watch;

static void
on_painted (Watch *watch)
{
  watch->painted = read_ms (CLOCK_MONOTONIC);
}

static void
begin_step (Watch *watch)
{
  watch->began = read_ms (CLOCK_MONOTONIC);
  watch->began_cpu = read_ms (CLOCK_THREAD_CPUTIME_ID);
}

static void
end_step (Watch *watch)
{
  double now = read_ms (CLOCK_MONOTONIC), cpu = read_ms (CLOCK_THREAD_CPUTIME_ID);
  double others_cpu = read_ms (CLOCK_PROCESS_CPUTIME_ID) - cpu;

  watch->timing.step = MAX (watch->timing.step, now - watch->began);
  watch->timing.step_cpu = MAX (watch->timing.step_cpu, cpu - watch->began_cpu);
  if (others_cpu > watch->others_cpu + IDLE_CPU_MS) {
    watch->others_cpu = others_cpu;
    watch->worked = now;
  }
}

/* Returns FALSE once the window has been at rest for a while. */
static gboolean
take_step (Watch *watch, double asked)
{
  begin_step (watch);
  gboolean had_work = g_main_context_iteration (NULL, FALSE);
  end_step (watch);
  if (!had_work)
    g_usleep (NAP_US);
  return had_work || watch->began < MAX (asked, MAX (watch->painted, watch->worked)) + REST_MS;
}

Timing
stopwatch_time (GtkWidget *widget, Request request, int rounds)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (widget);
  Watch watch = { 0 };
  gulong handler = g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (on_painted), &watch);
  double asked = 0;

  for (int round = 0; round < rounds; round++) {
    begin_step (&watch);
    asked = watch.began;
    request (widget, round);
    end_step (&watch);
    while (watch.painted < asked && take_step (&watch, asked))
      continue;
    watch.timing.first = MAX (watch.timing.first, watch.painted - asked);

    /* Or the next round would wait for the frame clock. */
    while (round + 1 < rounds && read_ms (CLOCK_MONOTONIC) < watch.painted + FRAME_MS)
      take_step (&watch, asked);
  }
  while (take_step (&watch, asked))
    continue;

  g_signal_handler_disconnect (clock, handler);
  watch.timing.done = MAX (watch.painted - asked, 0);
  return watch.timing;
}
