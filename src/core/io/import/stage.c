#include "io/import/stage.h"

#include "io/import/arguments.h"
#include "io/import/async.h"
#include "io/import/flows.h"
#include "io/import/metadata.h"
#include "io/import/producers.h"
#include "io/import/samples.h"

#define FLOW_FIELDS (1U << ZOE_FIELD_FLOW_IN | 1U << ZOE_FIELD_FLOW_OUT)

gboolean
zoe_event_read_time (ZoeStaging *trace, const ZoeRawEvent *event, ZoeExactTime *time)
{
  ZoeTimeResult result = zoe_parse_time (zoe_field_text (trace, event, ZOE_FIELD_TIME), time);

  if (G_UNLIKELY (result != ZOE_TIME_READ))
    zoe_note_repair (trace, result == ZOE_TIME_TOO_LARGE ? ZOE_REPAIR_HUGE_TIME : ZOE_REPAIR_NO_TIME,
                     event->line);
  return result == ZOE_TIME_READ;
}

/* Only the one way of writing each number, so that different texts stay different. */
static gboolean
read_hexadecimal (ZoeString text, guint64 *number)
{
  if (text.size < 3 || text.size > 17 || text.at[1] != 'x' || (text.at[2] == '0' && text.size > 3))
    return FALSE;
  *number = 0;
  for (gsize i = 2; i < text.size; i++) {
    if (!g_ascii_isxdigit (text.at[i]) || g_ascii_isupper (text.at[i]))
      return FALSE;
    *number = *number << 4 | (guint64) g_ascii_xdigit_value (text.at[i]);
  }
  return TRUE;
}

guint64
zoe_number_id (ZoeStaging *trace, const ZoeValue *id)
{
  ZoeString text = zoe_id_text (trace, id);
  guint64 number;

  if (*text.at == '0' && read_hexadecimal (text, &number))
    return (guint64) 1 << ZOE_ID_BITS | number;
  if ((*text.at != '0' || text.size == 1) && zoe_parse_natural (text, &number) && number >> ZOE_ID_BITS == 0)
    return number;
  return (guint64) 2 << ZOE_ID_BITS |
         zoe_staging_get_name (trace, ZOE_DOMAIN_ID, 0, text, ZOE_LITERAL (""))->number;
}

static ZoeValue
find_id (const ZoeRawEvent *event, gboolean *is_local)
{
  ZoeValue both = *zoe_event_get (event, ZOE_FIELD_ID2), key, id = *zoe_event_get (event, ZOE_FIELD_ID);

  *is_local = id.type == ZOE_JSON_ABSENT && zoe_json_next (&both, &key, &id) &&
              zoe_string_is ((ZoeString){ key.at, key.size }, "local");
  return id;
}

ZoeEventId
zoe_event_read_id (ZoeStaging *trace, const ZoeRawEvent *event)
{
  gboolean is_local;
  ZoeValue id = find_id (event, &is_local);

  return (ZoeEventId){ zoe_number_id (trace, &id), is_local, id.type != ZOE_JSON_ABSENT };
}

static ZoePlace *
read_place (ZoeStaging *trace, const ZoeRawEvent *event, const ZoeValue *name)
{
  ZoeString text = zoe_json_text (&trace->json, name),
            category = zoe_field_text (trace, event, ZOE_FIELD_CATEGORY);

  return zoe_event_has (event, ZOE_FIELD_COLOR)
             ? zoe_staging_get_place (trace, text, category,
                                      zoe_find_color (zoe_field_text (trace, event, ZOE_FIELD_COLOR)))
             : zoe_staging_get_event_place (trace, text, category);
}

/* Of an `X` event. Returns FALSE if it is to be skipped. */
static gboolean
read_end (ZoeStaging *trace, const ZoeRawEvent *event, ZoeExactTime start, ZoeSlice *slice)
{
  ZoeExactTime length;
  ZoeTimeResult result = zoe_parse_time (zoe_field_text (trace, event, ZOE_FIELD_LENGTH), &length);

  if (G_UNLIKELY (result == ZOE_TIME_NO_NUMBER)) {
    result = zoe_parse_time (zoe_field_text (trace, event, ZOE_FIELD_THREAD_LENGTH), &length);
    if (result != ZOE_TIME_READ || length.nanoseconds <= 0) {
      slice->kind = ZOE_SLICE_UNFINISHED;
      return TRUE;
    }
    zoe_note_repair (trace, ZOE_REPAIR_THREAD_LENGTH, event->line);
  }

  if (G_UNLIKELY (result == ZOE_TIME_READ ? length.nanoseconds < 0
                                          : *zoe_event_get (event, ZOE_FIELD_LENGTH)->at == '-')) {
    zoe_note_repair (trace, ZOE_REPAIR_NEGATIVE_LENGTH, event->line);
    return TRUE;
  }
  if (G_LIKELY (result == ZOE_TIME_READ &&
                zoe_time_in_range (slice->end = zoe_time_round (zoe_time_add (start, length)))))
    return TRUE;
  zoe_note_repair (trace, ZOE_REPAIR_HUGE_TIME, event->line);
  return FALSE;
}

