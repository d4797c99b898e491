/* A counter as a stepped plot, scaled to what is in view. A pixel shows the least and the most of its
 * samples, so a spike never vanishes. */
#pragma once

#include "render/scene.h"

/* Draws over the backdrop, and puts the value at the right of the view under the band's name. */
void zoe_plot_paint (const ZoeScene *scene, const ZoeCanvas *canvas, const ZoeBand *band);

/* With the counter's unit. `exact` keeps every digit. */
char *zoe_format_counter (const ZoeCapture *capture, const ZoeTrack *track, const char *name, double value,
                          gboolean exact);
