/* Shapes and text on their way into an SVG or a PDF file. The first error stops the output. */
#pragma once

#include "io/output.h"
#include "render/canvas.h"
#include "render/picture.h"

#include <pango/pango.h>

/* A unit is a pixel at `dpi`, and `scale` of them make one of the file's pixels. */
ZoeVector *zoe_vector_new (ZoeOutput *output, ZoePictureFormat format, const PangoFontDescription *font,
                           double dpi, double scale);
void zoe_vector_free (ZoeVector *vector);

/* An SVG file has only one. */
void zoe_vector_start_page (ZoeVector *vector, int width, int height);
gboolean zoe_vector_finish (ZoeVector *vector, GError **error);

void zoe_vector_box (ZoeVector *vector, ZoeBox box, ZoeColor color);
void zoe_vector_triangle (ZoeVector *vector, const ZoePoint corners[3], ZoeColor color);
void zoe_vector_line (ZoeVector *vector, ZoePoint from, ZoePoint to, double thickness, ZoeColor color,
                      double opacity);

/* The text has no control characters. */
void zoe_vector_text (ZoeVector *vector, int x, int baseline, int width, const char *text, ZoeColor ink);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeVector, zoe_vector_free)
