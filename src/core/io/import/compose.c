#include "io/import/compose.h"

#include "io/import/arguments.h"
#include "io/import/async.h"
#include "io/import/flows.h"
#include "io/import/layout.h"
#include "io/import/nesting.h"
#include "io/import/producers.h"
#include "io/import/sites.h"
#include "io/import/stage.h"

#define REPORTING_PERIOD 16384

typedef struct {
  ZoeStaging *trace;
  ZoeSites sites;
  ZoeStagedProcess *process;
  guint32 first_id;
  gint64 shift;
  guint64 slices_done;
  guint64 n_slices;
} Composing;

static void
report_progress (Composing *composing)
{
  ZoeImport *import = composing->trace->import;

  if (G_UNLIKELY (++composing->slices_done % REPORTING_PERIOD == 0))
    import->report_progress (import->data, ZOE_READING_SHARE + (1 - ZOE_READING_SHARE) *
                                                                   (double) composing->slices_done /
                                                                   (double) composing->n_slices);
}

static ZoePacking
start_details (ZoeStaging *trace, const ZoeStash *stash, guint32 ticket)
{
  ZoeBytes arguments = zoe_stash_get (&trace->shelf, stash, ticket);
  ZoePacking packing = zoe_packing_start (trace);

  if (zoe_bytes_remain (&arguments))
    packing.out = mempcpy (packing.out, arguments.at, zoe_bytes_size (arguments));
  return packing;
}

static void
add_thread_detail (const Composing *composing, ZoePacking *packing, ZoeDetailKind kind, guint32 index)
{
  const ZoeStagedThread *thread = composing->trace->threads->pdata[index];
  guint32 process = thread->process != composing->process ? composing->first_id + thread->process->rank : 0;

  if (thread->number != 0)
    zoe_packing_add (packing, &(ZoeDetail){ kind, .natural = zoe_track_key (process, thread->number) });
}

static ZoeBytes
describe_link (const Composing *composing, guint32 ticket, guint64 id, guint32 source, guint32 target)
{
  ZoePacking packing = start_details (composing->trace, &composing->trace->stash, ticket);
  ZoeDetail detail;

  if (zoe_id_get_detail (id, &detail))
    zoe_packing_add (&packing, &detail);
  add_thread_detail (composing, &packing, ZOE_DETAIL_SOURCE, source);
  add_thread_detail (composing, &packing, ZOE_DETAIL_TARGET, target);
  return zoe_packing_finish (&packing, 0);
}

static void
add_record (const Composing *composing, ZoeRecord record, guint32 place, ZoeBytes details)
{
  record.site = zoe_sites_get_place (&composing->sites, place);
  record.time += composing->shift;
  zoe_composer_add_record (composing->sites.composer, &record, details);
}

static guint8
flags_of (ZoeSliceKind kind)
{
  return kind == ZOE_SLICE_UNFINISHED ? ZOE_END_UNFINISHED : 0;
}

static const ZoeLaunch *
find_launch (const Composing *composing, ZoeBytes arguments)
{
  const GPtrArray *keys = composing->process->keys;

  for (ZoeDetail detail; zoe_detail_get (&arguments, &detail);)
    if (detail.kind == ZOE_DETAIL_INT &&
        g_str_equal (((ZoeNamed *) keys->pdata[detail.key - ZOE_FIRST_SITE])->text, "correlation"))
      return zoe_find_launch (composing->trace, detail.natural);
  return NULL;
}

static void
add_loose_zone (const Composing *composing, const ZoeStagedThread *thread, const ZoeSlice *slice,
                guint32 depth)
{
  ZoePacking packing = start_details (composing->trace, &thread->stash, slice->details);
  const ZoeLaunch *launch =
      thread->kind == ZOE_TRACK_GPU ? find_launch (composing, zoe_packing_finish (&packing, 0)) : NULL;
  ZoeRecord record = { ZOE_RECORD_ZONE, flags_of (slice->kind), 0,
                       depth,           slice->start,           slice->end - slice->start };

  if (launch != NULL && zoe_time_in_range (slice->start - launch->time)) {
    record.value = slice->start - launch->time;
    add_thread_detail (composing, &packing, ZOE_DETAIL_SOURCE, launch->thread->index);
  }
  add_record (composing, record, slice->place, zoe_packing_finish (&packing, 0));
}

