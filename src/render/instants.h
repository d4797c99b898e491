/* A row of markers, messages or node events. Each kind and level has a shape as well as a colour. */
#pragma once

#include "render/scene.h"
#include "store/sample.h"

/* Draws over the backdrop. `sample` is the row's. */
void zoe_instants_paint (const ZoeScene *scene, const ZoeCanvas *canvas, const ZoeTrack *track, ZoeRowKey key,
                         const ZoeRowSample *sample, int top);
