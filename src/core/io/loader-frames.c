/* Takes frames chunks, for the main frames and the named sets. */
#include "io/loader-private.h"

#include "wire/frames.h"

#define MOST_FRAME_SETS 1024

static ZoeFrameSetState *
find_set (ZoeLoader *loader, const ZoeProcessState *process, guint32 site)
{
  if (site == 0)
    return &loader->frames;

  const char *name = zoe_site_table_get_name (loader->sites, zoe_process_map_site (process, site));
  ZoeFrameSetState *set = g_hash_table_lookup (loader->frame_sets_by_name, name);
  if (set == NULL && loader->frame_sets->len < MOST_FRAME_SETS) {
    set = g_memdup2 (&(ZoeFrameSetState){ ZOE_FRAME_LOG_INIT, name }, sizeof *set);
    g_ptr_array_add (loader->frame_sets, set);
    g_hash_table_insert (loader->frame_sets_by_name, (gpointer) name, set);
  }
  loader->unread_tracks += set == NULL;
  return set;
}

gboolean
zoe_loader_add_frames (ZoeLoader *loader, ZoeProcessState *process, const ZoeChunkHeader *header,
                       ZoeBytes payload)
{
  guint64 number = zoe_get_varint (&payload);

  if (header->first > header->last)
    return TRUE;
  if (payload.failed || !zoe_loader_note_times (loader, process, header->first, header->last))
    return FALSE;

  ZoeFrameSetState *set = find_set (loader, process, header->track);
  if (set == NULL)
    return TRUE;
  if (set->marker != NULL && set->marker != process)
    return loader->has_other_frames = TRUE;

  set->marker = process;
  set->log.has_mark &= !(header->flags & ZOE_CHUNK_RESTARTS);
  for (ZoeFrameMark mark = { header->first }; zoe_frame_mark_get (&payload, &mark); number++) {
    if (mark.time < header->first || mark.time > header->last)
      return FALSE;
    zoe_frame_log_add_mark (&set->log, number,
                            (ZoeFrame){
                                .end = mark.time,
                                .cpu_off = MIN (header->flags >> ZOE_CHUNK_CPU_OFF_SHIFT & 3, ZOE_OFF_WHOLLY),
                                .gpu_off = MIN (header->flags >> ZOE_CHUNK_GPU_OFF_SHIFT & 3, ZOE_OFF_WHOLLY),
                                .preemptions = (guint16) MIN (mark.preemptions, G_MAXUINT16),
                                .page_faults = mark.page_faults,
                                .cpu_time = mark.cpu_time,
                                .thread = zoe_track_key (process->id, mark.track),
                            });
  }
  return !payload.failed;
}

void
zoe_loader_settle_frames (ZoeLoader *loader, const ZoeProcessState *process)
{
  gint64 time = process->has_ended ? G_MAXINT64 : process->clock;
  ZoeFrameLog *main_log = &loader->frames.log;

  for (guint i = 0; i < loader->frame_sets->len; i++) {
    ZoeFrameSetState *set = loader->frame_sets->pdata[i];
    if (set->marker == process)
      zoe_frame_log_add_progress (&set->log, time);
  }
  if (process == loader->frames.marker) {
    zoe_frame_log_add_progress (main_log, time);
    zoe_wait_log_time_frames (loader->waits, main_log->frames.items, main_log->settled);
    zoe_gpu_log_time_frames (loader->gpu, main_log->frames.items, main_log->settled);
  }
}

void
zoe_loader_share_frames (const ZoeLoader *loader, ZoeCapture *capture)
{
  ZoeFrameSet *sets = g_new (ZoeFrameSet, loader->frame_sets->len);

  for (guint i = 0; i < loader->frame_sets->len; i++) {
    const ZoeFrameSetState *set = loader->frame_sets->pdata[i];

    sets[i] = (ZoeFrameSet){ set->name, .n_settled_frames = set->log.settled };
    sets[i].frames = zoe_shared_array_share (&set->log.frames, &sets[i].n_frames, capture->owners);
  }
  capture->frame_sets = sets;
  capture->n_frame_sets = loader->frame_sets->len;
  g_ptr_array_add (capture->owners, g_bytes_new_take (sets, capture->n_frame_sets * sizeof *sets));

  capture->frames = zoe_shared_array_share (&loader->frames.log.frames, &capture->n_frames, capture->owners);
  capture->n_settled_frames = loader->frames.log.settled;
  zoe_wait_log_share (loader->waits, capture);
  zoe_gpu_log_share (loader->gpu, capture);
}

void
zoe_loader_forget_frames (ZoeLoader *loader, gint64 before)
{
  gsize count = zoe_frame_log_forget (&loader->frames.log, before);

  zoe_wait_log_forget (loader->waits, count);
  zoe_gpu_log_forget (loader->gpu, count);
  for (guint i = 0; i < loader->frame_sets->len; i++)
    zoe_frame_log_forget (&((ZoeFrameSetState *) loader->frame_sets->pdata[i])->log, before);
}

void
zoe_loader_clear_frames (ZoeLoader *loader)
{
  for (guint i = 0; i < loader->frame_sets->len; i++)
    zoe_shared_array_clear (&((ZoeFrameSetState *) loader->frame_sets->pdata[i])->log.frames);
  zoe_shared_array_clear (&loader->frames.log.frames);
  g_ptr_array_unref (loader->frame_sets);
  g_hash_table_unref (loader->frame_sets_by_name);
}
