/* Takes from tracks' chunks what concerns the whole capture, and hands them to their tracks. */
#include "io/loader-private.h"

#include "wire/track-chunk.h"

#define MOST_TRACKS (1U << 20)

static ZoeTrackState *
find_track (ZoeLoader *loader, ZoeProcessState *process, const ZoeChunkHeader *header)
{
  ZoeTrackState *track = g_hash_table_lookup (process->tracks, GUINT_TO_POINTER (header->track));
  if (track != NULL || loader->tracks->len == MOST_TRACKS)
    return track;

  ZoeTrackKind kind = zoe_track_kind_of (header);
  track = g_new (ZoeTrackState, 1);
  *track = (ZoeTrackState){
    .description = { .id = loader->next_track_id++,
                     .kind = kind,
                     .process = process->index,
                     .name =
                         kind == ZOE_TRACK_SHARED
                             ? g_strdup (((const ZoeProcess *) loader->processes.items)[process->index].name)
                             : g_strdup_printf ("Thread %u", header->track),
                     .key = zoe_track_key (process->id, header->track) },
    .process = process,
    .loader = zoe_track_loader_new (
        &(ZoeTrackContext){ loader->cache, loader->file, &process->site_map, process->id, &loader->runs }),
    .queue = kind == ZOE_TRACK_GPU ? zoe_gpu_log_add_queue (loader->gpu) : 0,
    .latest = -ZOE_MAX_TIME,
  };
  g_ptr_array_add (loader->tracks, track);
  g_hash_table_insert (process->tracks, GUINT_TO_POINTER (header->track), track);
  return track;
}

static void
note_queue_record (ZoeLoader *loader, const ZoeTrackState *track, const ZoeRecord *record)
{
  ZoeSpan span = { record->time, record->time + record->length };

  if (record->kind == ZOE_RECORD_ZONE && record->depth == 0 &&
      !(track->description.flags & ZOE_TRACK_INVENTED)) {
    zoe_gpu_log_add_work (loader->gpu, record->time - record->value, span);
  } else if (record->kind == ZOE_RECORD_GPU_OPENED) {
    zoe_gpu_log_open_queue (loader->gpu, track->queue, record->time);
  } else if (record->kind == ZOE_RECORD_GPU_SETTLED) {
    zoe_gpu_log_settle_queue (loader->gpu, track->queue, record->time,
                              record->flags & ZOE_SETTLED_ESTIMATE ? -1 : record->value);
  } else if (record->kind == ZOE_RECORD_GPU_LOST) {
    zoe_gpu_log_add_loss (loader->gpu, span);
    loader->lost_on_gpu += (guint64) record->value;
  } else if (record->kind == ZOE_RECORD_GPU_CLOSED) {
    zoe_gpu_log_close_queue (loader->gpu, track->queue, record->time);
  }
}

/* Takes from the records what concerns more than one segment. Returns how many there are. */
static guint
note_records (ZoeLoader *loader, ZoeTrackState *track, ZoeBytes bytes, gboolean *has_zones)
{
  ZoeRecord record;
  guint count = 0;

  for (gint64 time = 0; zoe_record_get (&bytes, &record, &time); count++) {
    *has_zones |= record.kind == ZOE_RECORD_ZONE;
    if (record.kind == ZOE_RECORD_MARKER) {
      loader->totals.markers++;
    } else if (record.kind == ZOE_RECORD_MESSAGE) {
      loader->totals.messages++;
    } else if (record.kind == ZOE_RECORD_FLOW) {
      loader->totals.flows++;
    } else if (record.kind == ZOE_RECORD_NODE) {
      loader->totals.node_events++;
    } else if (record.kind == ZOE_RECORD_WAITED && zoe_record_is_sound (&record)) {
      zoe_wait_log_add (loader->waits, track->description.key,
                        (ZoeSpan){ record.time, record.time + record.length });
    } else if (record.kind == ZOE_RECORD_COUNTER_SET || record.kind == ZOE_RECORD_COUNTER_ADD) {
      loader->totals.counter_samples++;
      g_hash_table_add (loader->counter_names,
                        (gpointer) zoe_site_table_get_name (
                            loader->sites, zoe_process_map_site (track->process, record.site)));
    } else if (record.kind == ZOE_RECORD_STRAY_END) {
      if (track->stray_ends++ == 0)
        track->stray_site = zoe_process_map_site (track->process, record.site);
    } else if (track->description.kind == ZOE_TRACK_GPU && zoe_record_is_sound (&record)) {
      note_queue_record (loader, track, &record);
    }
  }
  return count;
}

gboolean
zoe_loader_add_track_chunk (ZoeLoader *loader, ZoeProcessState *process, const ZoeTrackPiece *piece,
                            ZoeBytes payload)
{
  const ZoeChunkHeader *header = &piece->header;
  ZoeTrackChunk chunk;

  if (!zoe_track_chunk_parse (&chunk, payload.at, (gsize) (payload.end - payload.at)) ||
      !zoe_loader_note_times (loader, process, header->first, header->last))
    return FALSE;

  ZoeTrackState *track = find_track (loader, process, header);
  if (track == NULL) {
    loader->unread_tracks++;
    return TRUE;
  }
  if (track->description.kind != zoe_track_kind_of (header))
    return FALSE;

  if (chunk.prefix.name != 0) {
    const ZoeSiteInfo *site =
        zoe_site_table_get (loader->sites, zoe_process_map_site (process, chunk.prefix.name));

    g_free (track->description.name);
    track->description.name = g_strdup (site->name);
    track->description.group = site->category;
    track->description.flags = site->track_flags;
  }
  g_hash_table_add (process->active, track);
  track->description.system_id = chunk.prefix.system_id;
  track->latest = MAX (track->latest, header->first <= header->last ? header->last : track->latest);
  track->is_measured |= (header->flags & ZOE_CHUNK_MEASURED) != 0;
  gboolean has_loose_zones = FALSE;
  guint records = note_records (loader, track, chunk.sections[ZOE_SECTION_RECORDS], &has_loose_zones);
  zoe_track_loader_add (track->loader, piece, chunk.prefix.sizes[ZOE_SECTION_END] + records, has_loose_zones);
  return TRUE;
}
