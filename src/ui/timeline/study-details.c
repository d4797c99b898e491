/* The arguments, allocations and the like that an event carries. */
#include "ui/timeline/describe.h"
#include "ui/timeline/study.h"

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>

#define MOST_ARGUMENTS 100

typedef struct {
  ZoeStudy *study;
  guint count;
} Lister;

static void
add_argument (Lister *lister, const char *name, char *value)
{
  if (lister->count == 0)
    zoe_study_add (lister->study, ZOE_LINE_HEADING, _ ("Arguments"), NULL);
  if (lister->count++ < MOST_ARGUMENTS)
    zoe_study_add (lister->study, ZOE_LINE_PLAIN, name, value);
  else
    g_free (value);
}

/* A string loses its quotes and escapes. Anything else stays as written, with every digit. */
static char *
read_json_value (const char *start, const char *end)
{
  char *text = g_strstrip (g_strndup (start, end - start));
  g_autoptr (JsonNode) node =
      *text == '"' && g_str_has_suffix (text, "\"") ? json_from_string (text, NULL) : NULL;
  if (!node || json_node_get_value_type (node) != G_TYPE_STRING)
    return text;

  g_free (text);
  return g_utf8_make_valid (json_node_get_string (node), -1);
}

/* Only the outermost members are parted, so their depth costs nothing. */
static void
add_json_members (Lister *lister, const char *object)
{
  const char *member = NULL, *colon = NULL;
  gboolean is_quoted = FALSE;
  int depth = 0;

  for (const char *at = object; *at; at++) {
    if (is_quoted) {
      is_quoted = *at != '"';
      at += *at == '\\' && at[1];
      continue;
    }
    if (depth == 1 && member && colon && (*at == ',' || *at == '}')) {
      g_autofree char *name = read_json_value (member, colon);
      add_argument (lister, name, read_json_value (colon + 1, at));
    }
    is_quoted = *at == '"';
    depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
    if (depth == 1 && (*at == '{' || *at == ',')) {
      member = at + 1;
      colon = NULL;
    } else if (depth == 1 && *at == ':') {
      colon = at;
    }
  }
}

/* The shorter of the two, unless it would read back as another number. */
static char *
format_real (double value)
{
  g_autofree char *brief = g_strdup_printf ("%.15g", value);
  return g_strtod (brief, NULL) == value ? g_steal_pointer (&brief) : g_strdup_printf ("%.17g", value);
}

static char *
format_value (const ZoeDetail *detail)
{
  switch (detail->kind & ZOE_FORM_MASK) {
  case ZOE_FORM_INTEGER:
    return g_strdup_printf ("%" G_GINT64_FORMAT, detail->integer);
  case ZOE_FORM_REAL:
    return format_real (detail->real);
  case ZOE_FORM_TEXT:
    return g_utf8_make_valid (detail->natural ? detail->text : "", (gssize) detail->natural);
  default:
    return detail->kind == ZOE_DETAIL_BOOL ? g_strdup (detail->natural ? "true" : "false")
                                           : g_strdup_printf ("%" G_GUINT64_FORMAT, detail->natural);
  }
}

static void
add_arguments (ZoeStudy *study, ZoeBytes details)
{
  Lister lister = { study };

  for (ZoeDetail detail; zoe_detail_get (&details, &detail);) {
    if (!zoe_detail_is_argument (&detail))
      continue;

    const char *name = study->capture->sites[detail.key].name;
    g_autofree char *value = format_value (&detail);
    if (detail.kind != ZOE_DETAIL_JSON)
      add_argument (&lister, name, g_steal_pointer (&value));
    else if (detail.key)
      add_argument (&lister, name, read_json_value (value, value + strlen (value)));
    else
      add_json_members (&lister, value);
  }
  if (lister.count > MOST_ARGUMENTS)
    zoe_study_add (study, ZOE_LINE_PLAIN, _ ("Not listed"), zoe_format_count (lister.count - MOST_ARGUMENTS));
}

static void
add_own_detail (ZoeStudy *study, const ZoeDetail *detail)
{
  static const char *const captions[ZOE_DETAIL_PHASE + 1] = {
    [ZOE_DETAIL_ALLOCATIONS] = N_ ("Allocations"),
    [ZOE_DETAIL_ALLOCATED_BYTES] = N_ ("Allocated"),
    [ZOE_DETAIL_FREES] = N_ ("Frees"),
    [ZOE_DETAIL_FREED_BYTES] = N_ ("Freed"),
    [ZOE_DETAIL_TICKS] = N_ ("Ticks"),
    [ZOE_DETAIL_FIBER] = N_ ("Fiber"),
    [ZOE_DETAIL_ID] = N_ ("ID"),
    [ZOE_DETAIL_GRAPH] = N_ ("Graph"),
    [ZOE_DETAIL_NODE] = N_ ("Node"),
    [ZOE_DETAIL_PHASE] = N_ ("Phase"),
  };
  const char *key = study->capture->sites[detail->key].name;

  if (detail->kind == ZOE_DETAIL_COUNTER_DELTA)
    zoe_study_add (study, ZOE_LINE_PLAIN, key, g_strdup_printf ("%+.15g", detail->real));
  if (detail->kind >= G_N_ELEMENTS (captions) || !captions[detail->kind])
    return;

  gboolean is_size = detail->kind == ZOE_DETAIL_ALLOCATED_BYTES || detail->kind == ZOE_DETAIL_FREED_BYTES;
  zoe_study_add (study, ZOE_LINE_PLAIN, _ (captions[detail->kind]),
                 is_size       ? g_format_size (detail->natural)
                 : detail->key ? g_strdup (key)
                               : format_value (detail));
}

void
zoe_study_add_details (ZoeStudy *study, ZoeBytes details)
{
  ZoeBytes rest = details;
  guint most = study->lines->len + MOST_ARGUMENTS;

  for (ZoeDetail detail; study->lines->len < most && zoe_detail_get (&rest, &detail);)
    add_own_detail (study, &detail);
  add_arguments (study, details);
}
