/* Goes through the zones of one row that touch a span. It may read from disk. */
#pragma once

#include "store/track.h"

#include <gio/gio.h>

/* The details last only for the call. */
typedef void (*ZoeZoneFunc) (gpointer data, const ZoeZone *zone, ZoeBytes details);

/* Both ends of the span are included, and so are holders. Each segment's zones come in order. */
gboolean zoe_track_visit_row (const ZoeTrack *track, ZoeRowKey row, ZoeSpan span, ZoeZoneFunc visit,
                              gpointer data, GCancellable *cancellable, GError **error);
