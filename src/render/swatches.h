/* The colour and the ready-made label of each site. A name seldom changes the colour behind it, so its
 * label is blended once and from then on only copied. */
#pragma once

#include "render/scene.h"

typedef struct _ZoeSwatches ZoeSwatches;

/* The style must outlive it. It serves the snapshots of one capture, since it remembers sites by number. */
ZoeSwatches *zoe_swatches_new (const ZoeStyle *style);
void zoe_swatches_free (ZoeSwatches *swatches);

/* A colour for each of the capture's sites, valid until the next call. It is 0 until it has been chosen. */
const ZoeColor *zoe_swatches_get_colors (ZoeSwatches *swatches, const ZoeScene *scene);
ZoeColor zoe_swatches_choose_color (ZoeSwatches *swatches, const ZoeScene *scene, guint32 site);

/* What is readable on a site's colour. */
ZoeColor zoe_swatches_get_ink (ZoeSwatches *swatches, const ZoeScene *scene, guint32 site);

/* Draws as much of the name as fits in `room`, on the site's own colour. */
void zoe_swatches_draw_label (ZoeSwatches *swatches, const ZoeScene *scene, const ZoeCanvas *canvas,
                              guint32 site, int x, int y, int room);
