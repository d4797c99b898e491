/* Runs the workload and the command line as users do, and measures what they cost. Any failure is fatal. */
#pragma once

#include <glib.h>

/* CPU nanoseconds a zone. */
typedef struct {
  double thread;
  double process;
  double receiver;
} BenchCost;

/* With recording off. */
BenchCost bench_run (const char *kind, long zones);

/* Into `zoetrope-cli record --connect`, over loopback. */
BenchCost bench_stream (const char *kind, long zones, const char *path);

/* Under `zoetrope-cli record`. */
void bench_record (const char *kind, long zones, const char *path);

/* CPU nanoseconds in all. */
double bench_command (const char *const *arguments);
