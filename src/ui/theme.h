#pragma once

#include "render/palette.h"

#include <gdk/gdk.h>

/* The desktop's present one. */
ZoeTheme zoe_theme_get (void);

GdkRGBA zoe_color_to_rgba (ZoeColor color, float alpha);
