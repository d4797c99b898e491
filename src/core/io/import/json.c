#include "io/import/json.h"

static const char *
scan_escape (ZoeJson *json, const char *at)
{
  gboolean is_unicode = at[1] == 'u' && g_ascii_isxdigit (at[2]) && g_ascii_isxdigit (at[3]) &&
                        g_ascii_isxdigit (at[4]) && g_ascii_isxdigit (at[5]);

  if (is_unicode || (at[1] != '\0' && strchr ("\"\\/bfnrt", at[1]) != NULL)) {
    json->is_lax |= is_unicode && (at[2] | 0x20) == 'd'; /* it may be half of a pair */
    return at + 2;
  }
  json->oddities |= ZOE_JSON_BAD_ESCAPE;
  json->is_lax = TRUE;
  return at + 1;
}

static const char *
scan_wide_character (ZoeJson *json, const char *at, ZoeValue *value)
{
  if (g_utf8_get_char_validated (at, 4) <= 0x10ffff)
    return g_utf8_next_char (at);
  json->oddities |= ZOE_JSON_BAD_UNICODE;
  json->is_lax = value->needs_work = TRUE;
  return at + 1;
}

const char *
zoe_json_finish_string (ZoeJson *json, const char *at, ZoeValue *value)
{
  for (; *at != '"'; at = zoe_skip_plain (at)) {
    if (at >= json->end)
      return zoe_json_fail (json, at);

    if (*at == '\\') {
      value->needs_work = TRUE;
      at = scan_escape (json, at);
    } else if ((guint8) *at >= 0x80) {
      at = scan_wide_character (json, at, value);
    } else {
      json->is_lax = TRUE;
      json->line += *at++ == '\n';
    }
  }
  value->size = (guint32) (at - value->at);
  return at + 1;
}

static const char *
skip_digits (const char *at)
{
  guint count;

  while ((count = zoe_count_digits (at)) == sizeof (ZoeSixteen))
    at += count;
  return at + count;
}

static const char *
scan_word (ZoeJson *json, const char *word, ZoeValue *value)
{
  static const struct {
    char word[9];
    ZoeJsonType type;
  } words[] = { { "false", ZOE_JSON_FALSE }, { "true", ZOE_JSON_TRUE }, { "null", ZOE_JSON_NULL },
                { "nan", ZOE_JSON_REAL },    { "inf", ZOE_JSON_REAL },  { "infinity", ZOE_JSON_REAL } };
  char lower[sizeof words->word] = { 0 };
  gsize size = 0;

  for (; size < sizeof lower && g_ascii_isalpha (word[size]); size++)
    lower[size] = (char) (word[size] | 0x20);
  for (gsize i = 0; i < G_N_ELEMENTS (words); i++) {
    if (memcmp (lower, words[i].word, sizeof lower) == 0 &&
        (word == value->at || words[i].type == ZOE_JSON_REAL)) {
      value->type = words[i].type;
      json->is_lax |= words[i].type == ZOE_JSON_REAL || memcmp (word, lower, size) != 0;
      return word + size;
    }
  }
  return zoe_json_fail (json, word + size);
}

static const char *
scan_scalar (ZoeJson *json, const char *start, ZoeValue *value)
{
  const char *digits = start + (*start == '-' || *start == '+'), *at = skip_digits (digits);

  if (at == digits)
    return scan_word (json, at, value);

  json->is_lax |= *start == '+' || (*digits == '0' && at > digits + 1);
  value->type = ZOE_JSON_INTEGER;
  if (*at == '.') {
    value->type = ZOE_JSON_REAL;
    at = skip_digits (at + 1);
    json->is_lax |= at[-1] == '.';
  }
  if ((*at | 0x20) != 'e')
    return at;
  value->type = ZOE_JSON_REAL;
  at += at[1] == '-' || at[1] == '+' ? 2 : 1;
  return g_ascii_isdigit (*at) ? skip_digits (at) : zoe_json_fail (json, at);
}

static const char *
scan_container (ZoeJson *json, const char *at, ZoeValue *value, guint depth)
{
  const char closer = *at == '{' ? '}' : ']';
  gboolean was_lax = json->is_lax;
  ZoeValue inner;

  if (depth >= ZOE_JSON_MAX_DEPTH) {
    json->is_too_deep = TRUE;
    return zoe_json_fail (json, at);
  }

  json->is_lax = FALSE;
  for (at = zoe_json_skip_space (json, at + 1); *at != closer;)
    if ((closer == '}' && (at = zoe_json_scan_key (json, at, &inner)) == NULL) ||
        (at = zoe_json_scan_value (json, at, &inner, depth + 1)) == NULL ||
        (at = zoe_json_scan_comma (json, at, closer)) == NULL)
      return NULL;
  value->type = closer == '}' ? ZOE_JSON_OBJECT : ZOE_JSON_ARRAY;
  value->needs_work = (guint16) json->is_lax;
  json->is_lax |= was_lax;
  return at + 1;
}

const char *
zoe_json_scan_other (ZoeJson *json, const char *at, ZoeValue *value, guint depth)
{
  *value = (ZoeValue){ at };
  at = *at == '{' || *at == '[' ? scan_container (json, at, value, depth) : scan_scalar (json, at, value);
  if (at != NULL)
    value->size = (guint32) (at - value->at);
  return at;
}
