/* A bar for each frame, with the budget line. The bars scroll to keep the scene's frames in sight. When
 * those are too many, a bar stands for a power of two of them and shows the slowest. */
#pragma once

#include "render/scene.h"

typedef struct _ZoeFrameBars ZoeFrameBars;

/* It serves the snapshots of one capture. */
ZoeFrameBars *zoe_frame_bars_new (void);
void zoe_frame_bars_free (ZoeFrameBars *bars);

void zoe_frame_bars_paint (ZoeFrameBars *bars, const ZoeScene *scene, const ZoeCanvas *canvas);

/* The frame whose bar was last painted in column `x`. */
gboolean zoe_frame_bars_pick (const ZoeFrameBars *bars, const ZoeScene *scene, int x, gsize *frame);

/* Reads so many more frames, ahead of the paint that would read them all. Returns whether any are left. */
gboolean zoe_frame_bars_read (ZoeFrameBars *bars, const ZoeCapture *capture, gsize most);