static void
add_lane (Composing *composing, const ZoeStagedThread *thread, guint lane)
{
  ZoeLaneWalk walk = { zoe_items (thread->slices), zoe_count (thread->slices), lane };
  gboolean is_stacked = lane == 0 && thread->kind == ZOE_TRACK_CPU, is_end;
  ZoeComposer *composer = composing->sites.composer;

  for (const ZoeSlice *slice; (slice = zoe_lane_walk_step (&walk, &is_end)) != NULL;) {
    if (is_end)
      report_progress (composing);
    if (is_stacked && !is_end)
      zoe_composer_begin (composer, zoe_sites_get_place (&composing->sites, slice->place),
                          slice->start + composing->shift);
    else if (is_stacked)
      zoe_composer_end (composer, slice->end + composing->shift, flags_of (slice->kind),
                        zoe_stash_get (&composing->trace->shelf, &thread->stash, slice->details));
    else if (is_end)
      add_loose_zone (composing, thread, slice, walk.depth);
  }
}

static void
add_markers (const Composing *composing, ZoeList *instants, const ZoeStash *stash)
{
  zoe_sort_instants (instants);
  for (guint i = 0; i < zoe_count (instants); i++) {
    const ZoeSlice *instant = &zoe_list_at (instants, ZoeSlice, i);

    add_record (composing, (ZoeRecord){ ZOE_RECORD_MARKER, .time = instant->start }, instant->place,
                zoe_stash_get (&composing->trace->shelf, stash, instant->details));
  }
}

static void
add_thread (Composing *composing, ZoeStagedThread *thread)
{
  g_autofree char *name = zoe_name_thread (thread);
  guint32 site =
      zoe_sites_add_place (&composing->sites, zoe_staging_get_text (composing->trace, zoe_string (name)),
                           NULL, 0, &(ZoeSiteTraits){ .track_flags = thread->flags });

  zoe_composer_start_track (composing->sites.composer, thread->kind, thread->number, site,
                            zoe_system_id (thread->id));
  for (guint lane = 0; lane < thread->n_lanes; lane++)
    add_lane (composing, thread, lane);
  zoe_drop (thread->slices);
  add_markers (composing, thread->instants, &thread->instants_stash);
  zoe_drop (thread->instants);
  zoe_stash_clear (&thread->stash);
  zoe_stash_clear (&thread->instants_stash);
}

static void
add_async_tracks (const Composing *composing)
{
  ZoeStagedProcess *process = composing->process;

  for (guint i = 0; i < process->n_async_items; i++) {
    const ZoeAsyncItem *item =
        &zoe_list_at (composing->trace->async_items, ZoeAsyncItem, process->first_async_item + i);

    if (i == 0 || item->group != item[-1].group)
      zoe_composer_start_track (
          composing->sites.composer, ZOE_TRACK_ASYNC, ++process->n_tracks,
          zoe_sites_get_text (&composing->sites, zoe_place_at (composing->trace, item->root)->name), 0);
    add_record (composing,
                (ZoeRecord){ item->kind == ZOE_SLICE_INSTANT ? ZOE_RECORD_MARKER : ZOE_RECORD_ZONE,
                             flags_of (item->kind), 0, item->depth, item->start, item->end - item->start },
                item->place, describe_link (composing, item->details, item->id, item->source, item->target));
  }
}

