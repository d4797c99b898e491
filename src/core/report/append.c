#include "report/append.h"

#include <math.h>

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

void
zoe_append_time (GString *text, double ns)
{
  static const char *const units[] = { " ns", " us", " ms", " s" };
  guint unit = 0;

  for (; fabs (ns) >= 1000 && unit + 1 < G_N_ELEMENTS (units); unit++)
    ns /= 1000;
  zoe_append_fixed (text, 0, unit > 0 ? 3 : 0, ns);
  zoe_append_text (text, units[unit]);
}
