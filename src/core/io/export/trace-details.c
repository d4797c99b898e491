/* An event's details, as `args` for every viewer and as `zx` for ours. */
#include "io/export/trace-private.h"

#include <math.h>

#define LABEL_ROOM 48 /* with the punctuation around a detail */

/* Details that mean something in another viewer. A key that they have follows the label. */
static const char *const labels[G_MAXUINT8 + 1] = {
  [ZOE_DETAIL_ALLOCATIONS] = "allocations",
  [ZOE_DETAIL_ALLOCATED_BYTES] = "allocated bytes",
  [ZOE_DETAIL_FREES] = "frees",
  [ZOE_DETAIL_FREED_BYTES] = "freed bytes",
  [ZOE_DETAIL_TICKS] = "ticks",
  [ZOE_DETAIL_FIBER] = "fiber",
  [ZOE_DETAIL_GRAPH] = "graph",
  [ZOE_DETAIL_NODE] = "node",
  [ZOE_DETAIL_COUNTER_DELTA] = "added to",
  [ZOE_DETAIL_HOLDER] = "holder tid",
  [ZOE_DETAIL_MESSAGE] = "message",
};

static char *
room_for (ZoeTrace *trace, const ZoeDetail *detail, ZoeFragment key)
{
  gboolean is_text = (detail->kind & ZOE_FORM_MASK) == ZOE_FORM_TEXT;

  return zoe_text_room (trace->text, LABEL_ROOM + key.length +
                                         (is_text ? zoe_json_room (detail->natural) : ZOE_NUMBER_ROOM));
}

static char *
put_value (char *out, const ZoeTrace *trace, const ZoeDetail *detail)
{
  switch (detail->kind & ZOE_FORM_MASK) {
  case ZOE_FORM_INTEGER:
    return zoe_put_integer (out, detail->integer);
  case ZOE_FORM_REAL:
    return zoe_put_json_double (out, detail->real);
  case ZOE_FORM_TRACK:
    return zoe_put_natural (out, zoe_trace_find_thread (trace, detail->natural, (ZoeTraceThread){ 0 }).tid);
  case ZOE_FORM_TEXT:
    return zoe_put_json_string (out, detail->text, detail->natural);
  default:
    return zoe_put_natural (out, detail->natural);
  }
}

/* Adds the members of an object of arguments, after `opener`. FALSE if it is not an object with some. */
static gboolean
add_members (ZoeTrace *trace, const char *opener, const ZoeDetail *detail)
{
  char *brace = zoe_put_text (room_for (trace, detail, (ZoeFragment){ 0 }), opener) - 1;
  char last = *brace;
  char *end = zoe_put_json_value (brace, detail->text, detail->natural);

  if (end == NULL || *brace != '{' || brace[1 + strspn (brace + 1, " ")] == '}')
    return FALSE;
  *brace = last;
  trace->text->at = end - 1;
  return TRUE;
}

/* Returns whether a reader will make the same detail of it. */
static gboolean
add_argument (ZoeTrace *trace, const char *opener, const ZoeDetail *detail)
{
  if (detail->kind == ZOE_DETAIL_JSON && detail->key == 0 && add_members (trace, opener, detail))
    return TRUE;

  const char *label = labels[detail->kind];
  ZoeFragment key = detail->key != 0 ? zoe_trace_quote (trace, detail->key) : (ZoeFragment){ "\"\"", 2 };
  char *out = zoe_put_text (zoe_put_text (room_for (trace, detail, key), opener), "\""), *end = NULL;

  if (label != NULL)
    out = zoe_put_text (zoe_put_text (out, label), detail->key != 0 ? " " : "");
  out = zoe_put_text (mempcpy (out, key.text + 1, key.length - 1), ":");
  if (detail->kind == ZOE_DETAIL_BOOL)
    end = zoe_put_text (out, detail->natural ? "true" : "false");
  else if (detail->kind == ZOE_DETAIL_JSON)
    end = zoe_put_json_value (out, detail->text, detail->natural);
  trace->text->at = end != NULL ? end : put_value (out, trace, detail);

  return label == NULL && detail->key != 0 && (detail->kind != ZOE_DETAIL_JSON || end != NULL) &&
         (detail->kind != ZOE_DETAIL_DOUBLE || isfinite (detail->real));
}

static void
add_exact (ZoeTrace *trace, ZoeBytes details)
{
  const char *separator = "";

  zoe_text_add (trace->text, ",\"zx\":[");
  for (ZoeDetail detail; zoe_detail_get (&details, &detail); separator = ",") {
    ZoeFragment key = detail.key != 0 ? zoe_trace_quote (trace, detail.key) : (ZoeFragment){ "0", 1 };
    char *out = zoe_put_natural (zoe_put_text (room_for (trace, &detail, key), separator), detail.kind);

    out = zoe_put_text (zoe_put_fragment (zoe_put_text (out, ","), key), ",");
    trace->text->at = put_value (out, trace, &detail);
  }
  zoe_text_add (trace->text, "]");
}

void
zoe_trace_add_details (ZoeTrace *trace, const ZoeEvent *event)
{
  gboolean has_arguments = (event->zone.flags & ZOE_ZONE_UNFINISHED) != 0, is_exact = !has_arguments;
  ZoeBytes details = event->details;

  if (has_arguments)
    zoe_text_add (trace->text, ",\"args\":{\"unfinished\":true");
  for (ZoeDetail detail; zoe_detail_get (&details, &detail);) {
    /* Every member of a counter's arguments would be a series. */
    if (event->lane < ZOE_LANE_COUNTERS &&
        (zoe_detail_is_argument (&detail) || labels[detail.kind] != NULL)) {
      is_exact &= add_argument (trace, has_arguments ? "," : ",\"args\":{", &detail);
      has_arguments = TRUE;
    } else {
      is_exact = FALSE;
    }
  }
  if (has_arguments)
    zoe_text_add (trace->text, "}");
  if (!is_exact)
    add_exact (trace, event->details);
}
