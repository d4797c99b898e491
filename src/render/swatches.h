/* The colour and the ready-made label of each site. A name always has the same colour behind it, so its
 * label is blended once and from then on only copied. */
#pragma once

#include "render/style.h"
#include "store/capture.h"

typedef struct _ZoeSwatches ZoeSwatches;

/* The style must outlive it. It serves the snapshots of one capture, since it remembers sites by number. */
ZoeSwatches *zoe_swatches_new (const ZoeStyle *style);
void zoe_swatches_free (ZoeSwatches *swatches);

/* A colour for each of the capture's sites, valid until the next call. */
const ZoeColor *zoe_swatches_get_colors (ZoeSwatches *swatches, const ZoeCapture *capture);

/* Draws as much of the name as fits in `room`, on the site's own colour. */
void zoe_swatches_draw_label (ZoeSwatches *swatches, const ZoeCanvas *canvas, const ZoeSiteInfo *site, int x,
                              int y, int room);
