/* Values as strict JSON, on one line. Each call returns the end of what it put. */
#pragma once

#include "io/export/text-writer.h"

/* The most that a text of this length can become. */
static inline gsize
zoe_json_room (gsize length)
{
  return 6 * length + 2;
}

/* Bytes that are not UTF-8 become U+FFFD. */
char *zoe_put_json_string (char *out, const char *text, gsize length);

/* It reads back as the same double, and never as an integer. One that is not finite is quoted. */
char *zoe_put_json_double (char *out, double value);

/* Mends what traces commonly get wrong: bare words, raw bytes, lone surrogates, unknown escapes and trailing
 * commas. NULL if it is still not one JSON value. */
char *zoe_put_json_value (char *out, const char *text, gsize length);
