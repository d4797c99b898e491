/* A scene painted into an image, to be read back a pixel at a time. */
#pragma once

#include "render/painter.h"

typedef struct {
  ZoeScene scene;
  ZoeStyle *style;
  ZoeLayout *layout;
  ZoePainter *painter;
  cairo_surface_t *surface;
} Picture;

/* The tracks are PICTURE_COLUMNS wide, beside the gutter. The capture must outlive the picture. */
#define PICTURE_COLUMNS 1000
Picture *picture_new (const ZoeCapture *capture);
void picture_free (Picture *picture);

void picture_arrange (Picture *picture, ZoeArrangement *arrangement);

/* Fails if any pixel is left unwritten. */
void picture_paint (Picture *picture, gint64 start, gint64 end);

/* Columns count from the edge of the gutter. */
ZoeColor picture_pixel (const Picture *picture, int column, int y);
guint picture_count (const Picture *picture, ZoeBox columns_and_lines, ZoeColor color);

/* The top line of a row of the first track, which no label reaches. */
int picture_row_top (const Picture *picture, guint row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Picture, picture_free)
