#include "render/frame-bars.h"

#include "render/format.h"
#include "render/frames.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define WAIT_OPACITY 64 /* of 256 */
#define BLOCK 64        /* frames whose peak is remembered, so that a bar need not read them all again */

typedef struct {
  gsize slowest; /* an index */
  guint64 cpu;
  guint64 busy;
  guint64 gpu;
} Peak;

struct _ZoeFrameBars {
  GArray *blocks; /* a Peak for each whole block of settled frames */

  /* As last painted. Bar i starts at frame (first + i) << shift. */
  GArray *shown; /* of Peak */
  gsize first;
  guint shift;
  double pitch; /* not whole, so that the bars fill the width */
};

ZoeFrameBars *
zoe_frame_bars_new (void)
{
  ZoeFrameBars *bars = g_new0 (ZoeFrameBars, 1);
  bars->blocks = g_array_new (FALSE, FALSE, sizeof (Peak));
  bars->shown = g_array_new (FALSE, FALSE, sizeof (Peak));
  bars->pitch = 1;
  return bars;
}

void
zoe_frame_bars_free (ZoeFrameBars *bars)
{
  g_array_unref (bars->blocks);
  g_array_unref (bars->shown);
  g_free (bars);
}

static int
offset_of (const ZoeFrameBars *bars, gsize bar)
{
  return (int) ceil ((double) bar * bars->pitch);
}

static Peak
find_peak (const ZoeFrameBars *bars, const ZoeCapture *capture, gsize frame, gsize end)
{
  Peak peak = { .slowest = frame };
  while (frame < end) {
    Peak part;
    if (frame % BLOCK == 0 && frame + BLOCK <= end && frame / BLOCK < bars->blocks->len) {
      part = g_array_index (bars->blocks, Peak, frame / BLOCK);
      frame += BLOCK;
    } else {
      gint64 gpu = zoe_capture_get_gpu_time (capture, frame),
             busy = zoe_capture_get_busy_time (capture, frame);
      part = (Peak){ frame, zoe_frame_measure (capture, frame), MAX (busy, 0), MAX (gpu, 0) };
      frame++;
    }
    peak = (Peak){ part.cpu > peak.cpu ? part.slowest : peak.slowest, MAX (part.cpu, peak.cpu),
                   MAX (part.busy, peak.busy), MAX (part.gpu, peak.gpu) };
  }
  return peak;
}

gboolean
zoe_frame_bars_read (ZoeFrameBars *bars, const ZoeCapture *capture, gsize most)
{
  gsize first = (gsize) bars->blocks->len * BLOCK;

  for (gsize frame = first; frame + BLOCK <= capture->n_settled_frames; frame += BLOCK) {
    if (frame - first >= most)
      return TRUE;

    Peak peak = find_peak (bars, capture, frame, frame + BLOCK);
    g_array_append_val (bars->blocks, peak);
  }
  return FALSE;
}

static void
arrange (ZoeFrameBars *bars, const ZoeScene *scene, ZoeFrameRange visible)
{
  const ZoeCapture *capture = scene->capture;
  const ZoeStyle *style = scene->style;

  zoe_frame_bars_read (bars, capture, G_MAXSIZE);
  g_array_set_size (bars->shown, 0);
  if (capture->n_frames == 0)
    return;

  int width = zoe_scene_get_viewport (scene).width, narrowest = style->padding + style->hairline;
  gsize room = MAX (width / narrowest, 2);
  gsize from = MIN (visible.first, capture->n_frames - 1), to = MAX (visible.end, from + 1) - 1;
  guint shift = 0;
  while ((to >> shift) - (from >> shift) >= room)
    shift++;

  gsize total = ((capture->n_frames - 1) >> shift) + 1, count = MIN (total, room);
  from >>= shift;
  to >>= shift;
  if (shift != bars->shift || from < bars->first || to >= bars->first + count)
    bars->first = from - MIN (from, (count - (to - from + 1)) / 2);
  bars->first = MIN (bars->first, total - count);
  bars->shift = shift;
  bars->pitch = CLAMP (width / (double) count, narrowest, 4 * narrowest);

  for (gsize bar = bars->first; bar < bars->first + count; bar++) {
    Peak peak = find_peak (bars, capture, bar << shift, MIN ((bar + 1) << shift, capture->n_frames));
    g_array_append_val (bars->shown, peak);
  }
}

/* The time at the top of the chart. It doubles until nine bars in ten fit, so that it seldom changes and
 * one huge frame does not flatten the rest. */
static double
choose_ceiling (const ZoeFrameBars *bars, gint64 budget)
{
  double ceiling = (double) budget;
  guint taller;
  do {
    ceiling *= 2;
    taller = 0;
    for (guint i = 0; i < bars->shown->len; i++)
      taller += (double) g_array_index (bars->shown, Peak, i).cpu > ceiling;
  } while (taller > bars->shown->len / 10);
  return ceiling;
}

static int
find_top (ZoeBox chart, double ceiling, guint64 time)
{
  int height = (int) (MIN ((double) time / ceiling, 1) * (chart.bottom - chart.top));
  return chart.bottom - MAX (height, time > 0);
}

