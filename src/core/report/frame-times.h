/* How long frames took: whole, busy and on the GPU. Of a scope it uses only the range. */
#pragma once

#include "report/scope.h"
#include "report/series.h"
#include "report/style.h"

#define ZOE_DEFAULT_BUDGET ((gint64) 16666667)

typedef enum {
  ZOE_BOUND_CPU,     /* not GPU-bound, and its thread was busy for nine tenths of it */
  ZOE_BOUND_GPU,     /* its GPU work took nine tenths of its length */
  ZOE_BOUND_NEITHER, /* both had time to spare, as under vsync or a frame cap */
  ZOE_BOUND_UNKNOWN, /* its GPU side is pending or incomplete */
  ZOE_N_BOUNDS,
} ZoeBound;

ZoeBound zoe_frame_get_bound (const ZoeCapture *capture, gsize frame);

/* "cpu", "gpu", "neither" or "unknown". */
const char *zoe_bound_get_name (ZoeBound bound);

typedef struct {
  ZoeSpread spread;       /* exact */
  double slowest_percent; /* the mean of the slowest 1%, and of at least one */
  guint64 over_budget;
} ZoeTiming;

typedef struct {
  gint64 budget;
  gsize first; /* the capture's frames that it covers: the settled ones that are wholly in the range */
  gsize count;
  ZoeTiming whole;
  ZoeTiming busy;
  ZoeTiming gpu; /* of complete frames alone */
  guint64 bound[ZOE_N_BOUNDS];
  GStrv notices;
  ZoeCapture *capture;
} ZoeFrameTimes;

/* It reads no zones. */
ZoeFrameTimes *zoe_frame_times_new (ZoeCapture *capture, const ZoeScope *scope, gint64 budget);
void zoe_frame_times_free (ZoeFrameTimes *times);

/* `each` lists every frame, with its label. */
char *zoe_frame_times_print (const ZoeFrameTimes *times, ZoeReportStyle style, gboolean each);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeFrameTimes, zoe_frame_times_free)
