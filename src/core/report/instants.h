/* Goes through the instants of one lane that lie in a range. */
#pragma once

#include "report/scope.h"

typedef void (*ZoeInstantFunc) (const ZoeTrack *track, const ZoeZone *instant, ZoeBytes details,
                                gpointer data);

/* They are in order within a segment, but a program may have reported some late. */
gboolean zoe_instants_visit (const ZoeTrack *track, guint32 lane, ZoeSpan range, ZoeInstantFunc visit,
                             gpointer data, GCancellable *cancellable, GError **error);

/* The same on each of the scope's tracks. */
gboolean zoe_instants_visit_all (const ZoeCapture *capture, const ZoeScope *scope, guint32 lane,
                                 ZoeInstantFunc visit, gpointer data, GCancellable *cancellable,
                                 GError **error);
