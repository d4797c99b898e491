#include "io/loader-private.h"

#include "io/composer.h"

static void add_piece (gpointer data, const ZoeTrackPiece *piece);

static void
free_process (gpointer data)
{
  ZoeProcessState *process = data;

  zoe_shared_array_clear (&process->site_map);
  g_hash_table_unref (process->tracks);
  g_hash_table_unref (process->active);
  g_free (process);
}

static void
free_track (gpointer data)
{
  ZoeTrackState *track = data;

  zoe_track_loader_free (track->loader);
  g_free (track->description.name);
  g_free (track);
}

ZoeLoader *
zoe_loader_new (ZoeCache *cache, ZoeChunkFile *file)
{
  ZoeLoader *loader = g_new (ZoeLoader, 1);

  *loader = (ZoeLoader){
    .cache = cache,
    .file = file,
    .expander = zoe_expander_new (file, add_piece, loader),

    .sites = zoe_site_table_new (),
    .processes_by_id = g_hash_table_new (NULL, NULL),
    .process_states = g_ptr_array_new_with_free_func (free_process),
    .processes = ZOE_SHARED_ARRAY (ZoeProcess),
    .tracks = g_ptr_array_new_with_free_func (free_track),
    .counter_names = g_hash_table_new (NULL, NULL),
    .facts = zoe_fact_table_new (),
    .frames = { ZOE_FRAME_LOG_INIT },
    .frame_sets = g_ptr_array_new_with_free_func (g_free),
    .frame_sets_by_name = g_hash_table_new (NULL, NULL),
    .waits = zoe_wait_log_new (),
    .gpu = zoe_gpu_log_new (),
    .gaps = g_array_new (FALSE, FALSE, sizeof (ZoeSpan)),
    .span = ZOE_SPAN_EMPTY,
  };
  return loader;
}

void
zoe_loader_free (ZoeLoader *loader)
{
  g_ptr_array_unref (loader->tracks);
  g_ptr_array_unref (loader->process_states);
  g_hash_table_unref (loader->processes_by_id);
  g_hash_table_unref (loader->counter_names);
  g_array_unref (loader->gaps);
  zoe_shared_array_clear (&loader->processes);
  zoe_loader_clear_frames (loader);
  zoe_fact_table_free (loader->facts);
  zoe_wait_log_free (loader->waits);
  zoe_gpu_log_free (loader->gpu);
  zoe_site_table_free (loader->sites);

  zoe_expander_free (loader->expander);
  zoe_run_free_spares ();
  g_free (loader);
}

void
zoe_loader_add_damage (ZoeLoader *loader)
{
  loader->damage++;
}

/* A process whose introduction was lost has no name. */
static ZoeProcessState *
find_process (ZoeLoader *loader, const ZoeChunkHeader *header, ZoeBytes payload)
{
  ZoeProcessState *process =
      g_hash_table_lookup (loader->processes_by_id, GUINT_TO_POINTER (header->process));
  if (process != NULL)
    return process;

  guint32 pid = 0, name = ZOE_SITE_UNKNOWN;
  if (header->kind == ZOE_CHUNK_PROCESS) {
    pid = (guint32) zoe_get_varint (&payload);
    name = zoe_site_table_add_name (loader->sites, payload.at != NULL ? (const char *) payload.at : "",
                                    MIN ((gsize) (payload.end - payload.at), ZOE_MAX_TEXT));
  }

  process = g_new (ZoeProcessState, 1);
  *process = (ZoeProcessState){
    .index = loader->process_states->len,
    .id = header->process,
    .site_map = ZOE_SHARED_ARRAY (guint32),
    .tracks = g_hash_table_new (NULL, NULL),
    .active = g_hash_table_new (NULL, NULL),
    .next_sequence = 1,
    .latest = -ZOE_MAX_TIME,
    .known_until = -ZOE_MAX_TIME,
    .clock = -ZOE_MAX_TIME,
  };
  zoe_shared_array_append (&loader->processes, &(ZoeProcess){ zoe_site_table_get_name (loader->sites, name),
                                                              pid, header->process });
  g_ptr_array_add (loader->process_states, process);
  g_hash_table_insert (loader->processes_by_id, GUINT_TO_POINTER (header->process), process);
  return process;
}

gboolean
zoe_loader_note_times (ZoeLoader *loader, ZoeProcessState *process, gint64 first, gint64 last)
{
  if (first > last)
    return TRUE;
  if (!zoe_time_in_range (first) || !zoe_time_in_range (last))
    return FALSE;

  zoe_span_cover (&loader->span, first, last);
  process->latest = MAX (process->latest, last);
  return TRUE;
}

static gboolean
add_facts (ZoeLoader *loader, const ZoeProcessState *process, ZoeBytes payload)
{
  ZoeFactEntry fact;

  while (zoe_fact_get (&payload, &fact)) {
    zoe_fact_table_set (loader->facts, process->index, &fact);
    loader->has_unfinished_notice |=
        fact.kind == ZOE_FACT_NOTICE && zoe_bytes_size (fact.key) == strlen (ZOE_NOTICE_UNFINISHED) &&
        memcmp (fact.key.at, ZOE_NOTICE_UNFINISHED, strlen (ZOE_NOTICE_UNFINISHED)) == 0;
  }
  return !payload.failed;
}

