#include "io/import/metadata.h"

#include "io/import/number.h"

#include <math.h>

static void
take_text (ZoeStaging *trace, const ZoeRawEvent *event, const char *key, const ZoeNamed **known)
{
  const ZoeValue *value = zoe_members_find (&event->arguments, key);
  ZoeString text = zoe_json_text (&trace->json, value);

  if (text.size > ZOE_MAX_TEXT)
    zoe_note_repair (trace, ZOE_REPAIR_LONG_NAME, event->line);
  if (text.size > 0 && value->type != ZOE_JSON_NULL)
    *known = zoe_staging_get_text (trace, (ZoeString){ text.at, MIN (text.size, ZOE_MAX_TEXT) });
}

static void
take_sort_index (ZoeStaging *trace, const ZoeRawEvent *event, double *known)
{
  double index;

  if (zoe_parse_real (zoe_json_text (&trace->json, zoe_members_find (&event->arguments, "sort_index")),
                      &index) &&
      !isnan (index))
    *known = index;
}

/* As "name.key", or as "name" alone for its only argument. */
static void
take_information (ZoeStaging *trace, ZoeString name, const ZoeMembers *arguments)
{
  for (guint i = 0; i < arguments->count; i++) {
    ZoeString key = zoe_json_text (&trace->json, &arguments->items[i].key);
    g_autofree char *path =
        g_strdup_printf ("%.*s.%.*s", (int) MIN (name.size, ZOE_MAX_TEXT), name.at, (int) key.size, key.at);

    zoe_staging_add_information (trace, arguments->count > 1 ? zoe_string (path) : name,
                                 zoe_json_text (&trace->json, &arguments->items[i].value));
  }
}

void
zoe_stage_metadata (ZoeStaging *trace, const ZoeRawEvent *event)
{
  ZoeString name = zoe_field_text (trace, event, ZOE_FIELD_NAME);
  ZoeStagedProcess *process =
      zoe_staging_get_process (trace, zoe_id_text (trace, zoe_event_get (event, ZOE_FIELD_PID)));

  if (zoe_string_is (name, "process_name"))
    take_text (trace, event, "name", &process->name);
  else if (zoe_string_is (name, "process_labels"))
    take_text (trace, event, "labels", &process->labels);
  else if (zoe_string_is (name, "process_sort_index"))
    take_sort_index (trace, event, &process->sort_index);
  else if (zoe_string_is (name, "thread_name"))
    take_text (trace, event, "name", &zoe_event_thread (trace, event)->name);
  else if (zoe_string_is (name, "thread_sort_index"))
    take_sort_index (trace, event, &zoe_event_thread (trace, event)->sort_index);
  else
    take_information (trace, name, &event->arguments);
}

/* A tool that holds numbers as doubles writes one this large with an exponent. */
static void
take_origin (ZoeStaging *trace, ZoeString nanoseconds)
{
  double real;

  if (!zoe_parse_integer (nanoseconds, &trace->origin) && zoe_parse_real (nanoseconds, &real))
    trace->origin = fabs (real) < 0x1p63 ? llround (real) : G_MAXINT64;
}

void
zoe_stage_file_member (ZoeStaging *trace, ZoeString key, ZoeValue value)
{
  ZoeExactTime origin;

  if (value.type == ZOE_JSON_OBJECT &&
      (zoe_string_is (key, "metadata") || zoe_string_is (key, "otherData"))) {
    for (ZoeValue name, member; zoe_json_next (&value, &name, &member);)
      zoe_staging_add_information (trace, zoe_json_text (&trace->json, &name),
                                   zoe_json_text (&trace->json, &member));
    return;
  }

  ZoeString text = zoe_json_text (&trace->json, &value);
  if (zoe_string_is (key, "baseTimeNanoseconds"))
    take_origin (trace, zoe_id_text (trace, &value));
  else if (zoe_string_is (key, "beginningOfTime") && zoe_parse_time (text, &origin) == ZOE_TIME_READ)
    trace->origin = zoe_time_round (origin);
  zoe_staging_add_information (trace, key, text);
}
