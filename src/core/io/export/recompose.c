/* Part of a capture as a capture file. Processes and tracks keep their numbers, so their keys stay true. */
#include "io/capture-writer.h"
#include "io/composer.h"
#include "io/export/formats.h"

typedef struct {
  ZoeComposer *composer;
  GHashTable *sites; /* from the store's to the composer's */
} Process;

/* A zone whose children are still to come. */
typedef struct {
  ZoeRecord record;
  guint details; /* where they start */
} Parent;

typedef struct {
  ZoeSelection *selection;
  ZoeCaptureWriter *writer;
  Process *process;
  gboolean is_stacked;
  GArray *parents;
  GByteArray *details; /* of the parents, one after another */
} Copy;

static gboolean
write_chunk (gpointer data, const ZoeChunk *chunk, GError **error)
{
  Copy *copy = data;

  if (copy->selection->error == NULL)
    zoe_capture_writer_add (copy->writer, chunk, &copy->selection->error);
  return TRUE;
}

static guint32
check_site (Copy *copy, guint32 site)
{
  if (site == 0 && copy->selection->error == NULL)
    g_set_error (&copy->selection->error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                 "A process has more than %u names and places. Export a shorter range.", ZOE_MAX_SITES);
  return site;
}

static guint32
add_text (Copy *copy, const char *text)
{
  return text != NULL
             ? check_site (copy, zoe_composer_add_text (copy->process->composer, text, strlen (text)))
             : 0;
}

static guint32
map_site (Copy *copy, guint32 site)
{
  const ZoeSiteInfo *info = &copy->selection->capture->sites[site];
  guint32 mapped = GPOINTER_TO_UINT (g_hash_table_lookup (copy->process->sites, GUINT_TO_POINTER (site)));

  if (mapped != 0 || site == 0)
    return mapped;
  if (info->name_id == site) {
    mapped = add_text (copy, info->name);
  } else {
    ZoeSiteTraits traits = { map_site (copy, info->function), map_site (copy, info->category), info->color,
                             info->waits };
    guint32 name = map_site (copy, info->name_id), file = add_text (copy, info->file);

    mapped =
        check_site (copy, zoe_composer_add_place (copy->process->composer, name, file, info->line, &traits));
  }
  g_hash_table_insert (copy->process->sites, GUINT_TO_POINTER (site), GUINT_TO_POINTER (mapped));
  return mapped;
}

static void
push_details (Copy *copy, ZoeBytes details)
{
  GByteArray *all = copy->details;
  guint first = all->len;

  for (ZoeDetail detail; zoe_detail_get (&details, &detail);) {
    guint at = all->len;

    detail.key = map_site (copy, detail.key);
    g_byte_array_set_size (all, at + (guint) zoe_detail_size (&detail));
    g_byte_array_set_size (all, (guint) (zoe_detail_put (all->data + at, &detail) - all->data));
  }
  if (all->len - first <= ZOE_MAX_DETAILS)
    return;
  g_byte_array_set_size (all, first);
  if (copy->selection->error == NULL)
    g_set_error (&copy->selection->error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                 "An event's arguments no longer fit in 1 MiB. Export it as a Chrome trace.");
}

static void
close_parents (Copy *copy, guint depth)
{
  for (GArray *parents = copy->parents; parents->len > depth; g_array_set_size (parents, parents->len - 1)) {
    const Parent *parent = &g_array_index (parents, Parent, parents->len - 1);
    const ZoeRecord *record = &parent->record;
    ZoeBytes details =
        zoe_bytes (copy->details->data + parent->details, copy->details->len - parent->details);

    if (copy->is_stacked)
      zoe_composer_end (copy->process->composer, record->time + record->length, record->flags, details);
    else
      zoe_composer_add_record (copy->process->composer, record, details);
    g_byte_array_set_size (copy->details, parent->details);
  }
}

static void
copy_event (gpointer data, const ZoeEvent *event)
{
  Copy *copy = data;

  close_parents (copy, event->depth);

  Parent parent = { zoe_event_to_record (event), copy->details->len };
  parent.record.site = map_site (copy, parent.record.site);
  push_details (copy, event->details);
  g_array_append_val (copy->parents, parent);
  if (copy->is_stacked)
    zoe_composer_begin (copy->process->composer, parent.record.site, parent.record.time);
}

static void
describe_queue (Copy *copy, gboolean is_first)
{
  const ZoeCapture *capture = copy->selection->capture;
  ZoeFrameSet set = zoe_selection_get_frames (copy->selection, 0);
  ZoeSpan life = ZOE_SPAN_EMPTY;

  for (gsize i = 0; i < set.n_frames; i++) {
    const ZoeFrame *frame = &set.frames[i];
    gint64 time = zoe_capture_get_gpu_time (capture, (gsize) (frame - capture->frames));

    if (time != ZOE_GPU_ABSENT)
      zoe_span_cover (&life, frame->start, MAX (frame->start, frame->end - 1));
    if (is_first && time < 0 && time != ZOE_GPU_ABSENT)
      zoe_composer_lose_gpu_frame (copy->process->composer, (ZoeSpan){ frame->start, frame->end });
  }
  zoe_composer_describe_queue (copy->process->composer, life, capture->gpu_alignment);
}

