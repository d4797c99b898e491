#include "store/text.h"

void
zoe_append_printable (GString *out, const char *text)
{
  gsize plain = 0;

  while (g_ascii_isprint (text[plain]))
    plain++;
  g_string_append_len (out, text, (gssize) plain);
  if (text[plain] == '\0')
    return;

  g_autofree char *valid = g_utf8_make_valid (text + plain, -1);
  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at)) {
    gunichar character = g_utf8_get_char (at);
    if (g_unichar_iscntrl (character))
      g_string_append_printf (out, "\\u%04x", character);
    else
      g_string_append_unichar (out, character);
  }
}

char *
zoe_printable (const char *text)
{
  GString *out = g_string_new (NULL);
  zoe_append_printable (out, text);
  return g_string_free (out, FALSE);
}

void
zoe_append_csv_field (GString *row, const char *text)
{
  const char *first = text + strspn (text, " ");
  gboolean is_quoted = strpbrk (text, "\",;\t\r\n") != NULL;

  g_string_append (row, is_quoted ? "\"" : "");
  if (*first != '\0' && strchr ("=+-@\t\r\n", *first) != NULL)
    g_string_append_c (row, '\'');
  for (gsize length; *text != '\0'; text += length) {
    if ((length = strcspn (text, "\"\t\r\n")) > 0) {
      g_autofree char *run = g_strndup (text, length);
      zoe_append_printable (row, run);
    } else {
      g_string_append_len (row, *text == '"' ? "\"\"" : text, 1 + (*text == '"'));
      length = 1;
    }
  }
  g_string_append (row, is_quoted ? "\"" : "");
}
