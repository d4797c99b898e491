/* The part of canvas.h that draws slanted things. */
#include "render/canvas.h"
#include "render/vector.h"

#include <math.h>

#define HATCH_OPACITY 56 /* of 256 */
#define HATCH_PERIOD 4   /* in stripes' thicknesses */

/* Narrows the share of a line that is kept to where one of its coordinates is between two edges. */
static void
cut_to (double from, double to, double low, double high, double kept[2])
{
  if (from == to) {
    kept[1] = from < low || from > high ? -1 : kept[1];
    return;
  }
  double at_low = (low - from) / (to - from), at_high = (high - from) / (to - from);
  kept[0] = MAX (kept[0], MIN (at_low, at_high));
  kept[1] = MIN (kept[1], MAX (at_low, at_high));
}

static gboolean
clip_line (ZoeBox clip, ZoePoint *from, ZoePoint *to)
{
  double kept[] = { 0, 1 }, dx = to->x - from->x, dy = to->y - from->y;

  cut_to (from->x, to->x, clip.left, clip.right, kept);
  cut_to (from->y, to->y, clip.top, clip.bottom, kept);
  *to = (ZoePoint){ from->x + kept[1] * dx, from->y + kept[1] * dy };
  *from = (ZoePoint){ from->x + kept[0] * dx, from->y + kept[0] * dy };
  return kept[0] < kept[1] && (dx != 0 || dy != 0);
}

/* Steps along the longer axis, and shades each pixel across the line by how much of it is covered. */
void
zoe_canvas_line (const ZoeCanvas *canvas, ZoePoint from, ZoePoint to, double thickness, ZoeColor color)
{
  ZoeBox clip = canvas->clip;
  if (clip.left >= clip.right || clip.top >= clip.bottom || !clip_line (clip, &from, &to))
    return;
  if (canvas->vector) {
    zoe_vector_line (canvas->vector, from, to, thickness, color, 1);
    return;
  }

  gssize along = 1, across = canvas->stride;
  if (fabs (to.y - from.y) > fabs (to.x - from.x)) {
    from = (ZoePoint){ from.y, from.x };
    to = (ZoePoint){ to.y, to.x };
    clip = (ZoeBox){ clip.top, clip.left, clip.bottom, clip.right };
    along = across;
    across = 1;
  }

  double slope = (to.y - from.y) / (to.x - from.x), reach = thickness / 2 * hypot (1, slope);
  int first = (int) lround (MIN (from.x, to.x)), end = (int) lround (MAX (from.x, to.x));
  for (int x = MAX (first, clip.left); x < MIN (end, clip.right); x++) {
    double middle = from.y + (x + 0.5 - from.x) * slope;
    for (int y = MAX ((int) (middle - reach), clip.top); y < middle + reach && y < clip.bottom; y++) {
      ZoeColor *pixel = canvas->pixels + x * along + y * across;
      double covered = MIN (y + 1, middle + reach) - MAX (y, middle - reach);
      *pixel = zoe_color_mix (*pixel, color, (guint) (MAX (covered, 0) * 256));
    }
  }
}

void
zoe_canvas_hatch (const ZoeCanvas *canvas, ZoeBox box, int thickness, ZoeColor ink)
{
  int period = HATCH_PERIOD * thickness;
  box = zoe_canvas_clip (canvas, box).clip;
  if (box.left >= box.right || box.top >= box.bottom)
    return;

  for (int x = box.left; canvas->vector && x < box.right + box.bottom - box.top; x += period) {
    ZoePoint from = { x, box.top }, to = { x - (box.bottom - box.top), box.bottom };
    if (clip_line (box, &from, &to))
      zoe_vector_line (canvas->vector, from, to, thickness / G_SQRT2, ink, HATCH_OPACITY / 256.0);
  }
  for (int y = box.top; !canvas->vector && y < box.bottom; y++) {
    ZoeColor *line = canvas->pixels + y * canvas->stride;
    for (int stripe = box.left - (box.left + y) % period; stripe < box.right; stripe += period)
      for (int x = MAX (stripe, box.left); x < MIN (stripe + thickness, box.right); x++)
        line[x] = zoe_color_mix (line[x], ink, HATCH_OPACITY);
  }
}

void
zoe_canvas_pointer (const ZoeCanvas *canvas, int x, int base, int height, ZoeColor color)
{
  int size = ABS (height);
  if (canvas->vector) {
    double reach = size * 2.0 / 3;
    if (MIN (base, base + height) >= canvas->clip.top && MAX (base, base + height) <= canvas->clip.bottom)
      zoe_vector_triangle (
          canvas->vector,
          (ZoePoint[]){ { x + 1 - reach, base }, { x + 1 + reach, base }, { x + 1, base + height } }, color);
    return;
  }

  for (int i = 0; i < size; i++) {
    int reach = (size - i) * 2 / 3, y = height > 0 ? base + i : base - i - 1;
    zoe_canvas_fill (canvas, (ZoeBox){ x - reach, y, x + reach + 1, y + 1 }, color);
  }
}
