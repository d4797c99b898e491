#include "picture.h"

#define HEIGHT 400

Picture *
picture_new (const ZoeCapture *capture)
{
  PangoFontDescription *font = pango_font_description_from_string ("Sans 9");
  Picture *picture = g_new0 (Picture, 1);
  picture->style = zoe_style_new (font, 96, 1, 0);
  picture->painter = zoe_painter_new (picture->style);
  picture->scene = (ZoeScene){ .style = picture->style,
                               .capture = capture,
                               .width = picture->style->gutter_width + PICTURE_COLUMNS,
                               .height = HEIGHT };
  pango_font_description_free (font);
  picture_arrange (picture, NULL);
  return picture;
}

void
picture_arrange (Picture *picture, ZoeArrangement *arrangement)
{
  g_clear_pointer (&picture->layout, zoe_layout_free);
  picture->scene.layout = picture->layout =
      zoe_layout_new (picture->scene.capture, picture->style, arrangement);
}

void
picture_free (Picture *picture)
{
  cairo_surface_destroy (picture->surface);
  zoe_painter_free (picture->painter);
  zoe_layout_free (picture->layout);
  zoe_style_free (picture->style);
  g_free (picture);
}

void
picture_paint (Picture *picture, gint64 start, gint64 end)
{
  ZoeScene *scene = &picture->scene;
  scene->span = zoe_span_confine ((ZoeSpan){ start, end }, scene->capture->span);
  cairo_surface_destroy (picture->surface);
  picture->surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, scene->width, scene->height);
  zoe_painter_paint (picture->painter, scene, picture->surface);

  int left = -picture->style->gutter_width;
  g_assert_cmpuint (picture_count (picture, (ZoeBox){ left, 0, left + scene->width, scene->height }, 0), ==,
                    0);
}

ZoeColor
picture_pixel (const Picture *picture, int column, int y)
{
  ZoeCanvas canvas = zoe_canvas_for_surface (picture->surface);
  return canvas.pixels[y * canvas.stride + picture->style->gutter_width + column];
}

guint
picture_count (const Picture *picture, ZoeBox columns_and_lines, ZoeColor color)
{
  guint count = 0;
  for (int y = columns_and_lines.top; y < columns_and_lines.bottom; y++)
    for (int column = columns_and_lines.left; column < columns_and_lines.right; column++)
      count += picture_pixel (picture, column, y) == color;
  return count;
}

int
picture_row_top (const Picture *picture, guint row)
{
  g_assert_cmpuint (picture->layout->n_bands, >, 0);
  g_assert_cmpuint (row, <, picture->layout->bands->n_rows);
  return zoe_scene_get_row_top (&picture->scene, picture->layout->bands, row);
}
