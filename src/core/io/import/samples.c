#include "io/import/samples.h"

#include "io/import/arguments.h"
#include "io/import/stage.h"
#include "store/spans.h"

#define BEING_MEASURED G_MAXUINT32

typedef struct Frame {
  struct Frame *parent;
  const ZoePlace *place; /* NULL until it is defined */
  guint32 depth;         /* from 1, once measured */
} Frame;

typedef struct {
  gint64 time; /* from its profile's start */
  Frame *frame;
  guint64 line;
  double weight;
} Sample;

typedef struct {
  const ZoeStagedThread *thread;
  gboolean lacks_pid;
  gboolean has_weights;
  guint32 number; /* from 1. V8's nodes belong to one profile, and other frames to the file */
  gint64 start;
  gint64 elapsed;
  GArray *samples;
} Profile;

static Frame *
get_frame (ZoeStaging *trace, guint32 owner, ZoeText id)
{
  ZoeName *name = zoe_staging_get_name (trace, ZOE_DOMAIN_STACK_FRAME, owner, id, ZOE_LITERAL (""));

  if (name->item == NULL)
    name->item = zoe_names_allocate (&trace->names, sizeof (Frame));
  return name->item;
}

static Profile *
get_profile (ZoeStaging *trace, ZoeName *name, const ZoeStagedThread *thread)
{
  if (name->item == NULL) {
    name->item = zoe_names_allocate (&trace->names, sizeof (Profile));
    *(Profile *) name->item = (Profile){ thread, .number = trace->profiles->len + 1 };
    g_ptr_array_add (trace->profiles, name->item);
  }
  return name->item;
}

static Frame *
define_frame (ZoeStaging *trace, guint32 owner, ZoeText id, ZoeValue object, ZoeValue name)
{
  ZoeValue parent = zoe_json_find (object, "parent"), category = zoe_json_find (object, "category");
  Frame *frame = get_frame (trace, owner, id);

  frame->place = zoe_staging_get_place (
      trace, name.size > 0 ? zoe_json_text (&trace->json, &name) : ZOE_LITERAL ("(anonymous)"),
      zoe_json_text (&trace->json, &category), 0);
  if (parent.type != ZOE_JSON_ABSENT)
    frame->parent = get_frame (trace, owner, zoe_id_text (trace, &parent));
  return frame;
}

void
zoe_stage_stack_frame (ZoeStaging *trace, ZoeText id, ZoeValue frame)
{
  define_frame (trace, 0, id, frame, zoe_json_find (frame, "name"));
}

