/* The bands of a timeline from top to bottom. It is made once for each snapshot, so that a repaint spends
 * nothing on the bands that are out of sight. */
#pragma once

#include "render/arrangement.h"
#include "render/notes.h"
#include "render/pick.h"
#include "render/style.h"

typedef enum {
  ZOE_BAND_NOTES,
  ZOE_BAND_FRAME_SET,
  ZOE_BAND_PROCESS, /* a heading, where there are several */
  ZOE_BAND_TRACK,
  ZOE_BAND_COUNTER,
} ZoeBandKind;

typedef struct {
  ZoeBandKind kind;
  guint32 index; /* of its frame set or process, or its counter's lane */
  const char *name;
  const ZoeTrack *track; /* of the last two kinds */
  ZoePlacement placement;
  guint64 section; /* bands are sorted by this, and can be moved within one */
  guint track_id;  /* or 0: so that a search need not read the tracks */
  guint n_rows;    /* as shown */
  gboolean can_collapse;
  int top; /* from that of the first band */
  int bottom;
} ZoeBand;

typedef struct {
  ZoeBand *bands;
  guint n_bands;
  guint n_hidden;
  int height;
  int pinned_height; /* the pinned ones come first */
  GArray *notes;     /* of ZoeNote, longest first */

  GHashTable *by_key; /* private, and filled when it is first needed */
} ZoeLayout;

/* The capture must outlive it. `arrangement` may be NULL. */
ZoeLayout *zoe_layout_new (const ZoeCapture *capture, const ZoeStyle *style, ZoeArrangement *arrangement);
void zoe_layout_free (ZoeLayout *layout);

/* The index of the first band that ends below `y`, or their number. */
guint zoe_layout_search (const ZoeLayout *layout, int y);

/* These give NULL for a band that is not shown. */
const ZoeBand *zoe_layout_find_pick (const ZoeLayout *layout, const ZoePick *pick);
const ZoeBand *zoe_layout_find_track (const ZoeLayout *layout, guint64 key);
const ZoeBand *zoe_layout_find_identity (const ZoeLayout *layout, guint64 identity);

gboolean zoe_band_can_take (const ZoeBand *band, ZoeBandFlags flag);

/* Whether one may be moved to the other's place. */
gboolean zoe_bands_are_siblings (const ZoeBand *a, const ZoeBand *b);
void zoe_layout_move (const ZoeLayout *layout, const ZoeBand *band, const ZoeBand *to,
                      ZoeArrangement *arrangement);

/* Between the rows of a track's band, from 0, and the store's. */
ZoeRowKey zoe_band_get_key (const ZoeBand *band, guint row);
guint64 zoe_band_get_row (const ZoeBand *band, ZoeRowKey key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeLayout, zoe_layout_free)
