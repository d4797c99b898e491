#include "report/append.h"

#include <math.h>

/* Between these, a number times the power of five that makes its digits whole fits in 128 bits. */
#define LEAST_QUICK 1e-10
#define MOST_QUICK 1e14

#define LEAST_PLAIN_EXPONENT (-4)

/* Writes backwards from `at`, with a point before the last `decimals` digits. Returns the start. */
static inline char *
write_digits (char *at, guint64 value, int decimals)
{
  for (int place = 0; value > 0 || place <= decimals; value /= 10, place++) {
    if (place == decimals && place > 0)
      *--at = '.';
    *--at = (char) ('0' + value % 10);
  }
  return at;
}

void
zoe_append_integer (GString *text, gint64 value)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE], *end = number + sizeof number;
  char *at = write_digits (end, value < 0 ? 0 - (guint64) value : (guint64) value, 0);

  if (value < 0)
    *--at = '-';
  zoe_append_bytes (text, at, (gsize) (end - at));
}

/* printf only gets what is negative, large or close to a tie. */
void
zoe_append_fixed (GString *text, int width, int decimals, double value)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE], *end = number + sizeof number, *at = number;
  double scaled = value;

  for (int i = 0; i < decimals; i++)
    scaled *= 10;
  if (!signbit (value) && scaled < 1e12 && fabs (scaled - (double) (gint64) scaled - 0.5) > 1e-3)
    at = write_digits (end, (guint64) llrint (scaled), decimals);
  else
    end = strchr (g_ascii_formatd (number, sizeof number,
                                   (char[]){ '%', '.', (char) ('0' + decimals), 'f', '\0' }, value),
                  '\0');
  if (width > end - at)
    zoe_append_spaces (text, (gsize) (width - (end - at)));
  zoe_append_bytes (text, at, (gsize) (end - at));
}

static guint64
power_of_five (int exponent)
{
  guint64 power = 1;

  for (guint64 square = 5; exponent > 0; exponent /= 2, square *= square)
    power *= exponent % 2 == 1 ? square : 1;
  return power;
}

/* The leading digits of a positive value, rounded exactly, and to even in a tie. */
static guint64
round_to_digits (double value, int digits, int *decimals)
{
  int exponent;
  guint64 mantissa = (guint64) (frexp (value, &exponent) * 0x1p53), limit = power_of_five (digits) << digits;

  /* The first guess gives the right number of digits, or one more. */
  for (*decimals = digits - 1 - (int) floor ((exponent - 1) * (G_LN2 / G_LN10));; --*decimals) {
    unsigned __int128 exact = (unsigned __int128) mantissa * power_of_five (*decimals);
    int shift = 53 - exponent - *decimals;
    unsigned __int128 nearly_half = ((unsigned __int128) 1 << (shift - 1)) - 1;
    guint64 rounded = (guint64) ((exact + nearly_half + (exact >> shift & 1)) >> shift);

    if (rounded < limit)
      return rounded;
  }
}

void
zoe_append_real (GString *text, int digits, double value)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE], *end = number + sizeof number;
  int decimals = 0;

  if (value != 0 && !(fabs (value) >= LEAST_QUICK && fabs (value) < MOST_QUICK)) {
    zoe_append (text,
                g_ascii_formatd (number, sizeof number,
                                 (char[]){ '%', '.', '1', (char) ('0' + digits % 10), 'g', '\0' }, value));
    return;
  }

  guint64 rounded = value != 0 ? round_to_digits (fabs (value), digits, &decimals) : 0;
  int exponent = digits - 1 - decimals;
  char *at = end;
  if (exponent < LEAST_PLAIN_EXPONENT) {
    *--at = (char) ('0' + -exponent % 10);
    *--at = (char) ('0' + -exponent / 10);
    *--at = '-';
    *--at = 'e';
    decimals = digits - 1;
  }
  for (; decimals > 0 && rounded % 10 == 0; decimals--)
    rounded /= 10;
  at = write_digits (at, rounded, decimals);
  if (signbit (value))
    *--at = '-';
  zoe_append_bytes (text, at, (gsize) (end - at));
}

void
zoe_append_time (GString *text, double ns)
{
  static const char *const units[] = { " ns", " us", " ms", " s" };
  guint unit = 0;

  for (; fabs (ns) >= 1000 && unit + 1 < G_N_ELEMENTS (units); unit++)
    ns /= 1000;
  zoe_append_fixed (text, 0, unit > 0 ? 3 : 0, ns);
  zoe_append (text, units[unit]);
}
