#include "render/format.h"

#include <langinfo.h>

ZoeFigure
zoe_format_duration (guint64 ns)
{
  static const char *const units[] = { "ns", "µs", "ms", "s" };
  double value = (double) ns;
  guint unit = 0;
  for (; value >= 999.5 && unit + 1 < G_N_ELEMENTS (units); unit++)
    value /= 1000;

  ZoeFigure figure;
  int decimals = unit == 0 || value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2;
  g_snprintf (figure.text, sizeof figure.text, "%.*f %s", decimals, value, units[unit]);
  return figure;
}

ZoeFigure
zoe_format_seconds (guint64 ns)
{
  guint fraction = ns % 1000000000;
  int decimals = fraction ? 9 : 0;
  for (; fraction && fraction % 10 == 0; fraction /= 10)
    decimals--;

  /* With a precision of 0, a fraction of 0 prints as nothing. */
  ZoeFigure figure;
  g_snprintf (figure.text, sizeof figure.text, "%" G_GUINT64_FORMAT "%s%.*u s", ns / 1000000000,
              decimals ? nl_langinfo (RADIXCHAR) : "", decimals, fraction);
  return figure;
}
