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

char *
zoe_json_print (JsonObject *object)
{
  g_autoptr (JsonNode) root = json_node_new (JSON_NODE_OBJECT);

  json_node_take_object (root, object);
  g_autofree char *json = json_to_string (root, TRUE);
  GString *text = g_string_new (json);

  /* json-glib 1.6 escapes every control character but this one. */
  g_string_replace (text, "\x1f", "\\u001f", 0);
  g_string_append_c (text, '\n');
  return g_string_free (text, FALSE);
}