static void
copy_track (Copy *copy, const ZoeTrack *track)
{
  ZoeSiteTraits traits = { .category = map_site (copy, track->group), .track_flags = (guint16) track->flags };
  guint32 name = add_text (copy, track->name);

  if (traits.category != 0 || traits.track_flags != 0)
    name = check_site (copy, zoe_composer_add_place (copy->process->composer, name, 0, 0, &traits));
  zoe_composer_start_track (copy->process->composer, track->kind, (guint32) track->key, name,
                            track->system_id);
  for (guint i = 0; i < track->n_lanes && track->lanes[i].lane < ZOE_LANE_MARKERS; i++) {
    copy->is_stacked = track->kind == ZOE_TRACK_CPU && track->lanes[i].lane == 0;
    zoe_selection_visit_zones (copy->selection, track, track->lanes[i].lane, TRUE, copy_event, copy);
    close_parents (copy, 0);
  }
  copy->is_stacked = FALSE;
  zoe_selection_visit_instants (copy->selection, track, copy_event, copy);
  close_parents (copy, 0);
}

/* Returns the process that has the main frames. */
static Process *
copy_all_but_tracks (Copy *copy, Process *processes)
{
  const ZoeCapture *capture = copy->selection->capture;
  ZoeSpan gap;

  for (const ZoeFact *fact = capture->facts; fact != capture->facts + capture->n_facts; fact++)
    zoe_composer_add_fact (processes[fact->process].composer, fact->kind, fact->key, fact->value);
  for (gsize i = 0; i < capture->n_gaps; i++)
    if (zoe_selection_get_gap (copy->selection, i, &gap))
      zoe_composer_add_gap (processes->composer, gap);

  Process *main_marker = processes;
  for (gsize i = 0; i <= capture->n_frame_sets; i++) {
    ZoeFrameSet set = zoe_selection_get_frames (copy->selection, i);
    if (set.n_frames == 0)
      continue;

    copy->process = &processes[zoe_selection_find_marker (copy->selection, &set)];
    zoe_composer_add_frames (copy->process->composer, add_text (copy, set.name), set.frames, set.n_frames);
    if (i == 0)
      main_marker = copy->process;
  }
  return main_marker;
}

static void
copy_processes (Copy *copy, Process *processes)
{
  const ZoeCapture *capture = copy->selection->capture;
  Process *marker = copy_all_but_tracks (copy, processes);

  for (gsize i = 0; i < capture->n_tracks && zoe_selection_goes_on (copy->selection); i++) {
    const ZoeTrack *track = capture->tracks[i];

    if (copy->process != NULL && copy->process != &processes[track->process])
      zoe_composer_rest (copy->process->composer);
    copy->process = &processes[track->process];
    copy_track (copy, track);
    if (track->kind == ZOE_TRACK_GPU)
      describe_queue (copy, i == 0 || capture->tracks[i - 1]->kind != ZOE_TRACK_GPU);
  }
  for (Process *process = processes; process < processes + capture->n_processes; process++)
    if (process != marker)
      zoe_composer_finish (process->composer, 0, NULL);
  zoe_composer_finish (marker->composer, zoe_selection_count_dropped (copy->selection), NULL);
}

void
zoe_write_capture (ZoeSelection *selection, const char *path)
{
  const ZoeCapture *capture = selection->capture;
  g_autoptr (ZoeCaptureWriter) writer = zoe_capture_writer_new (path, &selection->error);
  g_autoptr (GArray) parents = g_array_new (FALSE, FALSE, sizeof (Parent));
  g_autoptr (GByteArray) details = g_byte_array_sized_new (256);
  g_autofree Process *processes = g_new0 (Process, capture->n_processes);
  Copy copy = { selection, writer, .parents = parents, .details = details };

  for (gsize i = 0; i < capture->n_processes; i++)
    processes[i] = (Process){ zoe_composer_new (&capture->processes[i], write_chunk, &copy),
                              g_hash_table_new (NULL, NULL) };
  if (capture->n_processes > 0)
    copy_processes (&copy, processes);
  for (gsize i = 0; i < capture->n_processes; i++) {
    zoe_composer_free (processes[i].composer);
    g_hash_table_unref (processes[i].sites);
  }
  if (zoe_selection_goes_on (selection))
    zoe_capture_writer_finish (
        writer, capture->complete || selection->options.is_live ? 0 : ZOE_CHUNK_SALVAGED, &selection->error);
}
