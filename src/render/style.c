#include "render/style.h"

#include <math.h>

ZoeStyle *
zoe_style_new (const PangoFontDescription *font, double dpi, double scale, ZoeTheme theme)
{
  ZoeStyle *style = g_new0 (ZoeStyle, 1);
  zoe_palette_init (&style->palette, theme);
  style->typeface = zoe_typeface_new (font, dpi * scale);

  style->hairline = MAX ((int) scale, 1);
  style->padding = (int) lround (4 * scale);
  style->text_height = zoe_typeface_get_height (style->typeface);
  style->text_offset = style->hairline;
  style->row_height = style->text_height + 2 * style->text_offset + style->hairline;
  style->gutter_width = 23 * zoe_typeface_measure_figure (style->typeface, "0");
  style->name_left = 5 * style->padding;
  style->ruler_top = 3 * style->row_height + 2 * style->padding;
  style->tracks_top = style->ruler_top + 2 * style->row_height;
  return style;
}

void
zoe_style_free (ZoeStyle *style)
{
  zoe_typeface_free (style->typeface);
  g_free (style);
}
