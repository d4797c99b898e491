/* The two lines above the tracks: time from the start of the capture, and the frames. */
#pragma once

#include "render/scene.h"

void zoe_ruler_paint (const ZoeScene *scene, const ZoeCanvas *canvas);

/* A row of boxes like those of the main frames. */
void zoe_ruler_paint_set (const ZoeScene *scene, const ZoeCanvas *canvas, const ZoeFrameSet *set, int top);

/* Marks the frames' boundaries in a strip that has a colour for each column, unless they are too close. */
void zoe_ruler_mark_frames (const ZoeScene *scene, ZoeColor *strip);
