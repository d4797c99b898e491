/* Goes through the events of some rows, in no order across rows. It may read from disk. */
#pragma once

#include "render/pick.h"
#include "store/node.h"

#include <gio/gio.h>

typedef struct _ZoeSweep ZoeSweep;

/* Put it first in a struct of your own. */
struct _ZoeSweep {
  /* Whether to read a node's part of a row. If it wants a segment's, it must want that of the groups above.
   */
  gboolean (*wants) (ZoeSweep *sweep, const ZoeTrack *track, const ZoeNodeRow *row);

  /* The event's value is not filled in. Holders are left out. */
  void (*visit) (ZoeSweep *sweep, const ZoePick *pick, ZoeBytes details);

  const guint8 *sites; /* only those with a 1 here are visited, and all messages. NULL for all */
  gboolean newest_first;
};

gboolean zoe_sweep_track (ZoeSweep *sweep, const ZoeTrack *track, GCancellable *cancellable, GError **error);
gboolean zoe_sweep_capture (ZoeSweep *sweep, const ZoeCapture *capture, GCancellable *cancellable,
                            GError **error);

/* Gives an event that was visited its value. */
gboolean zoe_sweep_complete (const ZoeCapture *capture, ZoePick *pick, GError **error);

/* A byte for each site. An exact match is of the name. Any other is of part of the name or the category, in
 * any case. */
GBytes *zoe_match_sites (const ZoeCapture *capture, const char *text, gboolean exact);
gboolean zoe_text_contains (const char *text, const char *folded_part);