static void
paint_bar (const ZoeScene *scene, const ZoeCanvas *canvas, ZoeBox slot, double ceiling, const Peak *peak)
{
  const ZoeStyle *style = scene->style;
  const ZoePalette *palette = &style->palette;
  gboolean is_slow = zoe_frame_time_is_slow (MAX (peak->cpu, peak->gpu), scene->budget);
  ZoeColor color = is_slow ? palette->slow : palette->cpu;
  int cpu_top = find_top (slot, ceiling, peak->cpu), gpu_top = find_top (slot, ceiling, peak->gpu);
  int busy_top = find_top (slot, ceiling, peak->busy), middle = (slot.left + slot.right) / 2;

  zoe_canvas_fill (canvas, (ZoeBox){ slot.left, cpu_top, slot.right, busy_top },
                   zoe_color_mix (palette->background, color, WAIT_OPACITY));
  zoe_canvas_fill (canvas, (ZoeBox){ slot.left, busy_top, slot.right, slot.bottom }, color);
  zoe_canvas_fill (canvas, (ZoeBox){ middle, gpu_top, slot.right, slot.bottom }, palette->gpu);
  if (is_slow)
    zoe_canvas_pointer (canvas, middle, MIN (cpu_top, gpu_top) - style->padding - 2 * style->hairline,
                        style->padding, palette->text);
}

static void
paint_legend (const ZoeScene *scene, const ZoeCanvas *canvas)
{
  const ZoeStyle *style = scene->style;
  const ZoeCapture *capture = scene->capture;
  gboolean has_gpu = capture->n_queues > 0;
  g_autofree char *budget =
      g_strdup_printf (_ ("%s budget"), zoe_format_duration (zoe_budget_or_default (scene->budget)).text);
  const char *const names[] = { budget, _ ("CPU busy"), _ ("GPU") };
  const ZoeColor colors[] = { style->palette.dim_text, style->palette.cpu, style->palette.gpu };
  int left = 2 * style->padding, text_left = style->name_left;

  for (int i = 0; i < (has_gpu ? 3 : 2); i++) {
    int top = style->padding + i * style->row_height, height = i == 0 ? style->hairline : 2 * style->padding;
    int key_top = top + (style->row_height - height) / 2;
    zoe_canvas_fill (canvas, (ZoeBox){ left, key_top, left + 2 * style->padding, key_top + height },
                     colors[i]);
    zoe_typeface_draw (style->typeface, canvas, text_left, top + style->text_offset,
                       style->gutter_width - text_left - style->padding, names[i], style->palette.dim_text);
  }
}

void
zoe_frame_bars_paint (ZoeFrameBars *bars, const ZoeScene *scene, const ZoeCanvas *canvas)
{
  const ZoeStyle *style = scene->style;
  const ZoePalette *palette = &style->palette;
  ZoeBox chart = { style->gutter_width, 2 * style->padding, scene->width,
                   style->ruler_top - style->hairline };
  ZoeCanvas plot = zoe_canvas_clip (canvas, (ZoeBox){ chart.left, 0, chart.right, chart.bottom });
  ZoeFrameRange visible = zoe_frames_in_span (scene->capture, scene->span);
  arrange (bars, scene, visible);

  zoe_canvas_fill (canvas, (ZoeBox){ 0, 0, scene->width, style->ruler_top }, palette->line);
  zoe_canvas_fill (canvas, (ZoeBox){ 0, 0, chart.left - style->hairline, chart.bottom }, palette->panel);
  zoe_canvas_fill (&plot, plot.clip, palette->background);
  if (bars->shown->len == 0) {
    zoe_typeface_draw (style->typeface, &plot, chart.left + 2 * style->padding,
                       (chart.bottom - style->text_height) / 2, chart.right - chart.left - 3 * style->padding,
                       _ ("No frames. Call zoe_frame () once a frame, or choose a zone to stand for one."),
                       palette->dim_text);
    return;
  }

  ZoeBox in_view = plot.clip;
  in_view.right = in_view.left;
  if (visible.first < visible.end && visible.end - visible.first < scene->capture->n_frames) {
    in_view.left += offset_of (bars, (visible.first >> bars->shift) - bars->first);
    in_view.right += offset_of (bars, ((visible.end - 1) >> bars->shift) + 1 - bars->first);
    zoe_canvas_fill (&plot, in_view, zoe_color_mix (palette->background, palette->accent, 48));
    zoe_canvas_fill (&plot, (ZoeBox){ in_view.left, 0, in_view.right, 2 * style->hairline }, palette->accent);
  }

  double ceiling = choose_ceiling (bars, zoe_budget_or_default (scene->budget));
  for (guint i = 0; i < bars->shown->len; i++) {
    int left = chart.left + offset_of (bars, i), right = chart.left + offset_of (bars, i + 1);
    paint_bar (scene, &plot, (ZoeBox){ left, chart.top, right - style->hairline, chart.bottom }, ceiling,
               &g_array_index (bars->shown, Peak, i));
  }

  int budget = find_top (chart, ceiling, zoe_budget_or_default (scene->budget));
  zoe_canvas_fill (&plot, (ZoeBox){ chart.left, budget - style->hairline, chart.right, budget },
                   palette->dim_text);
  paint_legend (scene, canvas);
}

gboolean
zoe_frame_bars_pick (const ZoeFrameBars *bars, const ZoeScene *scene, int x, gsize *frame)
{
  int offset = x - scene->style->gutter_width;
  if (offset < 0 || (guint) (offset / bars->pitch) >= bars->shown->len)
    return FALSE;
  *frame = g_array_index (bars->shown, Peak, (guint) (offset / bars->pitch)).slowest;
  return TRUE;
}
