/* Makes use of values that have been scanned. A text that these give is followed by readable padding. */
#pragma once

#include "io/import/json.h"

ZoeString zoe_json_decode (ZoeJson *json, const ZoeValue *value);

/* A string's characters, or any other value as strict JSON on one line. It lasts until `decoded` is cleared.
 */
static inline ZoeString
zoe_json_text (ZoeJson *json, const ZoeValue *value)
{
  return G_UNLIKELY (value->needs_work) ? zoe_json_decode (json, value)
                                        : (ZoeString){ value->at, value->size };
}

static inline gboolean
zoe_string_is (ZoeString text, const char *other)
{
  return text.size == strlen (other) && memcmp (text.at, other, text.size) == 0;
}

static inline ZoeString
zoe_string (const char *string)
{
  return (ZoeString){ string, strlen (string) };
}

/* Makes any text strict JSON on one line, where it lies, and returns its new end. NULL if it is not one
 * value. There must be room for six times its size, and for padding. */
char *zoe_json_mend (char *text, gsize size, guint most_depth);

extern const ZoeValue zoe_absent_value;

/* Takes the first member or item off `rest`, which starts as a copy of an object or an array. FALSE at the
 * end, and for any other value. `key` may be NULL. */
gboolean zoe_json_next (ZoeValue *rest, ZoeValue *key, ZoeValue *value);

/* Absent if `object` is none, or has no such member. */
ZoeValue zoe_json_find (ZoeValue object, const char *key);
