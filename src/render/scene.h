/* One picture of a capture: what it shows, where each row goes, and what lies under a point. From the top,
 * it has the frame bars, the ruler and the bands. Coordinates are device pixels. */
#pragma once

#include "render/layout.h"
#include "render/viewport.h"

typedef struct {
  guint track;
  ZoeRowKey row;
  gint64 start;
} ZoeHit;

/* What a search found. The rest is dimmed. */
typedef struct {
  GBytes *sites; /* a byte for each, which is 1 if it matches */
  GArray *hits;  /* of ZoeHit, in order: when they are few, so that longer zones in their pixels hide none */
} ZoeHighlight;

int zoe_hit_compare (gconstpointer a, gconstpointer b);

/* `highlight` may be NULL. */
gboolean zoe_highlight_dims (const ZoeHighlight *highlight, guint32 site);

typedef struct {
  const ZoeStyle *style;
  const ZoeCapture *capture;
  ZoeSpan span; /* as zoe_span_confine() leaves it */
  int width;
  int height;
  int scroll; /* how much of the bands is hidden above the ruler */
  const ZoeLayout *layout;

  /* These may be left as zeros. */
  gint64 budget;
  const ZoeHighlight *highlight;
  const ZoeFrame *chosen_frame;
  const GArray *chosen_flows; /* of ZoeFlow: drawn boldly, however many others there are */
  gboolean hides_flows;
  gboolean colors_by_category;
} ZoeScene;

ZoeViewport zoe_scene_get_viewport (const ZoeScene *scene);

/* Where the bands that scroll start to show. Pinned ones hold still above that, unless they are too tall. */
int zoe_scene_get_scrolling_top (const ZoeScene *scene);
gboolean zoe_scene_holds_still (const ZoeScene *scene, const ZoeBand *band);

/* These may be out of sight. */
ZoeBox zoe_scene_get_band_box (const ZoeScene *scene, const ZoeBand *band);
int zoe_scene_get_row_top (const ZoeScene *scene, const ZoeBand *band, guint row);

/* NULL if there is none. */
const ZoeBand *zoe_scene_find_band (const ZoeScene *scene, int y);

/* What is drawn at a point, or else something thin that the point just misses. */
gboolean zoe_scene_pick (const ZoeScene *scene, int x, int y, ZoePick *pick);

/* What stands out most in a span of one row. */
gboolean zoe_scene_pick_in_row (const ZoeScene *scene, const ZoeBand *band, guint row, ZoeSpan span,
                                ZoePick *pick);

/* Where it is drawn, which may be out of sight. A flow has no box. */
gboolean zoe_scene_locate (const ZoeScene *scene, const ZoePick *pick, ZoeBox *box);
