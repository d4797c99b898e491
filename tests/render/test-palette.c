#include "render/palette.h"
#include "support.h"

#include <math.h>

#define LEAST_CONTRAST 4.5 /* WCAG 2's, for small text */

static double
luminance (ZoeColor color)
{
  static const double weights[] = { 0.0722, 0.7152, 0.2126 };
  double sum = 0;
  for (int channel = 0; channel < 3; channel++) {
    double value = (color >> 8 * channel & 0xff) / 255.0;
    sum += weights[channel] * (value <= 0.04045 ? value / 12.92 : pow ((value + 0.055) / 1.055, 2.4));
  }
  return sum;
}

static double
contrast (ZoeColor a, ZoeColor b)
{
  double ratio = (luminance (a) + 0.05) / (luminance (b) + 0.05);
  return MAX (ratio, 1 / ratio);
}

static void
test_text_is_readable (void)
{
  for (ZoeTheme theme = 0; theme <= (ZOE_THEME_DARK | ZOE_THEME_HIGH_CONTRAST); theme++) {
    ZoePalette palette;
    zoe_palette_init (&palette, theme);
    g_assert_cmpfloat (contrast (palette.dim_text, palette.panel), >=, LEAST_CONTRAST);
    g_assert_cmpfloat (contrast (palette.background, palette.accent), >=, LEAST_CONTRAST);
    g_assert_cmpfloat (contrast (palette.dim_text, palette.wait), >=, LEAST_CONTRAST);
    g_assert_cmpfloat (contrast (palette.dim_text, palette.lock_wait), >=, LEAST_CONTRAST);
    g_assert_cmpfloat (contrast (palette.text, palette.note), >=, LEAST_CONTRAST);

    /* The two bars of a frame differ in lightness, which every eye sees. */
    g_assert_cmpfloat (contrast (palette.cpu, palette.gpu), >=, 3);
    for (gsize i = 0; i < G_N_ELEMENTS (palette.zones); i++)
      g_assert_cmpfloat (contrast (zoe_color_choose_ink (palette.zones[i]), palette.zones[i]), >=,
                         LEAST_CONTRAST);
  }
}

static void
test_similar_names_differ (void)
{
  ZoePalette palette;
  zoe_palette_init (&palette, 0);
  g_autoptr (GHashTable) colors = g_hash_table_new (NULL, NULL);
  for (int i = 0; i < 10; i++) {
    g_autofree char *name = g_strdup_printf ("Pass %d", i);
    g_assert_true (g_hash_table_add (colors, GUINT_TO_POINTER (zoe_palette_zone_color (&palette, name))));
  }
}

static void
test_mix (void)
{
  g_assert_cmphex (zoe_color_mix (0xff102030, 0xffffffff, 0), ==, 0xff102030);
  g_assert_cmphex (zoe_color_mix (0xff102030, 0xffffffff, 256), ==, 0xffffffff);
  g_assert_cmphex (zoe_color_mix (0xff102030, 0xff304050, 128), ==, 0xff203040);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/palette/text-is-readable", test_text_is_readable);
  g_test_add_func ("/palette/similar-names-differ", test_similar_names_differ);
  g_test_add_func ("/palette/mix", test_mix);
  return g_test_run ();
}
