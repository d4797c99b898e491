#include "report/outline.h"

#include "report/json.h"

#define INDENT 2

static gboolean
is_just_opened (const GString *text)
{
  return text->str[text->len - 1] == '{' || text->str[text->len - 1] == '[';
}

static void
start_line (const ZoeOutline *outline)
{
  zoe_append_text (outline->text, "\n");
  zoe_append_spaces (outline->text, INDENT * outline->depth);
}

/* Returns the text, for the value. */
static GString *
start_member (const ZoeOutline *outline, const char *key)
{
  if (!is_just_opened (outline->text))
    zoe_append_text (outline->text, ",");
  start_line (outline);
  if (key != NULL) {
    zoe_append_text (outline->text, "\"");
    zoe_append_text (outline->text, key);
    zoe_append_text (outline->text, "\" : ");
  }
  return outline->text;
}

ZoeOutline
zoe_outline_start (void)
{
  return (ZoeOutline){ g_string_new ("{"), 1 };
}

char *
zoe_outline_finish (ZoeOutline *outline, GStrv notices)
{
  zoe_outline_add_texts (outline, "notices", notices);
  zoe_outline_close (outline, '}');
  return g_string_free (g_string_append_c (outline->text, '\n'), FALSE);
}

void
zoe_outline_open (ZoeOutline *outline, const char *key, char bracket)
{
  zoe_append_bytes (start_member (outline, key), &bracket, 1);
  outline->depth++;
}

void
zoe_outline_close (ZoeOutline *outline, char bracket)
{
  outline->depth--;
  if (!is_just_opened (outline->text))
    start_line (outline);
  zoe_append_bytes (outline->text, &bracket, 1);
}

void
zoe_outline_add_text (ZoeOutline *outline, const char *key, const char *text)
{
  if (text != NULL)
    zoe_json_append_text (start_member (outline, key), text);
  else
    zoe_append_text (start_member (outline, key), "null");
}

void
zoe_outline_add_texts (ZoeOutline *outline, const char *key, GStrv texts)
{
  zoe_outline_open (outline, key, '[');
  for (; *texts != NULL; texts++)
    zoe_outline_add_text (outline, NULL, *texts);
  zoe_outline_close (outline, ']');
}

void
zoe_outline_add_integer (ZoeOutline *outline, const char *key, gint64 value)
{
  zoe_append_integer (start_member (outline, key), value);
}

void
zoe_outline_add_real (ZoeOutline *outline, const char *key, double value)
{
  zoe_json_append_real (start_member (outline, key), value);
}

void
zoe_outline_add_flag (ZoeOutline *outline, const char *key, gboolean is_set)
{
  zoe_append_text (start_member (outline, key), is_set ? "true" : "false");
}
