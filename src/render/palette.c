#include "render/palette.h"

#include <math.h>

static const ZoePalette light_palette = {
  .background = 0xffffffff,
  .panel = 0xfff6f5f4,
  .line = 0xffdeddda,
  .text = 0xff2e2e32,
  .dim_text = 0xff5e5c64,
  .accent = 0xff1c71d8,
  .cpu = 0xff99c1f1,
  .gpu = 0xff1a5fb4,
  .slow = 0xffe66100,
  .marker = 0xff813d9c,
  .error = 0xffa51d2d,
  .flow = 0xff77767b,
  .note = 0xfff9f06b,
  .wait = 0xffebebed,
  .lock_wait = 0xfff6e3d3,
  .edge = 0xffffffff,
};

static const ZoePalette dark_palette = {
  .background = 0xff1e1e1e,
  .panel = 0xff282828,
  .line = 0xff3f3f3f,
  .text = 0xffeeeeee,
  .dim_text = 0xffa5a5a5,
  .accent = 0xff78aeed,
  .cpu = 0xff35659f,
  .gpu = 0xffb5d3f7,
  .slow = 0xffffa348,
  .marker = 0xffdc8add,
  .error = 0xffff7b73,
  .flow = 0xffa5a5a5,
  .note = 0xff5c4e0a,
  .wait = 0xff323235,
  .lock_wait = 0xff46311f,
  .edge = 0xff1e1e1e,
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
zoe_palette_init (ZoePalette *palette, ZoeTheme theme)
{
  gboolean dark = (theme & ZOE_THEME_DARK) != 0;
  *palette = dark ? dark_palette : light_palette;

  if (theme & ZOE_THEME_HIGH_CONTRAST) {
    palette->text = palette->edge = dark ? 0xffffffff : 0xff000000;
    palette->line = zoe_color_mix (palette->line, palette->dim_text, 170);
    palette->dim_text = palette->flow = zoe_color_mix (palette->dim_text, palette->text, 160);
    palette->cpu = zoe_color_mix (palette->cpu, palette->accent, 110);
    palette->gpu = zoe_color_mix (palette->gpu, palette->text, 150);
  }

  /* Shades tell apart some of the hues that a colour-blind eye cannot. */
  for (int shade = 0; shade < ZOE_PALETTE_SHADES; shade++) {
    double lightness = dark ? 0.40 + 0.04 * shade : 0.66 + 0.047 * shade;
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

ZoeColor
zoe_palette_change_color (const ZoePalette *palette, double share)
{
  if (share == 0)
    return palette->wait;
  return zoe_color_mix (palette->wait, share > 0 ? palette->slow : palette->accent,
                        (guint) (128 + 128 * sqrt (MIN (fabs (share), 1))));
}

/* 0.18 is the luminance at which black and white have the same contrast. */
ZoeColor
zoe_color_choose_ink (ZoeColor color)
{
  double luminance = 0.2126 * pow ((color >> 16 & 0xff) / 255.0, 2.2) +
                     0.7152 * pow ((color >> 8 & 0xff) / 255.0, 2.2) +
                     0.0722 * pow ((color & 0xff) / 255.0, 2.2);
  return luminance > 0.18 ? 0xff000000 : 0xffffffff;
}
