/* Direct writes to the pixels of an image surface. A timeline is mostly boxes a pixel or two wide, for
 * which cairo's general rasteriser costs some thirty times as much. Everything here is clipped.
 *
 * A canvas with a vector has no pixels, and passes shapes on to that. */
#pragma once

#include "render/palette.h"

#include <cairo.h>

/* The right and bottom edges are excluded. */
typedef struct {
  int left;
  int top;
  int right;
  int bottom;
} ZoeBox;

typedef struct {
  double x;
  double y;
} ZoePoint;

typedef struct _ZoeVector ZoeVector;

typedef struct {
  ZoeColor *pixels;
  gssize stride; /* in pixels */
  ZoeBox clip;
  ZoeVector *vector;
  const ZoeColor *backdrop; /* a colour for each column, or NULL. A vector has been given it already */
} ZoeCanvas;

typedef struct {
  int width;
  int height;
  guint8 coverage[];
} ZoeMask;

ZoeCanvas zoe_canvas_for_surface (cairo_surface_t *surface);

/* The same pixels and coordinates, with a narrower clip. */
ZoeCanvas zoe_canvas_clip (const ZoeCanvas *canvas, ZoeBox box);

void zoe_canvas_fill (const ZoeCanvas *canvas, ZoeBox box, ZoeColor color);

/* Copies `strip`, which is indexed by column, to each line of the box. */
void zoe_canvas_repeat (const ZoeCanvas *canvas, ZoeBox box, const ZoeColor *strip);

/* The same, with the backdrop. */
void zoe_canvas_clear (const ZoeCanvas *canvas, ZoeBox box);

/* Copies an image whose first pixel goes at the box's top left. This and the next are only for pixels. */
void zoe_canvas_copy (const ZoeCanvas *canvas, ZoeBox box, const ZoeColor *image, gssize stride);

void zoe_canvas_stamp (const ZoeCanvas *canvas, int x, int y, const ZoeMask *mask, ZoeColor ink);

/* Translucent diagonal stripes. */
void zoe_canvas_hatch (const ZoeCanvas *canvas, ZoeBox box, int thickness, ZoeColor ink);

/* A triangle with its tip in column `x`. It points down, or up if the height is negative. */
void zoe_canvas_pointer (const ZoeCanvas *canvas, int x, int base, int height, ZoeColor color);

void zoe_canvas_line (const ZoeCanvas *canvas, ZoePoint from, ZoePoint to, double thickness, ZoeColor color);
