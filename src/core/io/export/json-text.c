#include "io/export/json-text.h"

#include "io/import/value.h"

#include <math.h>

#define MOST_NESTING 256 /* other parsers recurse too, and give up */
#define LEAST_PLAIN 1e-5 /* these two keep the powers of ten exact, and the products within 128 bits */
#define MOST_PLAIN 1e14
#define REPLACEMENT "\xef\xbf\xbd"

static inline char *
put_ascii (char *out, guchar byte)
{
  if (byte < 0x20 || byte == 0x7f) {
    out = zoe_put_text (out, "\\u00");
    *out++ = (char) ('0' + byte / 16);
    byte = (guchar) "0123456789abcdef"[byte % 16];
  } else if (byte == '"' || byte == '\\') {
    *out++ = '\\';
  }
  *out = (char) byte;
  return out + 1;
}

char *
zoe_put_json_string (char *out, const char *text, gsize length)
{
  *out++ = '"';
  for (const char *at = text, *end = text + length, *next; at < end; at = next) {
    next = at + 1;
    if ((guchar) *at < 0x80) {
      out = put_ascii (out, (guchar) *at);
    } else if ((gint32) g_utf8_get_char_validated (at, end - at) < 0) {
      out = zoe_put_text (out, REPLACEMENT);
    } else {
      next = g_utf8_next_char (at);
      out = mempcpy (out, at, (gsize) (next - at));
    }
  }
  return zoe_put_text (out, "\"");
}

/* At least one decimal is left. */
static char *
put_decimal (char *out, guint64 digits, int decimals)
{
  char text[ZOE_NUMBER_ROOM];

  for (; decimals > 1 && digits % 10 == 0; decimals--)
    digits /= 10;

  int count = (int) (zoe_put_natural (text, digits) - text), whole = MAX (count - decimals, 0);
  out = zoe_put_text (whole > 0 ? mempcpy (out, text, (gsize) whole) : zoe_put_text (out, "0"), ".");
  for (; decimals > count; decimals--)
    *out++ = '0';
  return mempcpy (out, text + whole, (gsize) decimals);
}

/* Of a value from LEAST_PLAIN to MOST_PLAIN. It takes 15 or 16 digits if they give it back, and else two
 * more, which always do. */
static char *
put_plain_double (char *out, double value)
{
  static const double powers[] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                   1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };
  int exponent;
  guint64 mantissa = (guint64) (frexp (value, &exponent) * 0x1p53);
  int decimals = 14 - (int) floor ((exponent - 1) * G_LOG_2_BASE_10);
  double few = rint (value * powers[decimals]);

  if (few / powers[decimals] == value)
    return put_decimal (out, (guint64) few, decimals);

  unsigned __int128 halves = mantissa * (unsigned __int128) powers[decimals + 2] >> (52 - exponent);
  return put_decimal (out, ((guint64) halves + 1) / 2, decimals + 2);
}

char *
zoe_put_json_double (char *out, double value)
{
  if (!isfinite (value))
    return zoe_put_text (out, isnan (value) ? "\"NaN\"" : value > 0 ? "\"Infinity\"" : "\"-Infinity\"");
  if (signbit (value))
    *out++ = '-';
  value = fabs (value);

  /* Division rounds as a parser does, so this finds the values that three decimals give exactly. */
  guint64 thousandths = value < 9e12 ? (guint64) llrint (value * 1000) : 0;
  if ((double) thousandths / 1000 == value) {
    out = zoe_put_thousandths (out, thousandths);
    return out - (thousandths % 10 == 0) - (thousandths % 100 == 0);
  }
  if (value >= LEAST_PLAIN && value < MOST_PLAIN)
    return put_plain_double (out, value);

  g_ascii_dtostr (out, ZOE_NUMBER_ROOM - 1, value);
  return zoe_put_text (out + strlen (out), strpbrk (out, ".e") != NULL ? "" : ".0");
}

char *
zoe_put_json_value (char *out, const char *text, gsize length)
{
  return zoe_json_mend (memcpy (out, text, length), length, MOST_NESTING);
}
