#include "io/import/value.h"

#define REPLACEMENT 0xfffd

static const char nothing[ZOE_JSON_PADDING];
const ZoeValue zoe_absent_value = { nothing };

/* -1 unless a whole \u escape is there. */
static int
read_unit (const char *at)
{
  int unit = 0;

  if (at[0] != '\\' || at[1] != 'u')
    return -1;
  for (int i = 2; i < 6; i++) {
    if (!g_ascii_isxdigit (at[i]))
      return -1;
    unit = unit << 4 | g_ascii_xdigit_value (at[i]);
  }
  return unit;
}

static const char *
decode_escape (ZoeJson *json, const char *at, GString *out)
{
  static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
  const char *letter = memchr (letters, at[1], sizeof letters - 1);
  int unit = read_unit (at), low = unit >> 10 == 0x36 ? read_unit (at + 6) : -1;

  if (unit < 0) {
    g_string_append_c (out, letter != NULL ? meanings[letter - letters] : '\\');
    return at + (letter != NULL ? 2 : 1);
  }
  if (low >> 10 == 0x37) {
    g_string_append_unichar (out, 0x10000 + ((unit & 0x3ff) << 10 | (low & 0x3ff)));
    return at + 12;
  }
  json->oddities |= unit >> 11 == 0x1b ? ZOE_JSON_BAD_UNICODE : 0;
  g_string_append_unichar (out, unit >> 11 == 0x1b ? REPLACEMENT : unit);
  return at + 6;
}

static void
decode_string (ZoeJson *json, const ZoeValue *value, GString *out)
{
  for (const char *at = value->at, *end = at + value->size; at < end;) {
    const char *stop = zoe_skip_plain (at);

    if (stop > at) {
      g_string_append_len (out, at, stop - at);
      at = stop;
    } else if (*at == '\\') {
      at = decode_escape (json, at, out);
    } else {
      gunichar character = (guint8) *at < 0x80 ? (gunichar) *at : g_utf8_get_char_validated (at, 4);

      g_string_append_unichar (out, character <= 0x10ffff ? character : REPLACEMENT);
      at = character <= 0x10ffff ? g_utf8_next_char (at) : at + 1;
    }
  }
}

static void
write_string (ZoeJson *json, const ZoeValue *value, GString *out)
{
  ZoeString text = zoe_json_text (json, value);

  g_string_append_c (out, '"');
  for (const char *at = text.at; at < text.at + text.size; at++) {
    if (*at == '"' || *at == '\\')
      g_string_append_c (out, '\\');
    if ((guint8) *at < ' ')
      g_string_append_printf (out, "\\u%04x", *at);
    else
      g_string_append_c (out, *at);
  }
  g_string_append_c (out, '"');
}

/* A number that JSON would not take, such as nan or 007, is quoted. */
static void
write_scalar (const ZoeValue *value, GString *out)
{
  ZoeJson json = { value->at + value->size };
  ZoeValue again;

  zoe_json_scan_other (&json, value->at, &again, 0);
  g_string_append (out, json.is_lax ? "\"" : "");
  g_string_append_len (out, value->at, value->size);
  g_string_append (out, json.is_lax ? "\"" : "");
}

/* It goes token by token, so its time does not grow with the depth. */
static void
write_strictly (ZoeJson *json, const ZoeValue *container, GString *out)
{
  ZoeJson scanner = { container->at + container->size };
  ZoeValue token;

  for (const char *at = container->at; at != NULL && at < scanner.end;) {
    at = zoe_json_skip_space (&scanner, at);
    if ((*at == '}' || *at == ']') && out->str[out->len - 1] == ',')
      g_string_truncate (out, out->len - 1);

    if (strchr ("{}[]:,", *at) != NULL)
      g_string_append_c (out, *at++);
    else if ((at = zoe_json_scan_value (&scanner, at, &token, 0)) != NULL && token.type == ZOE_JSON_STRING)
      write_string (json, &token, out);
    else
      write_scalar (&token, out);
  }
}

ZoeString
zoe_json_decode (ZoeJson *json, const ZoeValue *value)
{
  GString *out = g_string_sized_new (value->size + ZOE_JSON_PADDING);

  (value->type == ZOE_JSON_STRING ? decode_string : write_strictly) (json, value, out);
  g_string_append_len (out, nothing, sizeof nothing);

  ZoeString text = { out->str, out->len - sizeof nothing };
  g_ptr_array_add (json->decoded, g_string_free (out, FALSE));
  return text;
}

char *
zoe_json_mend (char *text, gsize size, guint most_depth)
{
  ZoeJson json = { memset (text + size, 0, ZOE_JSON_PADDING) };
  const char *start = zoe_json_skip_space (&json, text);
  ZoeValue value;
  const char *end = zoe_json_scan_value (&json, start, &value, ZOE_JSON_MAX_DEPTH - most_depth);

  if (end == NULL || zoe_json_skip_space (&json, end) != json.end)
    return NULL;
  if (!json.is_lax && end - start == (gssize) size)
    return text + size;

  g_autoptr (GPtrArray) decoded = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) out = g_string_sized_new (size);
  json.decoded = decoded;
  write_strictly (&json, &(ZoeValue){ start, (guint32) (end - start) }, out);
  return mempcpy (text, out->str, out->len);
}

gboolean
zoe_json_next (ZoeValue *rest, ZoeValue *key, ZoeValue *value)
{
  if (rest->type != ZOE_JSON_OBJECT && rest->type != ZOE_JSON_ARRAY)
    return FALSE;

  ZoeJson json = { rest->at + rest->size };
  ZoeValue name = zoe_absent_value;
  const char *at = zoe_json_skip_space (&json, rest->at + 1); /* past a bracket or a comma */

  if (at + 1 >= json.end ||
      (rest->type == ZOE_JSON_OBJECT && (at = zoe_json_scan_key (&json, at, &name)) == NULL) ||
      (at = zoe_json_scan_value (&json, at, value, 0)) == NULL)
    return FALSE;
  rest->at = zoe_json_skip_space (&json, at);
  rest->size = (guint32) (json.end - rest->at);
  rest->type = *rest->at == ',' ? rest->type : ZOE_JSON_ABSENT;
  if (key != NULL)
    *key = name;
  return TRUE;
}

ZoeValue
zoe_json_find (ZoeValue object, const char *key)
{
  for (ZoeValue name, value; zoe_json_next (&object, &name, &value);)
    if (zoe_string_is ((ZoeString){ name.at, name.size }, key))
      return value;
  return zoe_absent_value;
}
