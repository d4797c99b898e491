/* The parts of bench-window. */
#pragma once

#include <glib.h>

extern const char *bench_pages; /* a regular expression for the titles of those to time */

void bench_live (void);

/* Every gesture and page: on a kind of the benchmarks' workload, at one size and at ten times that, or on the
 * file at a path. */
void bench_shape (gconstpointer kind);
void bench_file (gconstpointer path);
