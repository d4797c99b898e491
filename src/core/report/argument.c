#include "report/argument.h"

#include <json-glib/json-glib.h>

static char *
print_real (double value)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (number, sizeof number, "%.15g", value);
  return g_strdup (g_ascii_strtod (number, NULL) == value ? number
                                                          : g_ascii_dtostr (number, sizeof number, value));
}

/* `member` is NULL for the whole value. */
static char *
print_json (const ZoeDetail *detail, const char *member)
{
  g_autofree char *text = g_utf8_make_valid (detail->text, (gssize) detail->natural);

  /* Parsing is slow, and most zones do not have the member. Only an escape could hide its name. */
  if (member != NULL && strstr (text, member) == NULL && strchr (text, '\\') == NULL)
    return NULL;

  g_autoptr (JsonNode) root = json_from_string (text, NULL);
  JsonNode *node = root;
  if (root != NULL && member != NULL)
    node =
        JSON_NODE_HOLDS_OBJECT (root) ? json_object_get_member (json_node_get_object (root), member) : NULL;
  if (node == NULL)
    return member == NULL ? g_steal_pointer (&text) : NULL;
  if (json_node_get_value_type (node) == G_TYPE_DOUBLE)
    return print_real (json_node_get_double (node));
  return json_node_get_value_type (node) == G_TYPE_STRING ? json_node_dup_string (node)
                                                          : json_to_string (node, FALSE);
}

static char *
print_value (const ZoeDetail *detail)
{
  switch (detail->kind) {
  case ZOE_DETAIL_UINT:
    return g_strdup_printf ("%" G_GUINT64_FORMAT, detail->natural);
  case ZOE_DETAIL_INT:
    return g_strdup_printf ("%" G_GINT64_FORMAT, detail->integer);
  case ZOE_DETAIL_BOOL:
    return g_strdup (detail->natural != 0 ? "true" : "false");
  case ZOE_DETAIL_DOUBLE:
    return print_real (detail->real);
  case ZOE_DETAIL_TEXT:
    return g_utf8_make_valid (detail->text, (gssize) detail->natural);
  case ZOE_DETAIL_JSON:
    return print_json (detail, NULL);
  default:
    return NULL;
  }
}

char *
zoe_details_dup_argument (const ZoeCapture *capture, ZoeBytes details, const char *name)
{
  char *value = NULL;

  for (ZoeDetail detail; value == NULL && zoe_detail_get (&details, &detail);) {
    if (detail.kind == ZOE_DETAIL_JSON && detail.key == 0)
      value = print_json (&detail, name);
    else if (g_str_equal (capture->sites[detail.key].name, name))
      value = print_value (&detail);
  }
  return value;
}
