#include "io/import/flame-chart.h"

#include "io/import/arguments.h"
#include "store/sort.h"

#define BEING_MEASURED G_MAXUINT32

/* A sample of a few bytes can begin a slice for each frame of a deep stack, so the total is limited. */
#define SLICES_FOR_SAMPLE 256
#define SPARE_SLICES (1 << 22)

/* Gives it and its ancestors their depths, and cuts off a parent that is undefined or closes a loop. */
static void
measure (ZoeStaging *trace, ZoeStackFrame *leaf, GPtrArray *path)
{
  for (ZoeStackFrame *frame = leaf; frame != NULL && frame->depth == 0; frame = frame->parent) {
    frame->depth = BEING_MEASURED;
    g_ptr_array_add (path, frame);
    if (frame->parent != NULL && frame->parent->place == NULL)
      frame->parent = NULL;
  }
  while (path->len > 0) {
    ZoeStackFrame *frame = g_ptr_array_steal_index_fast (path, path->len - 1);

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
  ZoeStackFrame *open;
  guint32 innermost;
  ZoeStaging *trace;
  guint32 weight_key; /* 0 if no sample has a weight */
} Chart;

static guint32
depth_of (const ZoeStackFrame *frame)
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
change_stack (Chart *chart, ZoeStackFrame *next, gint64 time)
{
  for (ZoeStackFrame *from = chart->open, *to = next; from != to;) {
    if (from != NULL && from->depth >= depth_of (to)) {
      end_slice (chart, time);
      from = from->parent;
    } else {
      g_ptr_array_add (chart->path, to);
      to = to->parent;
    }
  }
  while (chart->path->len > 0) {
    const ZoeStackFrame *frame = g_ptr_array_steal_index_fast (chart->path, chart->path->len - 1);
    ZoeSlice slice = { time, .place = frame->place->index, .parent = chart->innermost };

    chart->innermost = zoe_count (chart->track->slices);
    zoe_append (chart->track->slices, slice);
    chart->trace->excess_slices++;
  }
  chart->open = next;
}

/* A sample lasts until the next, and the last as long as the one before it. */
void
zoe_draw_profile (ZoeStaging *trace, const ZoeStackProfile *profile)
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

  zoe_sort (zoe_items (profile->samples), zoe_count (profile->samples), sizeof (ZoeStackSample),
            zoe_starts_before);
  for (guint i = 0; i < profile->samples->len && zoe_staging_may_go_on (trace); i++) {
    const ZoeStackSample *sample = &zoe_list_at (profile->samples, ZoeStackSample, i);

    if (sample->frame->place == NULL || !zoe_time_in_range (profile->start + sample->time)) {
      zoe_note_repair (trace, sample->frame->place == NULL ? ZOE_REPAIR_NO_STACK : ZOE_REPAIR_HUGE_TIME,
                       sample->line);
      continue;
    }
    interval = chart.open != NULL ? profile->start + sample->time - time : 0;
    time = profile->start + sample->time;
    measure (trace, sample->frame, path);
    change_stack (&chart, sample->frame, time);
    zoe_list_at (chart.track->slices, ZoeSlice, chart.innermost).value += sample->weight;
    if ((trace->excess_slices -= SLICES_FOR_SAMPLE) > SPARE_SLICES)
      zoe_staging_fail (trace, "its stack samples make more than %d zones each", SLICES_FOR_SAMPLE);
  }
  time += MIN (interval, ZOE_MAX_TIME - time);
  change_stack (&chart, NULL, time);
  chart.track->n_lanes = 1;
  if (chart.track->slices != NULL)
    zoe_span_cover (&trace->span, zoe_list_at (chart.track->slices, ZoeSlice, 0).start, time);
}
