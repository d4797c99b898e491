/* Lets go of the past, for a loader with no file to bring it back from. */
#include "io/loader-private.h"

#include "store/spans.h"

void
zoe_loader_forget (ZoeLoader *loader, gint64 before)
{
  GPtrArray *tracks = loader->tracks;
  guint kept = 0;

  /* A thread that comes back makes a new track, but the GPU log goes on counting on each queue. */
  for (guint i = 0; i < tracks->len; i++) {
    ZoeTrackState *track = tracks->pdata[i];

    if (zoe_track_loader_forget (track->loader, before, track->latest) &&
        track->description.kind != ZOE_TRACK_GPU) {
      g_hash_table_remove (track->process->active, track);
      g_hash_table_remove (track->process->tracks, GUINT_TO_POINTER ((guint32) track->description.key));
    } else {
      tracks->pdata[i] = tracks->pdata[kept];
      tracks->pdata[kept++] = track;
    }
  }
  g_ptr_array_set_size (tracks, (gint) kept);

  zoe_spans_unite (loader->gaps);
  g_array_remove_range (
      loader->gaps, 0,
      (guint) zoe_spans_find (loader->gaps->data, loader->gaps->len, sizeof (ZoeSpan), before));
  zoe_loader_forget_frames (loader, before);
  loader->span.start = MAX (loader->span.start, MIN (before, loader->span.end));
}

ZoeCapture *
zoe_loader_take (ZoeLoader *loader)
{
  ZoeCapture *capture = zoe_loader_snapshot (loader, ZOE_ENDING_NOT_YET);

  zoe_loader_forget (loader, G_MAXINT64);
  for (guint i = 0; i < loader->tracks->len; i++)
    ((ZoeTrackState *) loader->tracks->pdata[i])->stray_ends = 0;
  for (guint i = 0; i < loader->process_states->len; i++) {
    ZoeProcessState *process = loader->process_states->pdata[i];
    process->over_limit_taken = process->over_limit;
  }
  g_hash_table_remove_all (loader->counter_names);
  loader->totals = (ZoeTotals){ 0 };
  loader->span = ZOE_SPAN_EMPTY;
  loader->lost_in_gaps = loader->lost_on_gpu = loader->frames.log.backward_marks = 0;
  return capture;
}
