/* Reads the zones of a lane that lie in a span, one depth after another. */
#pragma once

#include "analysis/awaited.h"

/* A zone, and the part of it that is in the span. */
typedef struct {
  ZoeSpan part;
  ZoeSpan whole;
  guint32 site;
  guint32 path; /* left for the caller */
  ZoeClue clue;
  guint64 allocations;
  guint64 allocated_bytes;
} ZoeStretch;

typedef struct {
  ZoeStretch *stretches; /* in order */
  gsize capacity;
  guint32 count;
} ZoeStretches;

/* All zeros at first, but for a copy of the track and the lane. */
typedef struct {
  ZoeTrack track;
  ZoeRowKey next;
  ZoeStretches above;
  ZoeStretches below;
  GPtrArray *segments; /* once it is deep, the only ones that the copy is left with */
} ZoeDescent;

/* What was below is now above, and the next depth is below. After an error, that is empty. */
gboolean zoe_descent_step (ZoeDescent *descent, ZoeSpan span, GError **error);
void zoe_descent_clear (ZoeDescent *descent);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ZoeDescent, zoe_descent_clear)
