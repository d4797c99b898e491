/* One capture, reduced to what a comparison needs: an estimate of each path's time in a frame. */
#pragma once

#include "analysis/estimate.h"
#include "analysis/paths.h"
#include "report/scope.h"

typedef enum {
  ZOE_MEASURE_FRAME,
  ZOE_MEASURE_BUSY,
  ZOE_MEASURE_GPU,
  ZOE_N_MEASURES,
} ZoeMeasure;

typedef struct {
  ZoeEstimate time[ZOE_N_BASES]; /* a wait's own, and any other zone's without the waits inside it */
  double calls;
  gboolean is_present;
  gboolean is_wait;
  gboolean is_idle;
} ZoeFigures;

typedef struct {
  ZoeFigures measures[ZOE_N_MEASURES];
  ZoePaths *paths;
  ZoeFigures *figures; /* for each of those */
  GBytes *names_owner;
  gsize frames;
  char *cpu; /* or NULL */
  GStrv notices;
} ZoeRunProfile;

/* The range of a scope, without its first `skipped` frames. Fails if that leaves none. */
gboolean zoe_range_skip_frames (const ZoeCapture *capture, guint64 skipped, ZoeSpan *range, GError **error);

/* It never changes, and keeps no capture alive. */
ZoeRunProfile *zoe_run_profile_new (const ZoeCapture *capture, const ZoeScope *scope,
                                    GCancellable *cancellable, GError **error);
ZoeRunProfile *zoe_run_profile_ref (ZoeRunProfile *profile);
void zoe_run_profile_unref (ZoeRunProfile *profile);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeRunProfile, zoe_run_profile_unref)
