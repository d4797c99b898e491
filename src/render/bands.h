/* Paints one band with its name, whatever its kind. */
#pragma once

#include "render/rows.h"

/* Writes every pixel of its lines. `rows` has begun this repaint. */
void zoe_band_paint (const ZoeScene *scene, const ZoeCanvas *canvas, ZoeRows *rows, const ZoeBand *band,
                     GCancellable *cancellable);

/* Its name, with what else a reader must know of it. It is a user's text. */
char *zoe_band_dup_title (const ZoeCapture *capture, const ZoeBand *band);
