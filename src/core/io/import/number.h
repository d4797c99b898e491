/* Numbers from decimal text, with no locale. Each text is followed by padding, as those of value.h are. */
#pragma once

#include "io/import/json.h"

#define ZOE_PARTS_IN_NANOSECOND 1000000000U

/* Exact to a billionth of a nanosecond, so that a start and a length can be added before rounding. */
typedef struct {
  gint64 nanoseconds; /* rounded down */
  guint32 parts;
} ZoeExactTime;

typedef enum {
  ZOE_TIME_READ,
  ZOE_TIME_NO_NUMBER,
  ZOE_TIME_TOO_LARGE,
} ZoeTimeResult;

/* From microseconds, and never through a double. The result is within ZOE_MAX_TIME of zero. */
ZoeTimeResult zoe_parse_time (ZoeText text, ZoeExactTime *time);

static inline ZoeExactTime
zoe_time_add (ZoeExactTime a, ZoeExactTime b)
{
  guint32 carry = a.parts + b.parts >= ZOE_PARTS_IN_NANOSECOND;
  return (ZoeExactTime){ a.nanoseconds + b.nanoseconds + carry,
                         a.parts + b.parts - carry * ZOE_PARTS_IN_NANOSECOND };
}

static inline gint64
zoe_time_round (ZoeExactTime time)
{
  return time.nanoseconds + (time.parts >= ZOE_PARTS_IN_NANOSECOND / 2);
}

/* Each takes the whole text or nothing. */
gboolean zoe_parse_natural (ZoeText text, guint64 *number);
gboolean zoe_parse_integer (ZoeText text, gint64 *number);
gboolean zoe_parse_real (ZoeText text, double *number);
