/* Flows, as arrows between the zones at their two ends. */
#pragma once

#include "render/scene.h"

/* With more than this in view they would hide the zones, so only the chosen ones are drawn. */
#define ZOE_MOST_ARROWS 100

void zoe_arrows_paint (const ZoeScene *scene, const ZoeCanvas *canvas);
gboolean zoe_arrows_pick (const ZoeScene *scene, int x, int y, ZoePick *pick);
