#include "render/canvas.h"

#include "render/vector.h"

#include <string.h>

#define NARROW 8 /* pixels: up to this, a loop beats a call for each line */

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
  return (ZoeCanvas){ canvas->pixels, canvas->stride, box, canvas->vector, canvas->backdrop };
}

void
zoe_canvas_fill (const ZoeCanvas *canvas, ZoeBox box, ZoeColor color)
{
  if (!clip_box (canvas, &box))
    return;

  if (canvas->vector) {
    zoe_vector_box (canvas->vector, box, color);
    return;
  }

  const ZoeColor *first = line_at (canvas, box.top);
  for (int end = box.right - box.left <= NARROW ? box.bottom : box.top + 1; box.top < end; box.top++) {
    ZoeColor *line = line_at (canvas, box.top);
    for (int x = box.left; x < box.right; x++)
      line[x] = color;
  }
  zoe_canvas_repeat (canvas, box, first);
}

/* A box for each run of one colour, but for what is there already. */
static void
repeat_as_boxes (const ZoeCanvas *canvas, ZoeBox box, const ZoeColor *strip)
{
  for (int left = box.left, right; left < box.right; left = right) {
    gboolean differs = FALSE;
    for (right = left; right < box.right && strip[right] == strip[left]; right++)
      differs |= !canvas->backdrop || strip[right] != canvas->backdrop[right];
    if (differs)
      zoe_vector_box (canvas->vector, (ZoeBox){ left, box.top, right, box.bottom }, strip[left]);
  }
}

void
zoe_canvas_repeat (const ZoeCanvas *canvas, ZoeBox box, const ZoeColor *strip)
{
  if (!canvas->vector)
    zoe_canvas_copy (canvas, box, strip + box.left, 0);
  else if (clip_box (canvas, &box) && !zoe_vector_try_strip (canvas->vector, box, strip))
    repeat_as_boxes (canvas, box, strip);
}

void
zoe_canvas_clear (const ZoeCanvas *canvas, ZoeBox box)
{
  if (!canvas->vector)
    zoe_canvas_repeat (canvas, box, canvas->backdrop);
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
      if (amount > 0)
        line[column] = zoe_color_mix (line[column], ink, amount + (amount >> 7));
    }
  }
}
