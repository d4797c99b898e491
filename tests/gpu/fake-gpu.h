/* A GPU that misbehaves to order, behind a real tracker. There is one, for use in a scenario. */
#pragma once

#include "fake-time.h"
#include "gpu/tracker.h"

/* A usual frame issues "Pass(Inner)" this long after it starts. */
#define FAKE_ISSUE (1 * MS)
#define FAKE_LATENCY (2 * MS)

/* A scenario may change these at any time, except for the first three. */
typedef struct {
  unsigned bits;         /* 0 means 64 */
  double ns_per_tick;    /* 0 means 1 */
  gboolean is_unordered; /* so a result may come though an earlier one has not */
  double drift;          /* how much faster than that it counts */
  guint64 origin;        /* its ticks at the start */
  gint64 clock_error;    /* ticks added to calibration readings, and not to stamps */
  gint64 extra_wait;     /* before commands run, on top of FAKE_LATENCY */
  gboolean is_silent;    /* stamps written now never become ready */
  gboolean reads_zero;   /* stamps written now read 0 */
  gboolean has_no_clock;
  gboolean is_disjoint; /* until the tracker has asked */
} FakeGpu;

extern FakeGpu fake;

void fake_open (void);
void fake_close (void);

void fake_begin (const char *name);
void fake_end (void);
void fake_work (gint64 ns); /* queues work that takes the GPU this long */
void fake_zone (const char *name, gint64 ns);

void fake_set_frame (gint64 index);
void fake_reset_counter (void);

/* Lets time pass to the end of the frame, collects, and starts the next. */
void fake_end_frame (void);
void fake_usual_frames (guint count);

/* Every frame's differs, so work charged to the wrong one shows. */
gint64 fake_pass_length (gsize number);

/* For the test's own process. */

/* Checks that each usual frame in the range has its zones and its GPU time. */
void fake_check_frames (const ZoeCapture *capture, gsize first, gsize end, gint64 wait, gint64 tolerance);
