#include "io/import/number.h"

#define MOST_EXPONENT 100000000

static const guint64 powers[] = { 1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000 };

static const char *
skip_digits (const char *at, const char *end)
{
  while (at < end && g_ascii_isdigit (*at))
    at++;
  return at;
}

static gboolean
read_exponent (const char *at, const char *end, gint64 *exponent)
{
  *exponent = 0;
  if (at == end)
    return TRUE;

  const char *digits = at + (at[1] == '-' || at[1] == '+' ? 2 : 1);
  if ((*at | 0x20) != 'e' || digits >= end || skip_digits (digits, end) != end)
    return FALSE;
  for (; digits < end; digits++)
    *exponent = MIN (*exponent * 10 + *digits - '0', MOST_EXPONENT);
  *exponent = at[1] == '-' ? -*exponent : *exponent;
  return TRUE;
}

ZoeTimeResult
zoe_parse_any_time (ZoeString text, ZoeExactTime *time)
{
  const char *end = text.at + text.size, *first = text.at + (*text.at == '-' || *text.at == '+');
  const char *point = skip_digits (first, end);
  const char *last = point < end && *point == '.' ? skip_digits (point + 1, end) : point;
  guint64 nanoseconds = 0, parts = 0;
  gint64 exponent;

  if (point == first || !read_exponent (last, end, &exponent))
    return ZOE_TIME_NO_NUMBER;

  /* `place` is the power of ten, in nanoseconds, that a digit stands for. */
  gint64 place = point - first + exponent + 2;
  for (const char *at = first; at < last || (place >= 0 && nanoseconds > 0); at++) {
    if (at == point && at < last)
      continue;

    guint64 digit = at < last ? (guint64) (*at - '0') : 0;
    if (place >= 0 && nanoseconds >= ZOE_MAX_TIME / 10)
      return ZOE_TIME_TOO_LARGE;
    if (place >= 0)
      nanoseconds = nanoseconds * 10 + digit;
    else if (place >= -9)
      parts += digit * powers[9 + place];
    place--;
  }

  *time = *text.at != '-' ? (ZoeExactTime){ (gint64) nanoseconds, (guint32) parts }
          : parts == 0
              ? (ZoeExactTime){ -(gint64) nanoseconds }
              : (ZoeExactTime){ -(gint64) nanoseconds - 1, ZOE_PARTS_IN_NANOSECOND - (guint32) parts };
  return ZOE_TIME_READ;
}

gboolean
zoe_parse_natural (ZoeString text, guint64 *number)
{
  guint digits = zoe_count_digits (text.at);

  if (digits == 0)
    return FALSE;
  *number = zoe_read_digits (text.at, digits);
  for (gsize i = digits; i < text.size; i++)
    if (!g_ascii_isdigit (text.at[i]) || __builtin_mul_overflow (*number, 10, number) ||
        __builtin_add_overflow (*number, text.at[i] - '0', number))
      return FALSE;
  return TRUE;
}

gboolean
zoe_parse_integer (ZoeString text, gint64 *number)
{
  guint is_negative = *text.at == '-';
  guint64 size;

  if (!zoe_parse_natural ((ZoeString){ text.at + is_negative, text.size - is_negative }, &size) ||
      size > (guint64) G_MAXINT64 + is_negative)
    return FALSE;
  *number = (gint64) (is_negative ? 0 - size : size);
  return TRUE;
}

/* Takes up to 19 digits, with or without a point among them. */
static gboolean
read_decimal (const char *at, const char *end, double *number)
{
  const char *point = skip_digits (at, end), *rest = point < end && *point == '.' ? point + 1 : point;
  guint64 digits = 0, scale = 1;

  if (point == at || (point - at) + (end - rest) > 19 || skip_digits (rest, end) != end)
    return FALSE;
  for (; at < point; at++)
    digits = digits * 10 + (guint64) (*at - '0');
  for (; rest < end; rest++, scale *= 10)
    digits = digits * 10 + (guint64) (*rest - '0');

  /* Either way it is rounded once. In the second, a low bit stands for any remainder. */
  if (digits >> DBL_MANT_DIG == 0) {
    *number = (double) digits / (double) scale;
  } else {
    unsigned __int128 shifted = (unsigned __int128) digits << 64, quotient = shifted / scale;
    *number = (double) (quotient | (quotient * scale != shifted)) * 0x1p-64;
  }
  return TRUE;
}

gboolean
zoe_parse_real (ZoeString text, double *number)
{
  gboolean is_negative = text.size > 0 && *text.at == '-';
  char *end;

  if (read_decimal (text.at + is_negative, text.at + text.size, number)) {
    *number = is_negative ? -*number : *number;
    return TRUE;
  }
  *number = g_ascii_strtod (text.at, &end);
  return text.size > 0 && end == text.at + text.size && (text.at[is_negative + 1] | 0x20) != 'x';
}
