/* One picture of a capture: what it shows, where each row goes, and what lies under a point. From the top,
 * it has the frame bars, the ruler and the tracks. Coordinates are device pixels. */
#pragma once

#include "render/style.h"
#include "render/viewport.h"
#include "store/capture.h"
#include "store/find.h"

typedef struct {
  const ZoeStyle *style;
  const ZoeCapture *capture;
  ZoeSpan span; /* as zoe_span_confine() leaves it */
  int width;
  int height;
  int scroll; /* how much of the tracks is hidden above the ruler */
} ZoeScene;

typedef struct {
  guint track; /* its id, which holds from one snapshot to the next */
  ZoeFound found;
} ZoePick;

ZoeViewport zoe_scene_get_viewport (const ZoeScene *scene);

/* The height of all the tracks together. */
int zoe_scene_measure_tracks (const ZoeScene *scene);

/* Goes down the tracks that have rows, and down each track's rows:
 *
 *   for (ZoeTrackBand band = { 0 }; zoe_scene_next_track (scene, &band);)
 *     for (guint row = 0; row < band.n_rows; row++) */
typedef struct {
  const ZoeTrack *track;
  guint n_rows;
  int top;
  int bottom;
  gsize next; /* private */
} ZoeTrackBand;

gboolean zoe_scene_next_track (const ZoeScene *scene, ZoeTrackBand *band);
ZoeRowKey zoe_track_band_get_key (const ZoeTrackBand *band, guint row);
int zoe_scene_get_row_top (const ZoeScene *scene, const ZoeTrackBand *band, guint row);

gboolean zoe_scene_find_track (const ZoeScene *scene, int y, ZoeTrackBand *band);

/* The zone or marker drawn at a point, or else a thin one that the point just misses. */
gboolean zoe_scene_pick (const ZoeScene *scene, int x, int y, ZoePick *pick);

/* Where a zone is drawn, which may be out of sight. */
gboolean zoe_scene_locate (const ZoeScene *scene, const ZoePick *pick, ZoeBox *box);

/* NULL if this snapshot has no such track. */
const ZoeTrack *zoe_pick_get_track (const ZoePick *pick, const ZoeCapture *capture);
