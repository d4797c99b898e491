/* Numbers from decimal text, with no locale. Each text is followed by padding, as those of value.h are. */
#pragma once

#include "io/import/json.h"
#include "wire/chunk.h"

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

/* One to eight digits, joined in pairs, then fours, and then all. */
static inline guint64
zoe_read_few_digits (const char *at, guint count)
{
  guint64 word;

  memcpy (&word, at, sizeof word);
  word = (word << (64 - 8 * count)) & 0x0f0f0f0f0f0f0f0f;
  word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
  word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
  return (word * 10000 + (word >> 32)) & 0xffffffff;
}

/* One to sixteen. */
static inline guint64
zoe_read_digits (const char *at, guint count)
{
  return count <= 8
             ? zoe_read_few_digits (at, count)
             : zoe_read_few_digits (at, count - 8) * 100000000 + zoe_read_few_digits (at + count - 8, 8);
}

ZoeTimeResult zoe_parse_any_time (ZoeString text, ZoeExactTime *time);

/* From microseconds, and never through a double. The result is within ZOE_MAX_TIME of zero. The usual form is
 * at most 16 digits, and perhaps a point and up to three more. */
static inline __attribute__ ((always_inline)) ZoeTimeResult
zoe_parse_time (ZoeString text, ZoeExactTime *time)
{
  guint digits = zoe_count_digits (text.at);
  guint64 whole = digits > 0 ? zoe_read_digits (text.at, digits) : G_MAXUINT64, fraction = 0;

  if (digits != text.size) {
    gsize decimals = text.size - digits - 1;
    const char *point = text.at + digits;

    if (*point != '.' || decimals - 1 >= 3 || zoe_count_digits (point + 1) != decimals)
      return zoe_parse_any_time (text, time);
    fraction = (guint64) (point[1] & 15) * 100 + (guint64) (decimals > 1 ? point[2] & 15 : 0) * 10 +
               (guint64) (decimals > 2 ? point[3] & 15 : 0);
  }
  if (G_UNLIKELY (whole >= ZOE_MAX_TIME / 1000))
    return zoe_parse_any_time (text, time);
  *time = (ZoeExactTime){ (gint64) (whole * 1000 + fraction) };
  return ZOE_TIME_READ;
}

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
gboolean zoe_parse_natural (ZoeString text, guint64 *number);
gboolean zoe_parse_integer (ZoeString text, gint64 *number);
gboolean zoe_parse_real (ZoeString text, double *number);
