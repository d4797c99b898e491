#include "io/export/json-text.h"

#include <math.h>

#define MOST_NESTING 256 /* other parsers recurse too, and give up */
#define REPLACEMENT "\xef\xbf\xbd"

typedef struct {
  const char *at;
  const char *end;
} Source;

static inline char *
put_character (char *out, Source *source)
{
  guchar byte = (guchar) *source->at++;

  if (byte >= 0x80) {
    const char *first = source->at - 1;

    if ((gint32) g_utf8_get_char_validated (first, source->end - first) < 0)
      return zoe_put_text (out, REPLACEMENT);
    source->at = g_utf8_next_char (first);
    return mempcpy (out, first, (gsize) (source->at - first));
  }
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
  for (Source source = { text, text + length }; source.at < source.end;)
    out = put_character (out, &source);
  return zoe_put_text (out, "\"");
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

  g_ascii_dtostr (out, ZOE_NUMBER_ROOM - 1, value);
  return zoe_put_text (out + strlen (out), strpbrk (out, ".e") != NULL ? "" : ".0");
}

/* The UTF-16 unit of a \u escape at `at`, or -1. */
static int
read_unit (const char *at, const char *end)
{
  int unit = 0;

  if (end - at < 6 || at[0] != '\\' || at[1] != 'u')
    return -1;
  for (int i = 2; i < 6; i++) {
    if (!g_ascii_isxdigit (at[i]))
      return -1;
    unit = unit << 4 | g_ascii_xdigit_value (at[i]);
  }
  return unit;
}

static char *
copy_escape (char *out, Source *source)
{
  const char *escape = source->at;
  int unit = read_unit (escape, source->end);

  if (unit >= 0) {
    int low = read_unit (source->at += 6, source->end);

    if (unit >> 10 == 0xd800 >> 10 && low >> 10 == 0xdc00 >> 10) {
      source->at += 6;
      return out + g_unichar_to_utf8 ((gunichar) (0x10000 + ((unit & 0x3ff) << 10) + (low & 0x3ff)), out);
    }
    return unit >> 11 == 0xd800 >> 11 ? zoe_put_text (out, REPLACEMENT) : mempcpy (out, escape, 6);
  }
  if (source->end - escape < 2 || escape[1] == '\0' || strchr ("\"\\/bfnrt", escape[1]) == NULL)
    return put_character (out, source);
  source->at += 2;
  return mempcpy (out, escape, 2);
}

/* Steps over white space, and then over the character if that is next. */
static gboolean
take (Source *source, char expected)
{
  while (source->at < source->end && g_ascii_isspace (*source->at))
    source->at++;
  if (source->at == source->end || *source->at != expected)
    return FALSE;
  source->at++;
  return TRUE;
}

/* From after its first quote. */
static char *
copy_string (char *out, Source *source)
{
  *out++ = '"';
  while (source->at < source->end && *source->at != '"')
    out = *source->at == '\\' ? copy_escape (out, source) : put_character (out, source);
  return take (source, '"') ? zoe_put_text (out, "\"") : NULL;
}

static gboolean
take_digits (Source *word)
{
  const char *first = word->at;

  while (word->at < word->end && g_ascii_isdigit (*word->at))
    word->at++;
  return word->at > first;
}

static gboolean
is_number (Source word)
{
  take (&word, '-');
  if ((!take (&word, '0') && !take_digits (&word)) || (take (&word, '.') && !take_digits (&word)))
    return FALSE;
  if (take (&word, 'e') || take (&word, 'E')) {
    if (!take (&word, '+'))
      take (&word, '-');
    if (!take_digits (&word))
      return FALSE;
  }
  return word.at == word.end;
}

static char *
copy_word (char *out, Source *source)
{
  const char *word = source->at;

  while (source->at < source->end &&
         (g_ascii_isalnum (*source->at) || *source->at == '-' || *source->at == '+' || *source->at == '.'))
    source->at++;

  gsize length = (gsize) (source->at - word);
  if (is_number ((Source){ word, source->at }) || (length == 5 && memcmp (word, "false", 5) == 0) ||
      (length == 4 && (memcmp (word, "true", 4) == 0 || memcmp (word, "null", 4) == 0)))
    return mempcpy (out, word, length);
  return length > 0 ? zoe_put_json_string (out, word, length) : NULL;
}

static char *
copy_value (char *out, Source *source, guint depth)
{
  if (take (source, '"'))
    return copy_string (out, source);

  gboolean is_object = take (source, '{');
  if (!is_object && !take (source, '['))
    return copy_word (out, source);
  if (depth == MOST_NESTING)
    return NULL;

  const char closer = is_object ? '}' : ']';
  *out++ = is_object ? '{' : '[';
  for (gboolean is_first = TRUE; !take (source, closer); is_first = FALSE) {
    if (!is_first)
      *out++ = ',';
    if (is_object) {
      if (!take (source, '"') || (out = copy_string (out, source)) == NULL || !take (source, ':'))
        return NULL;
      *out++ = ':';
    }
    if ((out = copy_value (out, source, depth + 1)) == NULL)
      return NULL;
    take (source, ',');
  }
  *out = closer;
  return out + 1;
}

char *
zoe_put_json_value (char *out, const char *text, gsize length)
{
  Source source = { text, text + length };

  out = copy_value (out, &source, 0);
  return !take (&source, ',') && source.at == source.end ? out : NULL;
}
