#include "io/import/own-private.h"

gint64
zoe_own_read_integer (ZoeOwnTrace *own, const ZoeValue *value)
{
  gint64 number;
  return zoe_parse_integer (zoe_id_text (own->trace, value), &number) ? number : 0;
}

static gint64
read_member (ZoeOwnTrace *own, ZoeValue object, const char *key)
{
  ZoeValue value = zoe_json_find (object, key);
  return zoe_own_read_integer (own, &value);
}

static void
read_gaps (ZoeOwnTrace *own, ZoeValue times)
{
  gint64 origin = own->trace->origin;

  for (ZoeValue start, end; zoe_json_next (&times, NULL, &start) && zoe_json_next (&times, NULL, &end);) {
    ZoeSpan gap = { zoe_own_read_integer (own, &start), zoe_own_read_integer (own, &end) };

    if (!__builtin_add_overflow (gap.start, origin, &gap.start) &&
        !__builtin_add_overflow (gap.end, origin, &gap.end) && zoe_time_in_range (gap.start) &&
        zoe_time_in_range (gap.end))
      zoe_append (own->gaps, gap);
  }
}

gboolean
zoe_own_start (ZoeStaging *trace, ZoeString key, ZoeValue value)
{
  ZoeOwnTrace own = { trace, zoe_choose_process_ids (), .gpu_life = ZOE_SPAN_EMPTY };
  gint64 origin = read_member (&own, value, "origin_ns");

  if (!zoe_string_is (key, "zoetrope") || read_member (&own, value, "version") != 1 ||
      !zoe_time_in_range (origin))
    return FALSE;

  trace->origin = origin;
  trace->import->is_incomplete = zoe_json_find (value, "complete").type == ZOE_JSON_FALSE;
  own.dropped_zones = (guint64) read_member (&own, value, "dropped_zones");
  own.gpu_alignment = read_member (&own, value, "gpu_alignment_ns");
  read_gaps (&own, zoe_json_find (value, "gaps_ns"));
  own.processes_by_pid = g_hash_table_new (NULL, NULL);
  own.threads_by_tid = g_hash_table_new (NULL, NULL);
  own.sites_by_id = g_hash_table_new (NULL, NULL);
  own.processes = g_ptr_array_new ();
  own.tracks = g_ptr_array_new ();
  own.frame_sets = g_ptr_array_new ();
  zoe_own_start_events (&own);
  trace->own = g_memdup2 (&own, sizeof own);
  return TRUE;
}

static void
end_track (ZoeOwnTrace *own, const ZoeOwnProcess *next_process)
{
  const ZoeOwnThread *track = own->tracks_started > 0 ? own->tracks->pdata[own->tracks_started - 1] : NULL;

  zoe_own_close_zones (own, 0);
  if (track != NULL && track->kind == ZOE_TRACK_GPU) {
    for (guint i = 0; i < zoe_count (own->gpu_losses); i++)
      zoe_composer_lose_gpu_frame (track->process->sites.composer, zoe_list_at (own->gpu_losses, ZoeSpan, i));
    zoe_drop (own->gpu_losses);
    zoe_composer_describe_queue (track->process->sites.composer, own->gpu_life, own->gpu_alignment);
  }
  if (track != NULL && track->process != next_process)
    zoe_composer_rest (track->process->sites.composer);
}

gboolean
zoe_own_reach_track (ZoeOwnTrace *own, const ZoeOwnThread *track)
{
  for (; own->tracks_started <= track->index; own->tracks_started++) {
    const ZoeOwnThread *next = own->tracks->pdata[own->tracks_started];
    const ZoeSites *sites = &next->process->sites;
    ZoeSiteTraits traits = { .category = next->group != NULL ? zoe_sites_get_text (sites, next->group) : 0,
                             .track_flags = next->flags };

    end_track (own, next->process);
    zoe_composer_start_track (sites->composer, next->kind, next->tid,
                              zoe_sites_add_place (sites, next->name, NULL, 0, &traits), next->system_id);
    own->stacked_until = -ZOE_MAX_TIME;
  }
  return own->tracks_started == track->index + 1;
}

/* Returns the process that has the main frames, or else the first. */
static ZoeOwnProcess *
add_frames (ZoeOwnTrace *own)
{
  ZoeOwnProcess *main_process = own->processes->len > 0 ? own->processes->pdata[0] : NULL;

  for (guint i = 0; i < own->frame_sets->len; i++) {
    ZoeOwnThread *set = own->frame_sets->pdata[i];
    const ZoeSites *sites = &set->process->sites;

    zoe_composer_add_frames (sites->composer, set->name != NULL ? zoe_sites_get_text (sites, set->name) : 0,
                             zoe_items (set->frames), zoe_count (set->frames));
    zoe_drop (set->frames);
    main_process = set->name == NULL ? set->process : main_process;
  }
  return main_process;
}

static void
finish_process (ZoeOwnTrace *own, const ZoeOwnProcess *process, guint64 dropped_zones)
{
  if (own->trace->error == NULL)
    zoe_composer_finish (process->sites.composer, dropped_zones, &own->trace->error);
  zoe_composer_free (process->sites.composer);
}

void
zoe_own_finish (ZoeStaging *trace)
{
  g_autofree ZoeOwnTrace *own = g_steal_pointer (&trace->own);

  if (own->tracks->len > 0)
    zoe_own_reach_track (own, own->tracks->pdata[own->tracks->len - 1]);
  end_track (own, NULL);

  ZoeOwnProcess *main_process = add_frames (own);
  if (main_process == NULL)
    main_process = zoe_own_add_process (own, "", 0);
  g_ptr_array_set_size (trace->information, 0); /* what it says to other viewers */
  zoe_staging_add_facts (trace, main_process->sites.composer);
  for (guint i = 0; i < own->processes->len; i++)
    if (own->processes->pdata[i] != main_process)
      finish_process (own, own->processes->pdata[i], 0);
  finish_process (own, main_process, own->dropped_zones);

  g_hash_table_unref (own->processes_by_pid);
  g_hash_table_unref (own->threads_by_tid);
  g_hash_table_unref (own->sites_by_id);
  g_ptr_array_unref (own->processes);
  g_ptr_array_unref (own->tracks);
  g_ptr_array_unref (own->frame_sets);
  g_array_unref (own->open);
  g_byte_array_unref (own->open_details);
  zoe_drop (own->gaps);
  zoe_drop (own->gpu_losses);
}
