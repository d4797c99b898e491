/* Paints one row of a track. The row is first reduced to a strip one pixel high, which is then repeated, so
 * the cost depends on the width and not on the number of zones. */
#pragma once

#include "render/scene.h"

#include <gio/gio.h>

typedef struct _ZoeRows ZoeRows;

/* The style must outlive it. It serves the snapshots of one capture. */
ZoeRows *zoe_rows_new (const ZoeStyle *style);
void zoe_rows_free (ZoeRows *rows);

/* Starts a repaint. The scene must last as long as that. */
void zoe_rows_begin (ZoeRows *rows, const ZoeScene *scene);

/* Writes every pixel of the row's lines, from one side of the scene to the other. The canvas has a backdrop.
 */
void zoe_rows_paint (ZoeRows *rows, const ZoeCanvas *canvas, const ZoeTrack *track, ZoeRowKey key, int top);
