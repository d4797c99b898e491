/* Paints a whole scene. It needs no display, and does no I/O. */
#pragma once

#include "render/scene.h"

#include <gio/gio.h>

typedef struct _ZoePainter ZoePainter;

/* The style must outlive it, and be that of every scene. It serves the snapshots of one capture. */
ZoePainter *zoe_painter_new (const ZoeStyle *style);
void zoe_painter_free (ZoePainter *painter);

/* Writes every pixel of `surface`, an ARGB32 or RGB24 image of the scene's size. */
void zoe_painter_paint (ZoePainter *painter, const ZoeScene *scene, cairo_surface_t *surface);

/* The same on any canvas. If it is cancelled, it leaves rows out. */
void zoe_painter_paint_canvas (ZoePainter *painter, const ZoeScene *scene, const ZoeCanvas *canvas,
                               GCancellable *cancellable);

/* The frame at a point of the frame bars, as last painted, or of the ruler. */
gboolean zoe_painter_pick_frame (const ZoePainter *painter, const ZoeScene *scene, int x, int y,
                                 gsize *frame);

/* Takes a short step of the work that a first paint would do. Returns whether more is left. */
gboolean zoe_painter_prepare (ZoePainter *painter, const ZoeCapture *capture);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoePainter, zoe_painter_free)
