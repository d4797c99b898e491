/* Values as strict JSON, on one line. Each call returns the end of what it put. */
#pragma once

#include "io/export/text-writer.h"
#include "io/import/json.h"

/* The most that a text of this length needs. */
static inline gsize
zoe_json_room (gsize length)
{
  return 6 * length + ZOE_JSON_PADDING;
}

/* Bytes that are not UTF-8 become U+FFFD. */
char *zoe_put_json_string (char *out, const char *text, gsize length);

/* It reads back as the same double, and never as an integer. One that is not finite is quoted. */
char *zoe_put_json_double (char *out, double value);

/* Mends what the trace reader would. NULL if it is still not one JSON value. */
char *zoe_put_json_value (char *out, const char *text, gsize length);
