/* Times as people read them. The text is returned by value, so a repaint allocates nothing. */
#pragma once

#include "store/zone.h"

typedef struct {
  char text[48];
} ZoeFigure;

/* To three significant digits, as in "16.7 ms". */
ZoeFigure zoe_format_duration (guint64 ns);

/* Exact, with no trailing zeros, as in "12.0345 s". */
ZoeFigure zoe_format_seconds (guint64 ns);

/* Unsigned, since the ends of a zone can be further apart than a gint64 holds. */
static inline guint64
zoe_time_between (gint64 start, gint64 end)
{
  return end > start ? (guint64) end - (guint64) start : 0;
}
