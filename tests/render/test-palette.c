#include "render/palette.h"
#include "support.h"

#include <math.h>

#define LEAST_CONTRAST 4.5 /* WCAG 2's, for small text */
#define NOTICEABLE 0.02    /* the least distance in Oklab that an eye can see */
#define PLAIN 0.1

/* Blue is channel 0. */
static double
decode (ZoeColor color, int channel)
{
  double value = (color >> 8 * channel & 0xff) / 255.0;
  return value <= 0.04045 ? value / 12.92 : pow ((value + 0.055) / 1.055, 2.4);
}

static double
luminance (ZoeColor color)
{
  static const double weights[] = { 0.0722, 0.7152, 0.2126 };
  double sum = 0;
  for (int channel = 0; channel < 3; channel++)
    sum += weights[channel] * decode (color, channel);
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

typedef double Matrix[3][3];

/* For linear sRGB, from Machado, Oliveira and Fernandes (2009): protanopia, deuteranopia and tritanopia. */
static const Matrix eyes[] = {
  { { 0.152286, 1.052583, -0.204868 }, { 0.114503, 0.786281, 0.099216 }, { -0.003882, -0.048116, 1.051998 } },
  { { 0.367322, 0.860646, -0.227968 }, { 0.280085, 0.672501, 0.047413 }, { -0.011820, 0.042940, 0.968881 } },
  { { 1.255528, -0.076749, -0.178779 }, { -0.078411, 0.930809, 0.147602 }, { 0.004733, 0.691367, 0.303900 } },
};

static double
unchanged (double value)
{
  return value;
}

static double
within_gamut (double value)
{
  return CLAMP (value, 0, 1);
}

static void
transform (double vector[3], const Matrix matrix, double (*then) (double))
{
  double old[] = { vector[0], vector[1], vector[2] };
  for (int i = 0; i < 3; i++)
    vector[i] = then (matrix[i][0] * old[0] + matrix[i][1] * old[1] + matrix[i][2] * old[2]);
}

/* In Oklab, as that eye sees them. */
static double
distance (const Matrix eye, ZoeColor a, ZoeColor b)
{
  static const Matrix to_cones = { { 0.4122215, 0.5363325, 0.0514460 },
                                   { 0.2119035, 0.6806995, 0.1073970 },
                                   { 0.0883025, 0.2817188, 0.6299787 } };
  static const Matrix to_oklab = { { 0.2104543, 0.7936178, -0.0040720 },
                                   { 1.9779985, -2.4285922, 0.4505937 },
                                   { 0.0259040, 0.7827718, -0.8086758 } };
  double seen[2][3];

  for (int i = 0; i < 2; i++) {
    for (int channel = 0; channel < 3; channel++)
      seen[i][channel] = decode (i == 0 ? a : b, 2 - channel);
    transform (seen[i], eye, within_gamut);
    transform (seen[i], to_cones, cbrt);
    transform (seen[i], to_oklab, unchanged);
  }
  return hypot (hypot (seen[0][0] - seen[1][0], seen[0][1] - seen[1][1]), seen[0][2] - seen[1][2]);
}

static void
check_eye (const Matrix eye, const ZoePalette *palette)
{
  gsize count = G_N_ELEMENTS (palette->zones), alike = 0;
  ZoeColor slower = zoe_palette_change_color (palette, 0.05),
           faster = zoe_palette_change_color (palette, -0.05);

  for (gsize i = 0; i < count; i++) {
    g_assert_cmpfloat (distance (eye, palette->zones[i], palette->wait), >, NOTICEABLE);
    for (gsize j = 0; j < count; j++)
      alike += distance (eye, palette->zones[i], palette->zones[j]) < NOTICEABLE;
  }
  g_test_message ("%.1f%% of pairs of names look alike", 100.0 * (double) alike / (double) (count * count));
  g_assert_cmpuint (alike, <, count * count / 20);

  g_assert_cmpfloat (distance (eye, palette->slow, palette->cpu), >, PLAIN);
  g_assert_cmpfloat (distance (eye, palette->slow, palette->gpu), >, PLAIN);
  g_assert_cmpfloat (distance (eye, slower, faster), >, PLAIN);
  g_assert_cmpfloat (distance (eye, slower, zoe_palette_change_color (palette, 0)), >, PLAIN);
  g_assert_cmpfloat (distance (eye, faster, zoe_palette_change_color (palette, 0)), >, PLAIN);
}

static void
test_color_blind_eyes (void)
{
  for (ZoeTheme theme = 0; theme <= (ZOE_THEME_DARK | ZOE_THEME_HIGH_CONTRAST); theme++) {
    ZoePalette palette;
    zoe_palette_init (&palette, theme);
    for (gsize i = 0; i < G_N_ELEMENTS (eyes); i++)
      check_eye (eyes[i], &palette);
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
  g_test_add_func ("/palette/color-blind-eyes", test_color_blind_eyes);
  g_test_add_func ("/palette/mix", test_mix);
  return g_test_run ();
}
