#include "io/import/samples.h"

#include "io/import/flame-chart.h"
#include "io/import/stage.h"

static ZoeStackFrame *
get_frame (ZoeStaging *trace, guint32 owner, ZoeString id)
{
  ZoeNamed *name = zoe_staging_get_name (trace, ZOE_DOMAIN_STACK_FRAME, owner, id, ZOE_LITERAL (""));

  if (name->item == NULL)
    name->item = zoe_names_allocate (&trace->names, sizeof (ZoeStackFrame));
  return name->item;
}

static ZoeStackProfile *
get_profile (ZoeStaging *trace, ZoeNamed *name, const ZoeStagedThread *thread)
{
  if (name->item == NULL) {
    name->item = zoe_names_allocate (&trace->names, sizeof (ZoeStackProfile));
    *(ZoeStackProfile *) name->item = (ZoeStackProfile){ thread, .number = trace->profiles->len + 1 };
    g_ptr_array_add (trace->profiles, name->item);
  }
  return name->item;
}

static ZoeStackFrame *
define_frame (ZoeStaging *trace, guint32 owner, ZoeString id, ZoeValue object, ZoeValue name)
{
  ZoeValue parent = zoe_json_find (object, "parent"), category = zoe_json_find (object, "category");
  ZoeStackFrame *frame = get_frame (trace, owner, id);

  frame->place = zoe_staging_get_place (
      trace, name.size > 0 ? zoe_json_text (&trace->json, &name) : ZOE_LITERAL ("(anonymous)"),
      zoe_json_text (&trace->json, &category), 0);
  if (parent.type != ZOE_JSON_ABSENT)
    frame->parent = get_frame (trace, owner, zoe_id_text (trace, &parent));
  return frame;
}

void
zoe_stage_stack_frame (ZoeStaging *trace, ZoeString id, ZoeValue frame)
{
  define_frame (trace, 0, id, frame, zoe_json_find (frame, "name"));
}

static void
add_v8_chunk (ZoeStaging *trace, ZoeStackProfile *profile, ZoeValue data, guint64 line)
{
  ZoeValue chunk = zoe_json_find (data, "cpuProfile"), deltas = zoe_json_find (data, "timeDeltas");

  for (ZoeValue nodes = zoe_json_find (chunk, "nodes"), node; zoe_json_next (&nodes, NULL, &node);) {
    ZoeValue id = zoe_json_find (node, "id");
    ZoeStackFrame *frame = define_frame (trace, profile->number, zoe_id_text (trace, &id), node,
                                         zoe_json_find (zoe_json_find (node, "callFrame"), "functionName"));

    for (ZoeValue children = zoe_json_find (node, "children"); zoe_json_next (&children, NULL, &id);)
      get_frame (trace, profile->number, zoe_id_text (trace, &id))->parent = frame;
  }

  for (ZoeValue ids = zoe_json_find (chunk, "samples"), id, delta; zoe_json_next (&ids, NULL, &id);) {
    ZoeExactTime step;

    if (!zoe_json_next (&deltas, NULL, &delta) ||
        zoe_parse_time (zoe_json_text (&trace->json, &delta), &step) != ZOE_TIME_READ ||
        !zoe_time_in_range (profile->elapsed + zoe_time_round (step))) {
      zoe_note_repair (trace, ZOE_REPAIR_NO_TIME, line);
      continue;
    }
    profile->elapsed += zoe_time_round (step);

    ZoeStackSample sample = { profile->elapsed, get_frame (trace, profile->number, zoe_id_text (trace, &id)),
                              line };
    zoe_append (profile->samples, sample);
  }
}

