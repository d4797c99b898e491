/* Sorts events by their phase into what the later stages need of them. */
#pragma once

#include "io/import/number.h"
#include "io/import/staging.h"

void zoe_stage_event (ZoeStaging *trace, const ZoeRawEvent *event);

/* FALSE, with a notice, if it has no time that can be used. */
gboolean zoe_event_read_time (ZoeStaging *trace, const ZoeRawEvent *event, ZoeExactTime *time);

typedef struct {
  guint64 number; /* the same for the same text */
  gboolean is_local;
  gboolean is_given;
} ZoeEventId;

#define ZOE_ID_BITS 62 /* above these a number says how the id was written */

/* From `id`, or else `id2`. */
ZoeEventId zoe_event_read_id (ZoeStaging *trace, const ZoeRawEvent *event);
guint64 zoe_number_id (ZoeStaging *trace, const ZoeValue *id);

/* FALSE for an id that is a word. */
static inline gboolean
zoe_id_get_detail (guint64 id, ZoeDetail *detail)
{
  *detail = (ZoeDetail){ ZOE_DETAIL_ID, .natural = id & (((guint64) 1 << ZOE_ID_BITS) - 1) };
  return id >> ZOE_ID_BITS < 2;
}