static void
add_v8_chunk (ZoeStaging *trace, Profile *profile, ZoeValue data, guint64 line)
{
  ZoeValue chunk = zoe_json_find (data, "cpuProfile"), deltas = zoe_json_find (data, "timeDeltas");

  for (ZoeValue nodes = zoe_json_find (chunk, "nodes"), node; zoe_json_next (&nodes, NULL, &node);) {
    ZoeValue id = zoe_json_find (node, "id");
    Frame *frame = define_frame (trace, profile->number, zoe_id_text (trace, &id), node,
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

    Sample sample = { profile->elapsed, get_frame (trace, profile->number, zoe_id_text (trace, &id)), line };
    zoe_append (profile->samples, sample);
  }
}

static void
stage_v8 (ZoeStaging *trace, const ZoeRawEvent *event, const ZoeStagedThread *thread, gboolean is_start)
{
  guint64 id = zoe_event_read_id (trace, event).number;
  ZoeValue data = *zoe_members_find (&event->arguments, "data"), start = zoe_json_find (data, "startTime");
  Profile *profile =
      get_profile (trace,
                   zoe_staging_get_name (trace, ZOE_DOMAIN_PROFILE, thread->process->index,
                                         (ZoeText){ (const char *) &id, sizeof id }, ZOE_LITERAL ("")),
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
  ZoeText name = zoe_field_text (trace, event, ZOE_FIELD_NAME);
  ZoeExactTime time;

  if (id->type == ZOE_JSON_ABSENT && (zoe_text_is (name, "Profile") || zoe_text_is (name, "ProfileChunk"))) {
    stage_v8 (trace, event, thread, zoe_text_is (name, "Profile"));
  } else if (id->type == ZOE_JSON_ABSENT) {
    zoe_note_repair (trace, ZOE_REPAIR_NO_STACK, event->line);
  } else if (zoe_event_read_time (trace, event, &time)) {
    Profile *profile = get_profile (trace,
                                    zoe_staging_get_name (trace, ZOE_DOMAIN_SAMPLED_THREAD, thread->index,
                                                          ZOE_LITERAL (""), ZOE_LITERAL ("")),
                                    thread);
    Sample sample = { zoe_time_round (time), get_frame (trace, 0, zoe_id_text (trace, id)), event->line };

    profile->has_weights |= read_weight (trace, event, &sample.weight);
    profile->lacks_pid = !zoe_event_has (event, ZOE_FIELD_PID);
    zoe_append (profile->samples, sample);
  }
}

/* Gives it and its ancestors their depths, and cuts off a parent that is undefined or closes a loop. */
static void
measure (ZoeStaging *trace, Frame *leaf, GPtrArray *path)
{
  for (Frame *frame = leaf; frame != NULL && frame->depth == 0; frame = frame->parent) {
    frame->depth = BEING_MEASURED;
    g_ptr_array_add (path, frame);
    if (frame->parent != NULL && frame->parent->place == NULL)
      frame->parent = NULL;
  }
  while (path->len > 0) {
    Frame *frame = g_ptr_array_steal_index_fast (path, path->len - 1);

    if (frame->parent != NULL && frame->parent->depth >= ZOE_MAX_DEPTH) {
      zoe_note_repair (trace, ZOE_REPAIR_STACK_LOOP, 0);
      frame->parent = NULL;
    }
    frame->depth = frame->parent != NULL ? frame->parent->depth + 1 : 1;
  }
}

typedef struct {
  ZoeStagedThread *track;
  GPtrArray *path;
  Frame *open;
  guint32 innermost;
  ZoeStaging *trace;
  guint32 weight_key; /* 0 if no sample has a weight */
} Chart;

static guint32
depth_of (const Frame *frame)
{
  return frame != NULL ? frame->depth : 0;
}

/* Until it ends, a slice's value is the weight of its samples. */
static void
end_slice (Chart *chart, gint64 time)
{
  ZoeSlice *slices = zoe_items (chart->track->slices), *ended = &slices[chart->innermost];

  if (chart->weight_key != 0) {
    ZoePacking packing = zoe_packing_start (chart->trace);

    zoe_packing_add (&packing, &(ZoeDetail){ ZOE_DETAIL_DOUBLE, chart->weight_key, .real = ended->value });
    ended->details =
        zoe_stash_put (&chart->trace->shelf, &chart->track->stash, zoe_packing_finish (&packing, 0));
  }
  if (ended->parent != ZOE_NO_SLICE)
    slices[ended->parent].value += ended->value;
  ended->end = time;
  chart->innermost = ended->parent;
}

/* Ends the slices of frames that are not above `next`, and begins those that are new. */
static void
change_stack (Chart *chart, Frame *next, gint64 time)
{
  for (Frame *from = chart->open, *to = next; from != to;) {
    if (from != NULL && from->depth >= depth_of (to)) {
      end_slice (chart, time);
      from = from->parent;
    } else {
      g_ptr_array_add (chart->path, to);
      to = to->parent;
    }
  }
  while (chart->path->len > 0) {
    const Frame *frame = g_ptr_array_steal_index_fast (chart->path, chart->path->len - 1);
    ZoeSlice slice = { time, .place = frame->place->index, .parent = chart->innermost };

    chart->innermost = zoe_count (chart->track->slices);
    zoe_append (chart->track->slices, slice);
  }
  chart->open = next;
}

/* A sample lasts until the next, and the last as long as the one before it. */
static void
draw_profile (ZoeStaging *trace, const Profile *profile)
{
  g_autoptr (GPtrArray) path = g_ptr_array_new ();
  Chart chart = { zoe_staging_add_companion (trace, profile->thread, ZOE_TRACK_SAMPLED),
                  path,
                  NULL,
                  ZOE_NO_SLICE,
                  trace,
                  profile->has_weights
                      ? zoe_process_get_key (trace, profile->thread->process, ZOE_LITERAL ("weight"))
                      : 0 };
  gint64 time = 0, interval = 0;

  g_array_sort (profile->samples, zoe_compare_starts);
  for (guint i = 0; i < profile->samples->len && zoe_staging_may_go_on (trace); i++) {
    const Sample *sample = &g_array_index (profile->samples, Sample, i);

    if (sample->frame->place == NULL || !zoe_time_in_range (profile->start + sample->time)) {
      zoe_note_repair (trace, sample->frame->place == NULL ? ZOE_REPAIR_NO_STACK : ZOE_REPAIR_HUGE_TIME,
                       sample->line);
      continue;
    }
    interval = chart.open != NULL ? profile->start + sample->time - time : 0;
    time = profile->start + sample->time;
    measure (trace, sample->frame, path);
    change_stack (&chart, sample->frame, time);
    g_array_index (chart.track->slices, ZoeSlice, chart.innermost).value += sample->weight;
  }
  time += MIN (interval, ZOE_MAX_TIME - time);
  change_stack (&chart, NULL, time);
  chart.track->n_lanes = 1;
  if (chart.track->slices != NULL)
    zoe_span_cover (&trace->span, g_array_index (chart.track->slices, ZoeSlice, 0).start, time);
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
    Profile *profile = trace->profiles->pdata[i];

    if (profile->lacks_pid && g_hash_table_contains (by_tid, profile->thread->id->text))
      profile->thread = g_hash_table_lookup (by_tid, profile->thread->id->text);
    if (profile->samples != NULL)
      draw_profile (trace, profile);
    zoe_drop (profile->samples);
  }
}

void
zoe_clear_samples (ZoeStaging *trace)
{
  for (guint i = 0; i < trace->profiles->len; i++)
    zoe_drop (((Profile *) trace->profiles->pdata[i])->samples);
}
