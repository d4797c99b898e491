/* Figures frame by frame, and the spread of a set of times. */
#pragma once

#include <glib.h>

/* What a row did in one frame. A zone belongs to a frame by zoe_zone_charged_at(). */
typedef struct {
  guint32 frame; /* an index into the capture's */
  guint32 calls;
  gint64 total;
  gint64 self;
  guint64 allocations; /* these two are its own */
  guint64 allocated_bytes;
} ZoeFrameCell;

/* In order, and only for the frames in which the row ran. */
typedef struct {
  const ZoeFrameCell *cells;
  gsize n_cells;
} ZoeSeries;

/* The frames that series cover, as indices into the capture's: those that are settled, wholly in the range,
 * clear of gaps and had zones on. For the GPU they are also complete. */
typedef struct {
  guint32 *indices;
  gsize count;
} ZoeFrameList;

/* A percentile is by nearest rank: the least value that so many in a hundred do not exceed. */
typedef struct {
  guint64 count;
  double mean;
  gint64 min;
  gint64 median;
  gint64 p95;
  gint64 p99;
  gint64 max;
} ZoeSpread;

/* Sorts the values. They are preceded by `zeros` more, which are 0. All is 0 if there are none. */
ZoeSpread zoe_spread_of (gint64 *values, gsize count, guint64 zeros);

/* NULL if the row did not run in that frame. */
const ZoeFrameCell *zoe_series_find (const ZoeSeries *series, guint32 frame);
