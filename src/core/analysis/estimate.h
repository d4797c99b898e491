/* Means with their errors, from frames that are not independent and from several runs. */
#pragma once

#include <glib.h>

#define ZOE_BATCHES 10
#define ZOE_ENOUGH_RUNS 8 /* on both sides together, to know how runs differ */

typedef struct {
  double value;
  double variance; /* of the value */
  guint freedom;   /* degrees of it, in the variance */
} ZoeEstimate;

typedef enum {
  ZOE_BASIS_MEAN,
  ZOE_BASIS_TYPICAL, /* the mean of the middle half of frames, which a stray hitch does not move */
  ZOE_N_BASES,
} ZoeBasis;

/* Of one run of that many frames. `places` says in order which frame each value is for, and the others have
 * 0. It is NULL if all have one. The values are reordered. */
void zoe_estimate_run (gint64 *values, const gint64 *places, gsize count, gsize frames,
                       ZoeEstimate estimates[ZOE_N_BASES]);

typedef struct {
  double before;
  double after;
  double error; /* the standard error of the difference */
  guint freedom;
} ZoeChange;

ZoeChange zoe_estimate_change (const ZoeEstimate *before, guint n_before, const ZoeEstimate *after,
                               guint n_after);

/* The t that Student's distribution exceeds, either way, with that probability. */
double zoe_critical_t (guint freedom, double probability);