/* "name.series", or "name[id].series". A series that is unnamed, or is only called "value", adds nothing. */
static void
stage_counter (ZoeStaging *trace, const ZoeRawEvent *event, ZoeStagedProcess *process, ZoeSlice sample)
{
  ZoeString name = zoe_field_text (trace, event, ZOE_FIELD_NAME);
  g_autoptr (GString) title = g_string_append_len (g_string_sized_new (100), name.at, (gssize) name.size);
  guint before = zoe_count (process->counters);
  gboolean is_local;
  ZoeValue id = find_id (event, &is_local);

  if (id.type != ZOE_JSON_ABSENT) {
    ZoeString text = zoe_id_text (trace, &id);
    g_string_append_printf (title, "[%.*s]", (int) text.size, text.at);
  }

  /* Each series repeats it. The byte past the limit is left, so that the cut is noted. */
  gsize stem = MIN (title->len, ZOE_MAX_TEXT + 1);
  for (const ZoeMember *member = event->arguments.items;
       member < event->arguments.items + event->arguments.count; member++) {
    ZoeString series = zoe_json_text (&trace->json, &member->key);

    if (!zoe_parse_real (zoe_json_text (&trace->json, &member->value), &sample.value))
      continue;
    g_string_truncate (title, stem);
    if (series.size > 0 && (stem == 0 || !zoe_string_is (series, "value")))
      g_string_append_len (g_string_append (title, stem > 0 ? "." : ""), series.at, (gssize) series.size);
    sample.place =
        zoe_staging_get_place (trace, (ZoeString){ title->str, title->len }, ZOE_LITERAL (""), 0)->index;
    zoe_append (process->counters, sample);
  }
  if (zoe_count (process->counters) == before)
    zoe_note_repair (trace, ZOE_REPAIR_NO_VALUE, event->line);
}

static void
stage_on_thread (ZoeStaging *trace, const ZoeRawEvent *event, ZoeStagedThread *thread, ZoeSlice *slice)
{
  ZoePlace *place = read_place (trace, event, zoe_event_get (event, ZOE_FIELD_NAME));
  ZoeString extent = zoe_field_text (trace, event, ZOE_FIELD_EXTENT);
  gboolean is_instant = slice->kind == ZOE_SLICE_INSTANT;
  gboolean is_shared = is_instant && (*extent.at == 'p' || *extent.at == 'g');

  if (place->role != ZOE_ROLE_NONE && !is_instant)
    thread = zoe_recognise_slice (trace, event, place, thread, slice->start);

  ZoeList **list = is_shared ? &thread->process->instants : is_instant ? &thread->instants : &thread->slices;
  slice->place = place->index;
  slice->order = zoe_count (*list);
  slice->details = zoe_stash_arguments (trace, event, place, thread->process,
                                        is_shared    ? &trace->stash
                                        : is_instant ? &thread->instants_stash
                                                     : &thread->stash);
  zoe_append_item (list, slice, sizeof *slice);
}

static void
stage_async (ZoeStaging *trace, const ZoeRawEvent *event, char phase, const ZoeStagedThread *thread,
             ZoeSlice *slice)
{
  const ZoeValue *step = zoe_members_find (&event->arguments, "step");
  gboolean is_named_step = (phase == 'T' || phase == 'p') && step->size > 0;
  ZoePlace *place = read_place (trace, event, is_named_step ? step : zoe_event_get (event, ZOE_FIELD_NAME));

  slice->place = place->index;
  slice->details = zoe_stash_arguments (trace, event, place, thread->process, &trace->stash);
  zoe_stage_async (trace, event, strchr ("ben", phase) == NULL, thread, slice);
}

