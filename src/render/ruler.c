#include "render/ruler.h"

#include "render/format.h"
#include "render/frames.h"
#include "store/spans.h"

#include <glib/gi18n-lib.h>

#define SECOND 1000000000

/* The least of 1, 2, 5, 10, 20 and so on that is at least `least`. */
static guint64
round_step (double least)
{
  static const guint multiples[] = { 1, 2, 5 };
  for (guint64 power = 1;; power *= 10)
    for (guint i = 0; i < G_N_ELEMENTS (multiples); i++)
      if ((double) (power * multiples[i]) >= least || power > G_MAXINT64 / 10)
        return power * multiples[i];
}

/* Far into a capture a whole time has too many digits for every tick, so the gutter shows the part that the
 * ticks share, and they show the rest. */
static void
paint_times (const ZoeScene *scene, const ZoeCanvas *canvas, const ZoeCanvas *plot, int top)
{
  static const char *const unit_names[] = { "ns", "µs", "ms", "s" };
  const ZoeStyle *style = scene->style;
  ZoeViewport view = zoe_scene_get_viewport (scene);
  guint64 length = zoe_time_between (view.span.start, view.span.end);
  guint64 step = round_step ((double) length / view.width * 5 * style->row_height);

  guint64 unit = 1;
  guint unit_index = 0;
  for (; unit < SECOND && unit * 1000 <= step; unit *= 1000)
    unit_index++;

  guint64 from = zoe_time_between (scene->capture->span.start, view.span.start);
  guint64 base = unit < SECOND ? from - from % (unit * 1000) : 0;
  int text_top = top + style->text_offset;
  if (base > 0)
    zoe_typeface_draw_figure (style->typeface, canvas, 2 * style->padding, text_top,
                              zoe_format_seconds (base).text, style->palette.dim_text);

  for (gint64 offset = -(gint64) (from % step); offset < (gint64) length; offset += (gint64) step) {
    int x = (int) zoe_viewport_x (&view, view.span.start + offset);
    ZoeFigure label;
    g_snprintf (label.text, sizeof label.text, "%s%" G_GUINT64_FORMAT " %s", base ? "+" : "",
                (from + offset - base) / unit, unit_names[unit_index]);
    zoe_canvas_fill (plot, (ZoeBox){ x, top + style->padding, x + style->hairline, top + style->row_height },
                     style->palette.dim_text);
    if (offset >= 0)
      zoe_typeface_draw_figure (style->typeface, plot, x + style->padding, text_top, label.text,
                                style->palette.dim_text);
  }
}

/* None when they are too many to tell apart, which also bounds the work. */
static ZoeFrameRange
find_distinct_frames (const ZoeScene *scene)
{
  ZoeFrameRange range = zoe_frames_in_span (scene->capture, scene->span);
  gsize most = zoe_scene_get_viewport (scene).width / (2 * scene->style->padding);
  return range.end - range.first <= most ? range : (ZoeFrameRange){ 0 };
}

static void
paint_frame (const ZoeScene *scene, const ZoeCanvas *plot, const ZoeFrame *frame, gboolean is_slow, int top)
{
  const ZoeStyle *style = scene->style;
  const ZoePalette *palette = &style->palette;
  ZoeViewport view = zoe_scene_get_viewport (scene);
  guint64 length = zoe_time_between (frame->start, frame->end);

  ZoeBox box = { zoe_viewport_column (&view, frame->start) + style->hairline, top,
                 zoe_viewport_column (&view, frame->end), top + style->row_height - style->hairline };
  zoe_canvas_fill (
      plot, box,
      zoe_color_mix (palette->panel, is_slow ? palette->slow : palette->dim_text, is_slow ? 64 : 32));

  if (frame->start > view.span.start)
    zoe_canvas_fill (plot, (ZoeBox){ box.left - style->hairline, top, box.left, box.bottom },
                     palette->background);
  if (frame == scene->chosen_frame)
    zoe_canvas_fill (plot, (ZoeBox){ box.left, box.bottom - 2 * style->hairline, box.right, box.bottom },
                     palette->accent);

  int x = box.left + style->padding;
  if (is_slow && box.right - x > 3 * style->padding) {
    zoe_canvas_pointer (plot, x + style->padding,
                        top + (style->row_height - style->padding) / 2 - style->hairline,
                        style->padding + 2 * style->hairline, palette->slow);
    x += 3 * style->padding;
  }

  char number[32];
  g_snprintf (number, sizeof number, "#%" G_GUINT64_FORMAT "  ", frame->number);
  ZoeFigure duration = zoe_format_duration (length);
  int room = box.right - x - style->padding - zoe_typeface_measure_figure (style->typeface, duration.text);
  int number_width = zoe_typeface_measure_figure (style->typeface, number);
  if (room >= number_width) {
    zoe_typeface_draw_figure (style->typeface, plot, x, top + style->text_offset, number, palette->dim_text);
    x += number_width;
  }
  if (room >= 0)
    zoe_typeface_draw_figure (style->typeface, plot, x, top + style->text_offset, duration.text,
                              palette->text);
}