static void
add_shared_track (const Composing *composing)
{
  ZoeStagedProcess *process = composing->process;

  if (process->instants == NULL && process->counters == NULL && process->arrows == NULL)
    return;
  zoe_composer_start_track (composing->sites.composer, ZOE_TRACK_SHARED, ++process->n_tracks, 0, 0);
  add_markers (composing, process->instants, &composing->trace->stash);
  zoe_drop (process->instants);

  zoe_sort_instants (process->counters);
  for (guint i = 0; i < zoe_count (process->counters); i++) {
    const ZoeSlice *sample = &zoe_list_at (process->counters, ZoeSlice, i);

    add_record (composing, (ZoeRecord){ ZOE_RECORD_COUNTER_SET, .time = sample->start, .value = sample->end },
                sample->place, ZOE_NO_DETAILS);
  }
  zoe_drop (process->counters);

  for (guint i = 0; i < zoe_count (process->arrows); i++) {
    const ZoeArrow *arrow = &zoe_list_at (process->arrows, ZoeArrow, i);

    add_record (composing,
                (ZoeRecord){ ZOE_RECORD_FLOW, .time = arrow->left, .length = arrow->arrived - arrow->left },
                arrow->place,
                describe_link (composing, arrow->details, arrow->id, arrow->source, arrow->target));
  }
  zoe_drop (process->arrows);
}

static ZoeComposer *
start_process (Composing *composing, ZoeStagedProcess *process)
{
  ZoeStaging *trace = composing->trace;
  g_autofree char *name = zoe_name_process (trace, process);
  ZoeComposer *composer = zoe_composer_new (
      &(ZoeProcess){ name, zoe_system_id (process->id), composing->first_id + process->rank },
      trace->import->emit, trace->import->data);

  composing->process = process;
  composing->sites = (ZoeSites){ trace, composer, process->rank + 1 };
  for (guint i = 0; process->keys != NULL && i < process->keys->len; i++) {
    const ZoeNamed *key = process->keys->pdata[i];
    zoe_composer_add_text (composer, key->text, key->sizes[0]);
  }

  if (trace->frames != NULL && trace->frame_thread->process == process) {
    ZoeFrame *frames = zoe_items (trace->frames);

    for (guint i = 0; i < trace->frames->len; i++)
      frames[i] = (ZoeFrame){ frames[i].start + composing->shift, frames[i].end + composing->shift,
                              frames[i].number, .thread = trace->frame_thread->number };
    zoe_composer_add_frames (composer, 0, frames, trace->frames->len);
  }
  return composer;
}

static gint64
find_shift (ZoeStaging *trace)
{
  if (!trace->import->has_company || trace->span.start > trace->span.end)
    return 0;
  if (zoe_time_in_range (trace->origin) && zoe_time_in_range (trace->span.start + trace->origin) &&
      zoe_time_in_range (trace->span.end + trace->origin))
    return trace->origin;
  zoe_note_repair (trace, ZOE_REPAIR_HUGE_ORIGIN, 0);
  return 0;
}

void
zoe_compose_trace (ZoeStaging *trace)
{
  g_autoptr (GPtrArray) threads = zoe_lay_out_threads (trace), processes = zoe_lay_out_processes (trace);
  Composing composing = { trace, .first_id = zoe_choose_process_ids (), .shift = find_shift (trace) };
  const ZoeStagedProcess *main_process =
      trace->frames != NULL ? trace->frame_thread->process : processes->pdata[0];
  g_autoptr (ZoeComposer) main_composer = NULL; /* it finishes last, with the frames and the notices */

  for (guint i = 0; i < threads->len; i++)
    composing.n_slices += zoe_count (((ZoeStagedThread *) threads->pdata[i])->slices);

  for (guint i = 0, next = 0; i < processes->len && zoe_staging_may_go_on (trace); i++) {
    g_autoptr (ZoeComposer) composer = start_process (&composing, processes->pdata[i]);

    for (; next < threads->len && ((ZoeStagedThread *) threads->pdata[next])->process == composing.process &&
           zoe_staging_may_go_on (trace);
         next++)
      add_thread (&composing, threads->pdata[next]);
    add_async_tracks (&composing);
    add_shared_track (&composing);
    zoe_composer_rest (composer);
    if (composing.process == main_process)
      main_composer = g_steal_pointer (&composer);
    else if (trace->error == NULL)
      zoe_composer_finish (composer, 0, &trace->error);
  }
  if (zoe_staging_may_go_on (trace)) {
    zoe_staging_add_facts (trace, main_composer);
    zoe_composer_finish (main_composer, 0, &trace->error);
  }
}
