/* Makes a capture of what a loader has so far, with a notice for all that was dropped or repaired. */
#include "io/loader-private.h"

#include "store/spans.h"
#include "store/text.h"

#define MOST_TRACK_NOTICES 20

G_GNUC_PRINTF (2, 3)
static void
add_notice (GPtrArray *notices, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_ptr_array_add (notices, zoe_printable (text));
}

static void
add_count (GPtrArray *notices, const char *what, guint64 count)
{
  if (count > 0)
    add_notice (notices, "%s: %" G_GUINT64_FORMAT ".", what, count);
}

/* An open zone has lasted until its program's last sign of life, if it runs on that program's clock. */
static gint64
now_on (const ZoeTrackState *track)
{
  return track->is_measured ? MAX (track->latest, track->process->clock) : track->latest;
}

static void
add_track (ZoeLoader *loader, ZoeTrackState *state, ZoeEnding ending, ZoeCapture *capture, GPtrArray *notices)
{
  gboolean has_open = zoe_track_loader_catch_up (state->loader);
  ZoeTrack *track = zoe_track_loader_snapshot (state->loader, &state->description, now_on (state));
  guint64 unfinished = 0, abandoned = 0;
  guint32 example = 0;

  for (guint i = 0; i < track->n_nodes; i++) {
    gboolean is_running = has_open && i + 1 == track->n_nodes && ending == ZOE_ENDING_NOT_YET;

    unfinished += track->nodes[i]->unfinished;
    if (abandoned == 0)
      example = track->nodes[i]->unfinished_site;
    abandoned += is_running ? 0 : track->nodes[i]->unfinished;
  }

  capture->tracks[capture->n_tracks++] = track;
  capture->n_queues += track->kind == ZOE_TRACK_GPU;
  capture->totals.zones +=
      track->kind <= ZOE_TRACK_GPU && !(track->flags & ZOE_TRACK_SAMPLED) ? track->zones : 0;
  capture->totals.gpu_zones += track->kind == ZOE_TRACK_GPU ? track->zones : 0;
  capture->totals.async_zones += track->kind == ZOE_TRACK_ASYNC ? track->zones : 0;
  capture->totals.unfinished_zones += unfinished;
  if (has_open)
    capture->span.end = MAX (capture->span.end, now_on (state));

  if (abandoned > 0 && (state->is_measured || !loader->has_unfinished_notice))
    add_notice (notices, "Unfinished zones on “%s”: %" G_GUINT64_FORMAT ", such as “%s”.", track->name,
                abandoned, zoe_site_table_get_name (loader->sites, example));
  if (state->stray_ends > 0 && state->stray_site != ZOE_SITE_UNKNOWN)
    add_notice (notices, "Ends that matched no open zone on “%s”: %" G_GUINT64_FORMAT ", such as “%s”.",
                track->name, state->stray_ends, zoe_site_table_get_name (loader->sites, state->stray_site));
  else if (state->stray_ends > 0)
    add_notice (notices, "Ends that matched no open zone on “%s”: %" G_GUINT64_FORMAT ".", track->name,
                state->stray_ends);
}

/* Returns how many chunks made no sense. */
static guint
add_tracks (ZoeLoader *loader, ZoeEnding ending, ZoeCapture *capture, GPtrArray *notices)
{
  guint damage = 0;

  for (guint i = 0;
       ending != ZOE_ENDING_NOT_YET && ending != ZOE_ENDING_DISCONNECTED && i < loader->tracks->len; i++)
    zoe_track_loader_seal (((ZoeTrackState *) loader->tracks->pdata[i])->loader, FALSE);

  capture->tracks = g_new (ZoeTrack *, loader->tracks->len);
  for (ZoeTrackKind kind = ZOE_TRACK_CPU; kind <= ZOE_TRACK_SHARED; kind++) {
    for (guint i = 0; i < loader->tracks->len; i++) {
      ZoeTrackState *state = loader->tracks->pdata[i];
      if (state->description.kind == kind) {
        add_track (loader, state, ending, capture, notices);
        damage += zoe_track_loader_count_damage (state->loader);
      }
    }
  }

  if (notices->len > MOST_TRACK_NOTICES) {
    guint hidden = notices->len - MOST_TRACK_NOTICES;
    g_ptr_array_set_size (notices, MOST_TRACK_NOTICES);
    add_count (notices, "Such notices for other threads", hidden);
  }
  return damage;
}