void
zoe_ruler_paint (const ZoeScene *scene, const ZoeCanvas *canvas)
{
  const ZoeStyle *style = scene->style;
  int frames_top = style->ruler_top + style->row_height, bottom = style->tracks_top - style->hairline;
  ZoeCanvas plot = zoe_canvas_clip (canvas, (ZoeBox){ style->gutter_width, 0, scene->width, bottom });

  zoe_canvas_fill (canvas, (ZoeBox){ 0, style->ruler_top, scene->width, bottom }, style->palette.panel);
  zoe_canvas_fill (canvas, (ZoeBox){ 0, bottom, scene->width, style->tracks_top }, style->palette.line);
  paint_times (scene, canvas, &plot, style->ruler_top);

  ZoeFrameRange range = find_distinct_frames (scene);
  for (gsize frame = range.first; frame < range.end; frame++)
    paint_frame (scene, &plot, &scene->capture->frames[frame],
                 zoe_frame_is_slow (scene->capture, frame, scene->budget), frames_top);

  guint count = scene->layout->n_hidden;
  g_autofree char *hidden =
      count ? g_strdup_printf (ngettext ("Show %u hidden track", "Show %u hidden tracks", count), count)
            : NULL;
  if (hidden || range.first < range.end)
    zoe_typeface_draw (style->typeface, canvas, style->name_left, frames_top + style->text_offset,
                       style->gutter_width - style->name_left, hidden ? hidden : _ ("Frames"),
                       hidden ? style->palette.accent : style->palette.dim_text);
}

/* Frames thinner than a few pixels are drawn as one stretch, and passed over by searching. */
void
zoe_ruler_paint_set (const ZoeScene *scene, const ZoeCanvas *canvas, const ZoeFrameSet *set, int top)
{
  const ZoeStyle *style = scene->style;
  ZoeViewport view = zoe_scene_get_viewport (scene);
  gint64 time = view.span.start;

  for (gsize i = 0;
       (i = MAX (i, zoe_spans_find (set->frames, set->n_frames, sizeof (ZoeFrame), time))) < set->n_frames &&
       set->frames[i].start < view.span.end;
       i++) {
    int left = zoe_viewport_column (&view, set->frames[i].start),
        right = zoe_viewport_column (&view, set->frames[i].end);

    if (right - left >= style->padding) {
      paint_frame (scene, canvas, &set->frames[i], FALSE, top);
    } else {
      right = MAX (right, left + 1);
      zoe_canvas_fill (canvas, (ZoeBox){ left, top, right, top + style->row_height - style->hairline },
                       zoe_color_mix (style->palette.panel, style->palette.dim_text, 64));
      time = zoe_viewport_time (&view, right);
    }
  }
}

void
zoe_ruler_mark_frames (const ZoeScene *scene, ZoeColor *strip)
{
  ZoeViewport view = zoe_scene_get_viewport (scene);
  ZoeFrameRange range = find_distinct_frames (scene);

  for (gsize frame = range.first; frame < range.end; frame++) {
    const gint64 ends[] = { scene->capture->frames[frame].start, scene->capture->frames[frame].end };
    for (guint i = 0; i < G_N_ELEMENTS (ends); i++) {
      int column = zoe_viewport_column (&view, ends[i]);
      for (int x = column; x > view.left && x < MIN (column + scene->style->hairline, scene->width); x++)
        strip[x] = scene->style->palette.line;
    }
  }
}
