#include "report/json.h"

#include "report/notices.h"

#include <math.h>

void
zoe_json_set_texts (JsonObject *object, const char *key, GStrv texts)
{
  JsonArray *array = json_array_new ();

  for (; *texts != NULL; texts++)
    json_array_add_string_element (array, *texts);
  json_object_set_array_member (object, key, array);
}

void
zoe_json_set_notices (JsonObject *object, GStrv notices)
{
  zoe_json_set_texts (object, "notices", notices);
}

void
zoe_json_set_alignment (JsonObject *object, const ZoeCapture *capture)
{
  g_autofree char *alignment = zoe_capture_describe_alignment (capture);

  if (alignment != NULL)
    json_object_set_string_member (object, "gpu_alignment", alignment);
  if (capture->gpu_alignment > 0)
    json_object_set_int_member (object, "gpu_alignment_ns", capture->gpu_alignment);
}

void
zoe_json_set_real (JsonObject *object, const char *key, double value)
{
  if (isfinite (value))
    json_object_set_double_member (object, key, value);
  else
    json_object_set_null_member (object, key);
}

static void
append_node (GString *text, JsonNode *node, gboolean is_indented)
{
  g_autofree char *json = json_to_string (node, is_indented);
  g_autoptr (GString) escaped = g_string_new (json);

  /* json-glib 1.6 escapes every control character but this one. */
  g_string_replace (escaped, "\x1f", "\\u001f", 0);
  g_string_append_len (text, escaped->str, (gssize) escaped->len);
  json_node_unref (node);
}

void
zoe_json_append (GString *text, JsonNode *node)
{
  append_node (text, node, FALSE);
}

void
zoe_json_append_text (GString *text, const char *value)
{
  gsize plain = 0;

  while (g_ascii_isprint (value[plain]) && value[plain] != '"' && value[plain] != '\\')
    plain++;
  if (value[plain] != '\0') {
    zoe_json_append (text, json_node_init_string (json_node_alloc (), value));
    return;
  }

  char *quoted = zoe_append_room (text, plain + 2);
  quoted[0] = quoted[plain + 1] = '"';
  memcpy (quoted + 1, value, plain);
}

void
zoe_json_append_real (GString *text, double value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (fabs (value) < 1e15 && value == (double) (gint64) value) {
    zoe_append_integer (text, (gint64) value);
    zoe_append_text (text, ".0");
  } else {
    zoe_append_text (text, isfinite (value) ? g_ascii_dtostr (digits, sizeof digits, value) : "null");
  }
}

char *
zoe_json_print_after (GString *members, JsonObject *object)
{
  gsize brace = members->len;

  append_node (members, json_node_init_object (json_node_alloc (), object), TRUE);
  json_object_unref (object);
  if (brace > 0)
    members->str[brace] = ',';
  return g_string_free (g_string_append_c (members, '\n'), FALSE);
}

char *
zoe_json_print (JsonObject *object)
{
  return zoe_json_print_after (g_string_new (NULL), object);
}
