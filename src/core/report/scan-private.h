/* What the parts of a scan share. */
#pragma once

#include "report/unpack.h"

/* A segment to read, or only to look into for the ends of zones. A track's are together, oldest first. */
typedef struct {
  ZoeSegment *segment;
  guint track_index;
  gboolean is_wanted;
  guint32 top;  /* the least depth on lane 0 at which a zone ends */
  guint higher; /* the track's next piece with a lesser one */
  guint end;    /* of the track's pieces */
} ZoePiece;

typedef struct {
  const ZoeScan *scan;
  GCancellable *cancellable;
  ZoeCallFilter filter;
  GArray *pieces;
  guint64 zones;
  gint next;
  gint has_failed;
} ZoePlan;

/* Fills in `open` for the outermost `n_open` of the body's. `bodies` keeps the details alive. */
gboolean zoe_scan_look_ahead (const ZoePiece *pieces, guint index, const ZoeBody *body, ZoeOpenCall *open,
                              guint32 n_open, GPtrArray *bodies, GError **error);
gboolean zoe_scan_read_piece (const ZoePlan *plan, ZoeUnpacker *unpacker, guint index, GError **error);

/* Leaves to the workers only the segments that the memo cannot keep. */
gboolean zoe_scan_recall_runs (ZoePlan *plan, GError **error);
