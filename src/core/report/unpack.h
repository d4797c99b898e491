/* Turns a segment's rows into batches of calls. Each worker of a scan has one of these. */
#pragma once

#include "report/scan.h"
#include "store/segment.h"
#include "store/spans.h"

typedef struct {
  const ZoeSpan *spans; /* at least one */
  guint count;
  ZoeSpan current;
  const guint8 *hidden; /* for each site, or NULL */
} ZoeCallFilter;

gboolean zoe_call_filter_seek (ZoeCallFilter *filter, gint64 time);

/* Gives the ZOE_CALL flags of a zone. */
static inline guint32
zoe_call_filter_judge (ZoeCallFilter *filter, const ZoeZone *zone, gint64 charged)
{
  if (G_UNLIKELY (filter->hidden != NULL && filter->hidden[zone->site]))
    return ZOE_CALL_HIDDEN;
  if (G_UNLIKELY (charged < filter->current.start || charged >= filter->current.end) &&
      !zoe_call_filter_seek (filter, charged))
    return 0;
  if (G_UNLIKELY (zone->flags & (ZOE_ZONE_HOLDER | ZOE_ZONE_UNFINISHED)))
    return zone->flags & ZOE_ZONE_HOLDER ? 0 : ZOE_CALL_IN_RANGE;
  return ZOE_CALL_IN_RANGE | ZOE_CALL_COUNTS;
}

/* A zone that is open at the segment's end, as a later segment has it. */
typedef struct {
  ZoeZone zone;
  ZoeBytes details;
} ZoeOpenZone;

typedef struct _ZoeUnpacker ZoeUnpacker;

ZoeUnpacker *zoe_unpacker_new (const ZoeScan *scan, gpointer worker, const ZoeCallFilter *filter);
void zoe_unpacker_free (ZoeUnpacker *unpacker);

/* `batch` has the track and the order. `open` is as long as the body's. */
gboolean zoe_unpacker_add (ZoeUnpacker *unpacker, ZoeBatch batch, const ZoeSegment *segment,
                           const ZoeBody *body, const ZoeOpenZone *open, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeUnpacker, zoe_unpacker_free)
