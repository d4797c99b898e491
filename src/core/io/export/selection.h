/* The events of a capture that an export takes. This is also where it is cancelled and shows progress. */
#pragma once

#include "io/export/export.h"
#include "io/export/text-writer.h"
#include "wire/record.h"

typedef struct {
  ZoeZone zone;
  guint32 lane;
  guint32 depth;
  ZoeBytes details;
} ZoeEvent;

typedef void (*ZoeEventFunc) (gpointer data, const ZoeEvent *event);

typedef struct {
  const ZoeCapture *capture;
  ZoeExportOptions options;
  ZoeSpan range;
  guint64 seen;
  const ZoeFragment *texts; /* what the writer will read for each site, or NULL */
  GError *error;            /* the first, whoever met it. No events follow it */
} ZoeSelection;

ZoeSelection zoe_selection_start (const ZoeCapture *capture, const ZoeExportOptions *options);

/* FALSE after an error, or once cancelled. */
gboolean zoe_selection_goes_on (ZoeSelection *selection);

/* Hands over the error, if there was one. */
gboolean zoe_selection_finish (ZoeSelection *selection, GError **error);

/* By start, parents first. A zone never comes without its parent. */
void zoe_selection_visit_zones (ZoeSelection *selection, const ZoeTrack *track, guint32 lane,
                                gboolean with_holders, ZoeEventFunc visit, gpointer data);

/* Lanes are mixed. A counter's samples are in order, and begin with its total at the start of the range. */
void zoe_selection_visit_instants (ZoeSelection *selection, const ZoeTrack *track, ZoeEventFunc visit,
                                   gpointer data);

/* Set 0 is the main frames, which have no name, and the capture's sets follow. Only whole frames are kept. */
ZoeFrameSet zoe_selection_get_frames (const ZoeSelection *selection, gsize set);

/* The index of the process that marked the frames, of which there are some. */
guint zoe_selection_find_marker (const ZoeSelection *selection, const ZoeFrameSet *set);

/* The part of a gap that is in the range. FALSE if there is none. */
gboolean zoe_selection_get_gap (const ZoeSelection *selection, gsize index, ZoeSpan *gap);

/* Nothing says when zones were dropped, but for gaps. So it is all of them, unless gaps lie only elsewhere.
 */
guint64 zoe_selection_count_dropped (const ZoeSelection *selection);

/* The record that the event was made from. */
ZoeRecord zoe_event_to_record (const ZoeEvent *event);
