/* Runs the workload and the command line as users do, and measures what they cost. Any failure is fatal. */
#pragma once

#include <glib.h>

typedef struct {
  double cpu; /* nanoseconds */
  double wall;
  double peak;    /* bytes */
  double printed; /* the number that it printed first */
} BenchUsage;

typedef struct {
  GPid pid;
  int input;
  int output;
  gint64 began;
} BenchChild;

/* A workload waits until it is finished, which ends its input. `listen` may be NULL. */
BenchChild bench_start (const char *const *argv, const char *listen);
BenchUsage bench_finish (BenchChild child);
char *bench_await_port (GPid pid);

/* The least of each figure. */
BenchUsage bench_best (const char *const *argv, int rounds);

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

/* Once the receiver has had time to connect. */
BenchCost bench_finish_stream (BenchChild workload, BenchChild receiver, long zones);

/* Under `zoetrope-cli record`. */
BenchUsage bench_record (const char *kind, long zones, const char *path);
