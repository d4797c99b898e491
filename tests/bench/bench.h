/* What the groups of benchmarks share. Any failure is fatal. */
#pragma once

#include "store/capture.h"

#define REGULAR_ZONES 20000000L
#define IRREGULAR_ZONES 5000000L
#define ROUNDS 5
#define LIST(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* A file in the run's own folder. The path lasts. */
const char *bench_path (const char *name);
double bench_file_size (const char *path);

/* A goal of 0 is none. */
void bench_print (const char *work, double measured, const char *unit, double baseline,
                  const char *baseline_name, double goal);

/* Two bare reads of the counter, in nanoseconds. */
double bench_floor (void);

double bench_resident_bytes (void);

/* A figure for a capture that lost zones, or has some out of memory, would flatter us. */
ZoeCapture *bench_open_whole (const char *path, long least_zones);

static inline void
keep_least (double *least, double value)
{
  *least = MIN (*least, value);
}

void bench_zones (void);
void bench_events (void);
void bench_reports (void);
void bench_traces (void);
void bench_scaling (void);
void bench_instructions (void);
void bench_repaint (void);
void bench_python (void);
void bench_rates (void);
void bench_soak (void);
void bench_billion (void);
