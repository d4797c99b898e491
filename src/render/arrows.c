#include "render/arrows.h"

#include <math.h>

#define HEAD_ANGLE 0.45 /* radians */

/* The middle of the row of the innermost zone at that time, or of the nearest that is shown. */
static ZoePoint
find_end (const ZoeScene *scene, const ZoeBand *band, gint64 time)
{
  ZoeViewport view = zoe_scene_get_viewport (scene);
  ZoeBox box = zoe_scene_get_band_box (scene, band);
  ZoeFound found;
  guint64 row = 0;

  if (box.bottom > 0 && box.top < scene->height && zoe_track_find_innermost (band->track, time, &found))
    row = MIN (zoe_band_get_row (band, found.row), band->n_rows - 1);

  /* Not clamped as zones are, since the slope depends on it. */
  double x =
      view.left + (double) (time - view.span.start) * view.width / (double) (view.span.end - view.span.start);
  return (ZoePoint){ x, zoe_scene_get_row_top (scene, band, row) + scene->style->row_height / 2.0 };
}

static gboolean
trace (const ZoeScene *scene, const ZoeFlow *flow, ZoePoint *from, ZoePoint *to)
{
  const ZoeBand *source = zoe_layout_find_track (scene->layout, flow->source);
  const ZoeBand *target = zoe_layout_find_track (scene->layout, flow->target);
  if (!source || !target || flow->span.end < scene->span.start || flow->span.start > scene->span.end)
    return FALSE;

  *from = find_end (scene, source, flow->span.start);
  *to = find_end (scene, target, flow->span.end);
  return TRUE;
}

static gboolean
is_in_sight (const ZoeScene *scene, ZoePoint point)
{
  return point.x >= scene->style->gutter_width && point.x <= scene->width &&
         point.y >= scene->style->tracks_top && point.y <= scene->height;
}

static void
paint_arrow (const ZoeScene *scene, const ZoeCanvas *canvas, ZoePoint from, ZoePoint to, gboolean is_chosen)
{
  const ZoeStyle *style = scene->style;
  ZoeColor color = is_chosen ? style->palette.text : style->palette.flow;
  double thickness = style->hairline * (is_chosen ? 1.6 : 1), angle = atan2 (to.y - from.y, to.x - from.x);

  zoe_canvas_line (canvas, from, to, thickness, color);
  for (int side = -1; side <= 1; side += 2)
    zoe_canvas_line (canvas, to,
                     (ZoePoint){ to.x - 2 * style->padding * cos (angle + side * HEAD_ANGLE),
                                 to.y - 2 * style->padding * sin (angle + side * HEAD_ANGLE) },
                     thickness, color);
  zoe_canvas_line (canvas, (ZoePoint){ from.x - 2 * style->hairline, from.y },
                   (ZoePoint){ from.x + 2 * style->hairline, from.y }, 4 * style->hairline, color);
}

typedef struct {
  ZoeFlow flow;
  ZoePoint from;
  ZoePoint to;
  gboolean is_chosen;
} Arrow;

static gboolean
look_alike (const ZoeViewport *view, const ZoeFlow *a, const ZoeFlow *b)
{
  return a->source == b->source && a->target == b->target &&
         fabs (zoe_viewport_x (view, a->span.start) - zoe_viewport_x (view, b->span.start)) < 1 &&
         fabs (zoe_viewport_x (view, a->span.end) - zoe_viewport_x (view, b->span.end)) < 1;
}

/* One that only passes by says nothing, and a fan of them is a blot. */
static gboolean
is_worth_drawing (const ZoeScene *scene, const Arrow *arrow, const GArray *others)
{
  double near = 2 * scene->style->row_height;

  for (guint i = 0; i < others->len; i++) {
    const Arrow *other = &g_array_index (others, Arrow, i);
    if (other->from.y == arrow->from.y && other->to.y == arrow->to.y &&
        fabs (other->from.x - arrow->from.x) < near / 4 && fabs (other->to.x - arrow->to.x) < near)
      return FALSE;
  }
  return is_in_sight (scene, arrow->from) || is_in_sight (scene, arrow->to);
}

static void
add_arrows (const ZoeScene *scene, const GArray *flows, gboolean are_chosen, GArray *arrows)
{
  ZoeViewport view = zoe_scene_get_viewport (scene);
  const ZoeFlow *last = NULL;

  for (guint i = 0; flows && i < flows->len; i++) {
    const ZoeFlow *flow = &g_array_index (flows, ZoeFlow, i);
    if (flows->len > ZOE_MOST_ARROWS && last && look_alike (&view, last, flow))
      continue;

    Arrow arrow = { *flow, .is_chosen = are_chosen };
    if (trace (scene, flow, &arrow.from, &arrow.to) &&
        (are_chosen || is_worth_drawing (scene, &arrow, arrows)))
      g_array_append_val (arrows, arrow);
    last = flow;
  }
}

static GArray *
list_arrows (const ZoeScene *scene)
{
  GArray *arrows = g_array_new (FALSE, FALSE, sizeof (Arrow));

  if (!scene->hides_flows && scene->capture->totals.flows > 0) {
    g_autoptr (GArray) flows = g_array_new (FALSE, FALSE, sizeof (ZoeFlow));
    zoe_capture_peek_flows (scene->capture, scene->span, ZOE_MOST_ARROWS + 1, flows);
    if (flows->len <= ZOE_MOST_ARROWS)
      add_arrows (scene, flows, FALSE, arrows);
  }
  add_arrows (scene, scene->chosen_flows, TRUE, arrows);
  return arrows;
}

void
zoe_arrows_paint (const ZoeScene *scene, const ZoeCanvas *canvas)
{
  g_autoptr (GArray) arrows = list_arrows (scene);
  ZoeCanvas plot =
      zoe_canvas_clip (canvas, (ZoeBox){ scene->style->gutter_width, 0, scene->width, scene->height });

  for (guint i = 0; i < arrows->len; i++) {
    const Arrow *arrow = &g_array_index (arrows, Arrow, i);
    paint_arrow (scene, &plot, arrow->from, arrow->to, arrow->is_chosen);
  }
}

static double
measure_miss (const Arrow *arrow, double x, double y)
{
  double dx = arrow->to.x - arrow->from.x, dy = arrow->to.y - arrow->from.y;
  double along = ((x - arrow->from.x) * dx + (y - arrow->from.y) * dy) / MAX (dx * dx + dy * dy, 1);

  along = CLAMP (along, 0, 1);
  return hypot (arrow->from.x + along * dx - x, arrow->from.y + along * dy - y);
}

gboolean
zoe_arrows_pick (const ZoeScene *scene, int x, int y, ZoePick *pick)
{
  g_autoptr (GArray) arrows = list_arrows (scene);
  double least = scene->style->padding;

  for (guint i = 0; i < arrows->len; i++) {
    const Arrow *arrow = &g_array_index (arrows, Arrow, i);
    double miss = measure_miss (arrow, x + 0.5, y + 0.5);
    if (miss < least) {
      least = miss;
      *pick = zoe_pick_for_flow (&arrow->flow);
    }
  }
  return least < scene->style->padding;
}
