#include "render/palette.h"

#include <math.h>

static const ZoePalette light_palette = {
  .background = 0xffffffff,
  .panel = 0xfff6f5f4,
  .line = 0xffdeddda,
  .text = 0xff2e2e32,
  .dim_text = 0xff6a696e,
  .zone_text = 0xff1a1a1e,
  .accent = 0xff1c71d8,
  .cpu = 0xff99c1f1,
  .gpu = 0xff1a5fb4,
  .slow = 0xffe66100,
  .marker = 0xff813d9c,
};

static const ZoePalette dark_palette = {
  .background = 0xff1e1e1e,
  .panel = 0xff282828,
  .line = 0xff3f3f3f,
  .text = 0xffeeeeee,
  .dim_text = 0xffa5a5a5,
  .zone_text = 0xffffffff,
  .accent = 0xff78aeed,
  .cpu = 0xff35659f,
  .gpu = 0xffb5d3f7,
  .slow = 0xffffa348,
  .marker = 0xffdc8add,
};

static guint32
encode_srgb (double linear)
{
  linear = CLAMP (linear, 0, 1);
  return lround (255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow (linear, 1 / 2.4) - 0.055));
}

/* In Björn Ottosson's Oklab space, hues of one lightness look equally light, so one ink suits them all. */
static ZoeColor
from_oklch (double lightness, double chroma, double hue)
{
  double a = chroma * cos (hue), b = chroma * sin (hue);
  double l = pow (lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
  double m = pow (lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
  double s = pow (lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
  return 0xff000000 | encode_srgb (4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s) << 16 |
         encode_srgb (-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s) << 8 |
         encode_srgb (-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s);
}

void
zoe_palette_init (ZoePalette *palette, gboolean dark)
{
  *palette = dark ? dark_palette : light_palette;

  /* Shades tell apart some of the hues that a colour-blind eye cannot. */
  for (int shade = 0; shade < ZOE_PALETTE_SHADES; shade++) {
    double lightness = dark ? 0.46 + 0.04 * shade : 0.76 + 0.045 * shade;
    for (int hue = 0; hue < ZOE_PALETTE_HUES; hue++)
      palette->zones[shade * ZOE_PALETTE_HUES + hue] =
          from_oklch (lightness, 0.1, 2 * G_PI * hue / ZOE_PALETTE_HUES);
  }
}

ZoeColor
zoe_palette_zone_color (const ZoePalette *palette, const char *name)
{
  /* The multiplication sends names that differ in one digit far apart. */
  guint32 hash = g_str_hash (name) * 2654435761U;
  return palette->zones[(guint64) hash * G_N_ELEMENTS (palette->zones) >> 32];
}
