/* Adds bytes and numbers to the text of a report, in no locale. printf and GString's calls would be most of
 * the time of a large one. */
#pragma once

#include "store/large.h"

/* Lengthens the text, and returns the part to fill in. */
static inline char *
zoe_append_room (GString *text, gsize size)
{
  zoe_large_reserve (text->str, text->allocated_len, text->len + size + 1);
  text->len += size;
  text->str[text->len] = '\0';
  return text->str + text->len - size;
}

static inline void
zoe_append_bytes (GString *text, const char *bytes, gsize size)
{
  memcpy (zoe_append_room (text, size), bytes, size);
}

static inline void
zoe_append_text (GString *text, const char *more)
{
  zoe_append_bytes (text, more, strlen (more));
}

static inline void
zoe_append_spaces (GString *text, gsize count)
{
  memset (zoe_append_room (text, count), ' ', count);
}

void zoe_append_integer (GString *text, gint64 value);

/* As printf's "%*.*f". */
void zoe_append_fixed (GString *text, int width, int decimals, double value);

/* In the unit that suits it, as "1.250 ms". */
void zoe_append_time (GString *text, double ns);
