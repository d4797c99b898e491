/* The timeline's colours, in light and dark forms, each also in high contrast. No meaning rests on hue alone.
 */
#pragma once

#include <glib.h>

typedef guint32 ZoeColor; /* 0xAARRGGBB and opaque, as an image surface holds it */

#define ZOE_PALETTE_HUES 24
#define ZOE_PALETTE_SHADES 5

typedef enum {
  ZOE_THEME_DARK = 1 << 0,
  ZOE_THEME_HIGH_CONTRAST = 1 << 1,
} ZoeTheme;

typedef struct {
  ZoeColor background;
  ZoeColor panel; /* behind the track names and the ruler */
  ZoeColor line;
  ZoeColor text;
  ZoeColor dim_text;
  ZoeColor accent;
  ZoeColor cpu;
  ZoeColor gpu;
  ZoeColor slow;
  ZoeColor marker;
  ZoeColor error;
  ZoeColor flow;
  ZoeColor note;
  ZoeColor wait;
  ZoeColor lock_wait;
  ZoeColor edge; /* what a zone's colour is mixed with where it ends */
  ZoeColor zones[ZOE_PALETTE_HUES * ZOE_PALETTE_SHADES];
} ZoePalette;

void zoe_palette_init (ZoePalette *palette, ZoeTheme theme);

/* It depends on the name alone, so a zone keeps its hue in every run and in both palettes. */
ZoeColor zoe_palette_zone_color (const ZoePalette *palette, const char *name);

/* Orange for more time and blue for less, by a share from -1 to 1, and grey for exactly 0. */
ZoeColor zoe_palette_change_color (const ZoePalette *palette, double share);

/* Text that can be read on any colour. */
ZoeColor zoe_color_choose_ink (ZoeColor color);

/* `amount` runs from 0, all `from`, to 256, all `to`. */
static inline ZoeColor
zoe_color_mix (ZoeColor from, ZoeColor to, guint amount)
{
  guint32 red_blue = (from & 0xff00ff) * (256 - amount) + (to & 0xff00ff) * amount;
  guint32 green = (from & 0xff00) * (256 - amount) + (to & 0xff00) * amount;
  return 0xff000000 | ((red_blue & 0xff00ff00) | (green & 0xff0000)) >> 8;
}
