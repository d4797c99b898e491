#include "io/import/flows.h"

#include "io/import/arguments.h"
#include "io/import/stage.h"
#include "store/sort.h"

#define MOST_REPEATED 4096 /* bytes of the arguments of a source that has several arrows */
#define BOUND_KEY 0        /* ids given by `bind_id` are apart from all others */

/* At one time, they are taken in this order. */
typedef enum {
  START,
  STEP,
  FINISH,
  FINISH_AT_NEXT_SLICE,
} Phase;

typedef struct {
  guint64 id;
  gint64 time;
  guint32 key; /* all else that ids are told apart by */
  guint32 place : ZOE_PLACE_BITS;
  guint32 phase : 2;
  guint32 thread;
  guint32 details;
} End;

void
zoe_stage_flow (ZoeStaging *trace, const ZoeRawEvent *event, char phase, const ZoeStagedThread *thread,
                ZoePlace *place, gint64 time)
{
  ZoeEventId id = zoe_event_read_id (trace, event);
  ZoeString scope = zoe_field_text (trace, event, ZOE_FIELD_SCOPE);
  End end = { id.number, time, place->index + 1, place->index, phase == 's' ? START : STEP, thread->index };

  if (!id.is_given) {
    zoe_note_repair (trace, ZOE_REPAIR_NO_ID, event->line);
    return;
  }
  if (phase == 'f')
    end.phase = *zoe_field_text (trace, event, ZOE_FIELD_BINDING).at == 'e' ? FINISH : FINISH_AT_NEXT_SLICE;
  if (id.is_local || scope.size > 0) {
    ZoeString index = { (const char *) &place->index, sizeof place->index };
    end.key = (1U << ZOE_PLACE_BITS) + zoe_staging_get_name (trace, ZOE_DOMAIN_FLOW,
                                                             id.is_local ? thread->process->index + 1 : 0,
                                                             index, scope)
                                           ->number;
  }
  if (event->arguments.count + event->others.count > 0)
    end.details = zoe_stash_arguments (trace, event, place, thread->process, &trace->stash);
  zoe_append (trace->flow_ends, end);
}

static gboolean
is_set (const ZoeRawEvent *event, ZoeEventField field)
{
  char first = *zoe_event_get (event, field)->at;
  return first == 't' || first == 'T' || first == '1';
}

void
zoe_stage_bound_flow (ZoeStaging *trace, const ZoeRawEvent *event, const ZoeStagedThread *thread,
                      const ZoeSlice *slice)
{
  gboolean comes_in = is_set (event, ZOE_FIELD_FLOW_IN), goes_out = is_set (event, ZOE_FIELD_FLOW_OUT);
  End end = { zoe_number_id (trace, zoe_event_get (event, ZOE_FIELD_BIND_ID)),
              slice->start,
              BOUND_KEY,
              slice->place,
              !comes_in  ? START
              : goes_out ? STEP
                         : FINISH,
              thread->index };

  if ((comes_in || goes_out) && !zoe_event_has (event, ZOE_FIELD_BIND_ID))
    zoe_note_repair (trace, ZOE_REPAIR_NO_ID, event->line);
  else if (comes_in || goes_out)
    zoe_append (trace->flow_ends, end);
}

/* `time` itself if there is none. */
static gint64
find_next_start (const ZoeStagedThread *thread, gint64 time)
{
  const ZoeSlice *slices = zoe_items (thread->slices);
  guint low = 0;

  for (guint high = zoe_count (thread->slices); low < high;) {
    guint middle = low + (high - low) / 2;

    if (slices[middle].start < time)
      low = middle + 1;
    else
      high = middle;
  }
  return low < zoe_count (thread->slices) ? slices[low].start : time;
}

static void
join (ZoeStaging *trace, const End *from, const End *to)
{
  ZoeStagedThread *source = trace->threads->pdata[from->thread], *target = trace->threads->pdata[to->thread];
  guint32 first =
      zoe_merge_arguments (trace, &trace->stash, 0, target->process, from->details, source->process);

  ZoeArrow arrow = {
    from->time,
    to->phase == FINISH_AT_NEXT_SLICE ? find_next_start (target, to->time) : to->time,
    to->id,
    from->place,
    zoe_merge_arguments (trace, &trace->stash, first, target->process, to->details, target->process),
    from->thread,
    to->thread,
  };

  source->has_flows = target->has_flows = TRUE;
  zoe_append (target->process->arrows, arrow);
}

static void
limit_repeated_arguments (ZoeStaging *trace, End *source)
{
  if (zoe_bytes_size (zoe_stash_get (&trace->shelf, &trace->stash, source->details)) > MOST_REPEATED) {
    zoe_note_repair (trace, ZOE_REPAIR_LONG_ARGUMENTS, 0);
    source->details = 0;
  }
}

static gboolean
is_end_before (gconstpointer a, gconstpointer b)
{
  const End *left = a, *right = b;

  return left->id != right->id       ? left->id < right->id
         : left->key != right->key   ? left->key < right->key
         : left->time != right->time ? left->time < right->time
                                     : left->phase < right->phase;
}

static gboolean
arrives_before (gconstpointer a, gconstpointer b)
{
  return ((const ZoeArrow *) a)->arrived < ((const ZoeArrow *) b)->arrived;
}

void
zoe_settle_flows (ZoeStaging *trace)
{
  End *ends = zoe_items (trace->flow_ends), *source = NULL;
  guint count = zoe_count (trace->flow_ends), unmatched = 0;
  gboolean has_led = FALSE;

  zoe_sort (ends, count, sizeof *ends, is_end_before);
  for (guint i = 0; i < count; i++) {
    End *end = &ends[i];
    gboolean arrives =
        end->phase != START && source != NULL && source->id == end->id && source->key == end->key;

    if (arrives) {
      if (source != end - 1)
        limit_repeated_arguments (trace, source);
      join (trace, source, end);
      unmatched -= !has_led;
      has_led = TRUE;
    }
    unmatched += !arrives;
    if (end->phase <= STEP) {
      source = end;
      has_led = arrives;
    }
  }
  zoe_drop (trace->flow_ends);
  for (guint i = 0; i < trace->processes->len; i++) {
    ZoeList *arrows = ((ZoeStagedProcess *) trace->processes->pdata[i])->arrows;
    zoe_sort (zoe_items (arrows), zoe_count (arrows), sizeof (ZoeArrow), arrives_before);
  }

  /* They are routine, so they are no notice. */
  g_autofree char *number = g_strdup_printf ("%u", unmatched);
  if (unmatched > 0)
    zoe_staging_add_information (trace, ZOE_LITERAL ("unmatched flow ends"), zoe_string (number));
}