static void
begin_gap (ZoeProcessState *process)
{
  GHashTableIter iter;
  gpointer track;

  g_hash_table_iter_init (&iter, process->active);
  while (g_hash_table_iter_next (&iter, &track, NULL))
    zoe_track_loader_seal (((ZoeTrackState *) track)->loader, TRUE);
  g_hash_table_remove_all (process->active);
}

static void
end_gap (ZoeLoader *loader, ZoeProcessState *process, gint64 until)
{
  ZoeSpan gap = { process->known_until, MIN (until, ZOE_MAX_TIME) };
  ZoeSpan *last =
      loader->gaps->len > 0 ? &g_array_index (loader->gaps, ZoeSpan, loader->gaps->len - 1) : NULL;

  process->has_open_gap = FALSE;
  if (gap.start >= gap.end)
    return;
  if (last != NULL && gap.start >= last->start && gap.start <= last->end)
    last->end = MAX (last->end, gap.end);
  else
    g_array_append_val (loader->gaps, gap);
  zoe_gpu_log_add_gap (loader->gpu, gap.end);
}

static gboolean
add_gap (ZoeLoader *loader, ZoeProcessState *process, const ZoeChunkHeader *header, ZoeBytes payload)
{
  ZoeGapPayload gap;

  if ((gsize) (payload.end - payload.at) < sizeof gap)
    return FALSE;
  memcpy (&gap, payload.at, sizeof gap);
  loader->lost_in_gaps += gap.zones;
  process->next_sequence = gap.next_sequence;
  process->dropped_elsewhere +=
      gap.dropped_before - MIN (gap.dropped_before, process->dropped_elsewhere + process->over_limit);
  begin_gap (process);
  if (header->flags & ZOE_CHUNK_MEASURED && zoe_time_in_range (header->first))
    process->known_until = header->first;
  end_gap (loader, process, header->last);
  return TRUE;
}

static gboolean
add_progress (ZoeLoader *loader, ZoeProcessState *process, const ZoeChunkHeader *header, ZoeBytes payload)
{
  ZoeProgressPayload progress;

  if ((gsize) (payload.end - payload.at) < sizeof progress || !zoe_time_in_range (header->last))
    return FALSE;
  memcpy (&progress, payload.at, sizeof progress);

  /* Damage says nothing of what it took, but that is no later than what follows it. */
  if (process->has_open_gap)
    end_gap (loader, process, process->latest);
  process->over_limit = progress.dropped_zones - MIN (progress.dropped_zones, process->dropped_elsewhere);
  process->clock = header->last;
  process->known_until = MIN (process->clock, process->latest);
  process->has_ended = header->kind == ZOE_CHUNK_END;

  zoe_loader_settle_frames (loader, process);
  return TRUE;
}

static gboolean
add_plain (ZoeLoader *loader, const ZoeTrackPiece *piece)
{
  const ZoeChunkHeader *header = &piece->header;
  ZoeBytes payload = zoe_bytes (g_bytes_get_data (piece->payload, NULL), g_bytes_get_size (piece->payload));
  ZoeProcessState *process = find_process (loader, header, payload);

  if (header->sequence != 0) {
    if (header->sequence != process->next_sequence) {
      begin_gap (process);
      process->has_open_gap = TRUE;
    }
    process->next_sequence = header->sequence + 1;
  }

  switch (header->kind) {
  case ZOE_CHUNK_SITES:
    return zoe_loader_add_sites (loader, process, payload);
  case ZOE_CHUNK_FACTS:
    return add_facts (loader, process, payload);
  case ZOE_CHUNK_THREAD:
  case ZOE_CHUNK_QUEUE:
  case ZOE_CHUNK_ASYNC:
  case ZOE_CHUNK_SHARED:
    return zoe_loader_add_track_chunk (loader, process, piece, payload);
  case ZOE_CHUNK_FRAMES:
    return zoe_loader_add_frames (loader, process, header, payload);
  case ZOE_CHUNK_GAP:
    return add_gap (loader, process, header, payload);
  case ZOE_CHUNK_PROGRESS:
  case ZOE_CHUNK_END:
    return add_progress (loader, process, header, payload);
  default:
    return TRUE;
  }
}

static void
add_piece (gpointer data, const ZoeTrackPiece *piece)
{
  ZoeLoader *loader = data;
  const ZoeChunkHeader *header = &piece->header;

  /* A kind from a later version is skipped, though it may hold a place in the history. */
  if (header->kind < ZOE_CHUNK_PROCESS || header->kind > ZOE_CHUNK_END) {
    ZoeProcessState *process =
        g_hash_table_lookup (loader->processes_by_id, GUINT_TO_POINTER (header->process));
    if (process != NULL && header->sequence == process->next_sequence)
      process->next_sequence++;
    return;
  }

  if (zoe_chunk_expands_too_far (header))
    loader->overgrown++;
  else if (piece->payload == NULL || !add_plain (loader, piece))
    loader->damage++;
}

void
zoe_loader_add (ZoeLoader *loader, const ZoeChunk *chunk, ZoeChunkPlace place)
{
  zoe_expander_add (loader->expander, chunk, place);
}