/* Returns whether it is of a phase that draws nothing by its own time. */
static gboolean
stage_timeless (ZoeStaging *trace, const ZoeRawEvent *event, char phase)
{
  if (phase == 'M')
    zoe_stage_metadata (trace, event);
  else if (phase == 'P')
    zoe_stage_sample (trace, event);
  else if (phase == 'v' || phase == 'V')
    zoe_note_repair (trace, ZOE_REPAIR_MEMORY_DUMP, event->line);
  else if (phase == '(' || phase == ')')
    zoe_note_repair (trace, ZOE_REPAIR_CONTEXT, event->line);
  else if (phase == 'T' && zoe_event_has (event, ZOE_FIELD_LENGTH) &&
           !zoe_event_read_id (trace, event).is_given)
    zoe_note_repair (trace, ZOE_REPAIR_THREAD_STATE, event->line);
  else if (phase == 'T')
    return FALSE;
  else if (phase != 'c')
    zoe_note_repair (trace, ZOE_REPAIR_PHASE, event->line);
  return TRUE;
}

typedef enum {
  NO_ROUTE,
  TO_THREAD,
  TO_ASYNC,
  TO_FLOWS,
  TO_COUNTERS,
} Route;

static const struct {
  guint8 route;
  guint8 kind;
} phases[256] = {
  ['X'] = { TO_THREAD, ZOE_SLICE_WHOLE },
  ['B'] = { TO_THREAD, ZOE_SLICE_BEGIN },
  ['E'] = { TO_THREAD, ZOE_SLICE_END },
  ['i'] = { TO_THREAD, ZOE_SLICE_INSTANT },
  ['I'] = { TO_THREAD, ZOE_SLICE_INSTANT },
  ['R'] = { TO_THREAD, ZOE_SLICE_INSTANT },
  ['N'] = { TO_THREAD, ZOE_SLICE_INSTANT },
  ['O'] = { TO_THREAD, ZOE_SLICE_INSTANT },
  ['D'] = { TO_THREAD, ZOE_SLICE_INSTANT },
  ['b'] = { TO_ASYNC, ZOE_SLICE_BEGIN },
  ['e'] = { TO_ASYNC, ZOE_SLICE_END },
  ['n'] = { TO_ASYNC, ZOE_SLICE_INSTANT },
  ['S'] = { TO_ASYNC, ZOE_SLICE_BEGIN },
  ['F'] = { TO_ASYNC, ZOE_SLICE_END },
  ['T'] = { TO_ASYNC, ZOE_SLICE_STEP_INTO },
  ['p'] = { TO_ASYNC, ZOE_SLICE_STEP_PAST },
  ['s'] = { TO_FLOWS },
  ['t'] = { TO_FLOWS },
  ['f'] = { TO_FLOWS },
  ['C'] = { TO_COUNTERS },
};

void
zoe_stage_event (ZoeStaging *trace, const ZoeRawEvent *event)
{
  const ZoeValue *given = zoe_event_get (event, ZOE_FIELD_PHASE);
  char phase = (char) (given->type == ZOE_JSON_STRING ? *zoe_json_text (&trace->json, given).at : 0);
  Route route = phases[(guint8) phase].route;
  ZoeExactTime time;

  if ((G_UNLIKELY (route == NO_ROUTE || phase == 'T') && stage_timeless (trace, event, phase)) ||
      !zoe_event_read_time (trace, event, &time))
    return;

  gint64 start = zoe_time_round (time);
  ZoeSlice slice = { start, .end = start, .kind = phases[(guint8) phase].kind,
                     .line = (guint32) MIN (event->line, G_MAXUINT32) };
  if (phase == 'X' && !read_end (trace, event, time, &slice))
    return;

  ZoeStagedThread *thread = zoe_event_thread (trace, event);
  zoe_span_cover (&trace->span, slice.start, slice.end);
  if (route == TO_THREAD)
    stage_on_thread (trace, event, thread, &slice);
  else if (route == TO_FLOWS)
    zoe_stage_flow (trace, event, phase, thread,
                    read_place (trace, event, zoe_event_get (event, ZOE_FIELD_NAME)), start);
  else if (route == TO_ASYNC)
    stage_async (trace, event, phase, thread, &slice);
  else
    stage_counter (trace, event, thread->process, slice);

  if (G_UNLIKELY (event->present & FLOW_FIELDS) && (route == TO_THREAD || route == TO_ASYNC))
    zoe_stage_bound_flow (trace, event, thread, &slice);
}
