#include "report/json.h"

void
zoe_json_set_notices (JsonObject *object, GStrv notices)
{
  JsonArray *array = json_array_new ();

  for (; *notices != NULL; notices++)
    json_array_add_string_element (array, *notices);
  json_object_set_array_member (object, "notices", array);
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