static void
add_gaps (ZoeLoader *loader, ZoeCapture *capture)
{
  GArray *gaps = g_array_new (FALSE, FALSE, sizeof (ZoeSpan));

  zoe_spans_unite (loader->gaps);
  for (guint i = 0; i < loader->gaps->len; i++) {
    ZoeSpan gap = g_array_index (loader->gaps, ZoeSpan, i);
    gap = (ZoeSpan){ MAX (gap.start, capture->span.start), MIN (gap.end, capture->span.end) };
    if (gap.start < gap.end)
      g_array_append_val (gaps, gap);
  }

  capture->n_gaps = gaps->len;
  capture->gaps = (ZoeSpan *) g_array_free (gaps, FALSE);
  g_ptr_array_add (capture->owners,
                   g_bytes_new_take ((gpointer) capture->gaps, capture->n_gaps * sizeof (ZoeSpan)));
}

static void
add_losses (ZoeLoader *loader, ZoeEnding ending, guint damage, ZoeCapture *capture, GPtrArray *notices)
{
  guint64 over_limit = 0;

  for (guint i = 0; i < loader->process_states->len; i++) {
    const ZoeProcessState *process = loader->process_states->pdata[i];
    over_limit += process->over_limit - process->over_limit_taken;
  }
  capture->totals.dropped_zones = loader->lost_in_gaps + loader->lost_on_gpu + over_limit;

  if (ending == ZOE_ENDING_CUT)
    add_notice (notices, "The file is cut short: it has no index, so it was read up to the cut.");
  if (ending == ZOE_ENDING_SALVAGED)
    add_notice (notices, "This is a copy of a capture that was cut short or damaged.");
  for (gsize i = 0; i < capture->n_facts; i++)
    if (capture->facts[i].kind == ZOE_FACT_NOTICE)
      add_notice (notices, "%s", capture->facts[i].value);
  add_count (notices, "Damaged parts that were left out", damage);
  add_count (notices, "Zones dropped because the viewer was away or fell behind", loader->lost_in_gaps);
  add_count (notices, "GPU zones dropped because their results were missing or impossible",
             loader->lost_on_gpu);
  add_count (notices, "Zones dropped for being past the limit on threads, depth or time", over_limit);
  add_count (notices, "Chunks left out for being past the limit on tracks", loader->unread_tracks);
  add_count (notices, "Chunks left out for expanding more than " G_STRINGIFY (ZOE_MAX_EXPANSION) " times",
             loader->overgrown);
  add_count (notices, "Frame marks ignored for being earlier than the one before",
             loader->frames.log.backward_marks);
  if (loader->has_other_frames)
    add_notice (notices, "Several processes marked frames. Only the first one's are used.");
}

ZoeCapture *
zoe_loader_snapshot (ZoeLoader *loader, ZoeEnding ending)
{
  ZoeCapture *capture = zoe_capture_new ();
  GPtrArray *notices = g_ptr_array_new_with_free_func (g_free),
            *track_notices = g_ptr_array_new_with_free_func (g_free);

  zoe_expander_flush (loader->expander);
  capture->span = loader->span.start <= loader->span.end ? loader->span : (ZoeSpan){ 0, 0 };
  capture->totals = loader->totals;
  capture->totals.counters = g_hash_table_size (loader->counter_names);
  capture->processes = zoe_shared_array_share (&loader->processes, &capture->n_processes, capture->owners);
  zoe_loader_share_frames (loader, capture);
  zoe_fact_table_share (loader->facts, capture);
  zoe_site_table_share (loader->sites, capture);

  guint damage = loader->damage + add_tracks (loader, ending, capture, track_notices);
  capture->complete =
      ending == ZOE_ENDING_WHOLE && damage == 0 && loader->overgrown == 0 && loader->unread_tracks == 0;
  add_gaps (loader, capture);
  add_losses (loader, ending, damage, capture, notices);

  g_ptr_array_extend_and_steal (notices, track_notices);
  g_ptr_array_add (notices, NULL);
  g_strfreev (capture->notices);
  capture->notices = (GStrv) g_ptr_array_free (notices, FALSE);
  return capture;
}
