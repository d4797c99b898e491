#include "render/canvas.h"

#include <string.h>

#define HATCH_OPACITY 56 /* of 256 */
#define HATCH_PERIOD 4   /* in stripes' thicknesses */

static gboolean
clip_box (const ZoeCanvas *canvas, ZoeBox *box)
{
  *box = (ZoeBox){ MAX (box->left, canvas->clip.left), MAX (box->top, canvas->clip.top),
                   MIN (box->right, canvas->clip.right), MIN (box->bottom, canvas->clip.bottom) };
  return box->left < box->right && box->top < box->bottom;
}

static ZoeColor *
line_at (const ZoeCanvas *canvas, int y)
{
  return canvas->pixels + y * canvas->stride;
}

ZoeCanvas
zoe_canvas_for_surface (cairo_surface_t *surface)
{
  return (ZoeCanvas){
    .pixels = (ZoeColor *) (void *) cairo_image_surface_get_data (surface),
    .stride = cairo_image_surface_get_stride (surface) / (gssize) sizeof (ZoeColor),
    .clip = { 0, 0, cairo_image_surface_get_width (surface), cairo_image_surface_get_height (surface) },
  };
}

ZoeCanvas
zoe_canvas_clip (const ZoeCanvas *canvas, ZoeBox box)
{
  clip_box (canvas, &box);
  return (ZoeCanvas){ canvas->pixels, canvas->stride, box };
}

void
zoe_canvas_fill (const ZoeCanvas *canvas, ZoeBox box, ZoeColor color)
{
  if (!clip_box (canvas, &box))
    return;

  ZoeColor *first = line_at (canvas, box.top);
  for (int x = box.left; x < box.right; x++)
    first[x] = color;
  box.top++;
  zoe_canvas_repeat (canvas, box, first);
}

void
zoe_canvas_repeat (const ZoeCanvas *canvas, ZoeBox box, const ZoeColor *strip)
{
  zoe_canvas_copy (canvas, box, strip + box.left, 0);
}

void
zoe_canvas_copy (const ZoeCanvas *canvas, ZoeBox box, const ZoeColor *image, gssize stride)
{
  ZoeBox shown = box;
  if (!clip_box (canvas, &shown))
    return;

  for (int y = shown.top; y < shown.bottom; y++)
    memcpy (line_at (canvas, y) + shown.left, image + (y - box.top) * stride + (shown.left - box.left),
            (shown.right - shown.left) * sizeof (ZoeColor));
}

void
zoe_canvas_stamp (const ZoeCanvas *canvas, int x, int y, const ZoeMask *mask, ZoeColor ink)
{
  ZoeBox shown = { x, y, x + mask->width, y + mask->height };
  if (!clip_box (canvas, &shown))
    return;

  for (int row = shown.top; row < shown.bottom; row++) {
    ZoeColor *line = line_at (canvas, row);
    const guint8 *coverage = mask->coverage + (gssize) (row - y) * mask->width;
    for (int column = shown.left; column < shown.right; column++) {
      guint amount = coverage[column - x];
      line[column] = zoe_color_mix (line[column], ink, amount + (amount >> 7));
    }
  }
}

void
zoe_canvas_hatch (const ZoeCanvas *canvas, ZoeBox box, int thickness, ZoeColor ink)
{
  if (!clip_box (canvas, &box))
    return;

  int period = HATCH_PERIOD * thickness;
  for (int y = box.top; y < box.bottom; y++) {
    ZoeColor *line = line_at (canvas, y);
    for (int stripe = box.left - (box.left + y) % period; stripe < box.right; stripe += period)
      for (int x = MAX (stripe, box.left); x < MIN (stripe + thickness, box.right); x++)
        line[x] = zoe_color_mix (line[x], ink, HATCH_OPACITY);
  }
}

void
zoe_canvas_pointer (const ZoeCanvas *canvas, int x, int top, int height, ZoeColor color)
{
  for (int y = 0; y < height; y++) {
    int reach = (height - y) * 2 / 3;
    zoe_canvas_fill (canvas, (ZoeBox){ x - reach, top + y, x + reach + 1, top + y + 1 }, color);
  }
}
