/* Which zones a scan counts. */
#pragma once

#include "report/scan.h"
#include "store/spans.h"

typedef struct {
  const ZoeSpan *spans; /* at least one */
  guint count;
  ZoeSpan current;
  const guint8 *hidden; /* for each site, or NULL */
} ZoeCallFilter;

static inline gboolean
zoe_call_filter_seek (ZoeCallFilter *filter, gint64 time)
{
  /* Past them all, it stays on the last. */
  filter->current = filter->spans[zoe_spans_find (filter->spans, filter->count - 1, sizeof (ZoeSpan), time)];
  return time >= filter->current.start && time < filter->current.end;
}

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
