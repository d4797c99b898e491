/* Text as cached masks, so that Pango lays out each string once and not once a repaint. */
#pragma once

#include "render/canvas.h"

#include <pango/pango.h>

typedef struct _ZoeTypeface ZoeTypeface;

/* `dpi` is in device pixels. */
ZoeTypeface *zoe_typeface_new (const PangoFontDescription *font, double dpi);
void zoe_typeface_free (ZoeTypeface *typeface);

/* Every mask has this height. */
int zoe_typeface_get_height (const ZoeTypeface *typeface);

/* A new mask of a user's text, to be freed with g_free(). If `cuts` is not NULL, it gets an array that gives
 * for each width, from 0 to the mask's, how much of it whole characters fill. */
ZoeMask *zoe_typeface_render (ZoeTypeface *typeface, const char *text, guint16 **cuts);

/* Draws a user's text, with an ellipsis if it needs more than `room`. */
void zoe_typeface_draw (ZoeTypeface *typeface, const ZoeCanvas *canvas, int x, int y, int room,
                        const char *text, ZoeColor ink);

int zoe_typeface_measure (ZoeTypeface *typeface, const char *text);

/* For numbers, which differ in every repaint: these are cached a character at a time. */
int zoe_typeface_measure_figure (ZoeTypeface *typeface, const char *figure);
void zoe_typeface_draw_figure (ZoeTypeface *typeface, const ZoeCanvas *canvas, int x, int y,
                               const char *figure, ZoeColor ink);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeTypeface, zoe_typeface_free)
