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
/* From now on, a PDF file takes a strip of many colours as one image, which is several times quicker. */
void zoe_vector_allow_images (ZoeVector *vector);

/* `strip` is indexed by column. Returns FALSE if it is better drawn as boxes. */
gboolean zoe_vector_try_strip (ZoeVector *vector, ZoeBox box, const ZoeColor *strip);

void zoe_vector_triangle (ZoeVector *vector, const ZoePoint corners[3], ZoeColor color);
void zoe_vector_line (ZoeVector *vector, ZoePoint from, ZoePoint to, double thickness, ZoeColor color,
                      double opacity);

/* The text has no control characters. */
void zoe_vector_text (ZoeVector *vector, int x, int baseline, int width, const char *text, ZoeColor ink);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeVector, zoe_vector_free)
