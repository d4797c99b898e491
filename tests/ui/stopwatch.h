/* Times what the window does about one request, from the outside: by its main loop, its paints and its
 * threads' CPU time. All times are in milliseconds. */
#pragma once

#include <gtk/gtk.h>
#include <time.h>

#define FRAME_MS (1000.0 / 60)

double read_ms (clockid_t clock);

typedef struct {
  double step;     /* the longest of the main loop */
  double step_cpu; /* the most that one took of the main thread's CPU time */
  double first;    /* until the first paint, which shows a result or that one is coming */
  double done;     /* until the last */
} Timing;

typedef void (*Request) (GtkWidget *widget, int round);

/* Makes the request that many times, each after the last one's first paint, and waits until the window is at
 * rest. `first` is the worst round's, and `done` the last one's. */
Timing stopwatch_time (GtkWidget *widget, Request request, int rounds);
