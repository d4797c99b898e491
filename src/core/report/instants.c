#include "report/instants.h"

#include "store/range.h"

typedef struct {
  const ZoeTrack *track;
  ZoeInstantFunc visit;
  gpointer data;
} Visit;

static void
pass_on (gpointer data, const ZoeZone *instant, ZoeBytes details)
{
  const Visit *visit = data;
  visit->visit (visit->track, instant, details, visit->data);
}

gboolean
zoe_instants_visit (const ZoeTrack *track, guint32 lane, ZoeSpan range, ZoeInstantFunc visit, gpointer data,
                    GCancellable *cancellable, GError **error)
{
  return range.start >= range.end ||
         zoe_track_visit_row (track, (ZoeRowKey){ lane, 0 }, (ZoeSpan){ range.start, range.end - 1 }, pass_on,
                              &(Visit){ track, visit, data }, cancellable, error);
}

gboolean
zoe_instants_visit_all (const ZoeCapture *capture, const ZoeScope *scope, guint32 lane, ZoeInstantFunc visit,
                        gpointer data, GCancellable *cancellable, GError **error)
{
  for (gsize i = 0; i < capture->n_tracks; i++)
    if (zoe_scope_has_track (scope, capture, capture->tracks[i]) &&
        !zoe_instants_visit (capture->tracks[i], lane, scope->range, visit, data, cancellable, error))
      return FALSE;
  return TRUE;
}
