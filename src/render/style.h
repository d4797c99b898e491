/* The colours, font and sizes of a timeline. Sizes are in device pixels, and follow the font. */
#pragma once

#include "render/typeface.h"

typedef struct {
  ZoePalette palette;
  ZoeTypeface *typeface;

  int hairline;
  int padding;
  int text_height;
  int row_height;   /* the hairline under the row included */
  int text_offset;  /* from the top of a row to the top of its text */
  int gutter_width; /* the column of track names */
  int name_left;    /* a band's expander is before it */
  int ruler_top;    /* the frame bars are above it */
  int tracks_top;
} ZoeStyle;

/* `dpi` is the desktop's, and `scale` is the number of device pixels in one of its pixels. */
ZoeStyle *zoe_style_new (const PangoFontDescription *font, double dpi, double scale, ZoeTheme theme);
void zoe_style_free (ZoeStyle *style);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeStyle, zoe_style_free)