static void
stage_v8 (ZoeStaging *trace, const ZoeRawEvent *event, const ZoeStagedThread *thread, gboolean is_start)
{
  guint64 id = zoe_event_read_id (trace, event).number;
  ZoeValue data = *zoe_members_find (&event->arguments, "data"), start = zoe_json_find (data, "startTime");
  ZoeStackProfile *profile =
      get_profile (trace,
                   zoe_staging_get_name (trace, ZOE_DOMAIN_PROFILE, thread->process->index,
                                         (ZoeString){ (const char *) &id, sizeof id }, ZOE_LITERAL ("")),
                   thread);
  ZoeExactTime time;

  if (is_start && (zoe_parse_time (zoe_json_text (&trace->json, &start), &time) == ZOE_TIME_READ ||
                   zoe_event_read_time (trace, event, &time))) {
    profile->thread = thread;
    profile->start = zoe_time_round (time);
  }
  add_v8_chunk (trace, profile, data, event->line);
}

/* One that has none, or none that makes sense, weighs 1. */
static gboolean
read_weight (ZoeStaging *trace, const ZoeRawEvent *event, double *weight)
{
  const ZoeValue *value = zoe_members_find (&event->others, "weight");

  if (value->type != ZOE_JSON_ABSENT && zoe_parse_real (zoe_json_text (&trace->json, value), weight) &&
      *weight >= 0 && *weight <= (double) G_MAXUINT64)
    return TRUE;
  *weight = 1;
  return FALSE;
}

void
zoe_stage_sample (ZoeStaging *trace, const ZoeRawEvent *event)
{
  const ZoeStagedThread *thread = zoe_event_thread (trace, event);
  const ZoeValue *id = zoe_members_find (&event->others, "sf");
  ZoeString name = zoe_field_text (trace, event, ZOE_FIELD_NAME);
  ZoeExactTime time;

  if (id->type == ZOE_JSON_ABSENT &&
      (zoe_string_is (name, "Profile") || zoe_string_is (name, "ProfileChunk"))) {
    stage_v8 (trace, event, thread, zoe_string_is (name, "Profile"));
  } else if (id->type == ZOE_JSON_ABSENT) {
    zoe_note_repair (trace, ZOE_REPAIR_NO_STACK, event->line);
  } else if (zoe_event_read_time (trace, event, &time)) {
    ZoeStackProfile *profile =
        get_profile (trace,
                     zoe_staging_get_name (trace, ZOE_DOMAIN_SAMPLED_THREAD, thread->index, ZOE_LITERAL (""),
                                           ZOE_LITERAL ("")),
                     thread);
    ZoeStackSample sample = { zoe_time_round (time), get_frame (trace, 0, zoe_id_text (trace, id)),
                              event->line };

    profile->has_weights |= read_weight (trace, event, &sample.weight);
    profile->lacks_pid = !zoe_event_has (event, ZOE_FIELD_PID);
    zoe_append (profile->samples, sample);
  }
}

void
zoe_settle_samples (ZoeStaging *trace)
{
  g_autoptr (GHashTable) by_tid = g_hash_table_new (g_str_hash, g_str_equal);

  /* Samples with no pid belong to a thread of that tid, if there is one. */
  for (guint i = 0; trace->profiles->len > 0 && i < trace->threads->len; i++) {
    ZoeStagedThread *thread = trace->threads->pdata[i];

    if (thread->base == thread && (thread->slices != NULL || thread->name != NULL))
      g_hash_table_insert (by_tid, (gpointer) thread->id->text, thread);
  }
  for (guint i = 0; i < trace->profiles->len; i++) {
    ZoeStackProfile *profile = trace->profiles->pdata[i];

    if (profile->lacks_pid && g_hash_table_contains (by_tid, profile->thread->id->text))
      profile->thread = g_hash_table_lookup (by_tid, profile->thread->id->text);
    if (profile->samples != NULL)
      zoe_draw_profile (trace, profile);
    zoe_drop (profile->samples);
  }
}

void
zoe_clear_samples (ZoeStaging *trace)
{
  for (guint i = 0; i < trace->profiles->len; i++)
    zoe_drop (((ZoeStackProfile *) trace->profiles->pdata[i])->samples);
}
