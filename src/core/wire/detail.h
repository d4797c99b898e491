/* What a zone or a record carries beside its name and times. Details are a run of these, and the store keeps
 * them in the same form. */
#pragma once

#include "wire/bytes.h"

#define ZOE_MAX_DETAILS ((size_t) 1 << 20)           /* bytes, of one zone or record */
#define ZOE_DETAIL_MAX_SIZE (1 + 2 * ZOE_VARINT_MAX) /* of one, but for its text */

/* The top three bits of a kind say how its value is written, so a reader can step over a kind that is new. */
typedef enum {
  ZOE_FORM_NATURAL = 0x00,
  ZOE_FORM_INTEGER = 0x20,
  ZOE_FORM_REAL = 0x40,
  ZOE_FORM_TRACK = 0x60, /* see zoe_track_key(); on the wire, a process of 0 is the chunk's own */
  ZOE_FORM_TEXT = 0x80,
  ZOE_FORM_MASK = 0xe0,
} ZoeDetailForm;

/* An argument is one of the first four kinds of any form, and its key is its name. */
typedef enum {
  ZOE_DETAIL_UINT = ZOE_FORM_NATURAL,
  ZOE_DETAIL_BOOL,
  ZOE_DETAIL_ALLOCATIONS = ZOE_FORM_NATURAL + 4, /* these four are the zone's own, without its children's */
  ZOE_DETAIL_ALLOCATED_BYTES,
  ZOE_DETAIL_FREES,
  ZOE_DETAIL_FREED_BYTES,
  ZOE_DETAIL_TICKS,        /* the length of a precise zone */
  ZOE_DETAIL_FIBER,        /* on every piece of a fiber's zone: its id, with its name as the key */
  ZOE_DETAIL_EARLIER_TIME, /* on the last piece: the length and the self time of the others */
  ZOE_DETAIL_EARLIER_SELF,
  ZOE_DETAIL_ID,    /* of an async span, a flow, or the flow that a wait is for */
  ZOE_DETAIL_GRAPH, /* a graph's id, with its name as the key. A node follows. The pairs run from the */
  ZOE_DETAIL_NODE,  /* outermost invoker to the node itself: its id, with its name or 0 as the key */
  ZOE_DETAIL_PHASE, /* the key names what a node's span does */

  ZOE_DETAIL_INT = ZOE_FORM_INTEGER,
  ZOE_DETAIL_QUEUED = ZOE_FORM_INTEGER + 4, /* how long a GPU zone queued, where its value says otherwise */

  ZOE_DETAIL_DOUBLE = ZOE_FORM_REAL,
  ZOE_DETAIL_COUNTER_DELTA = ZOE_FORM_REAL + 4, /* the zone's own; the key is the counter */

  ZOE_DETAIL_SOURCE = ZOE_FORM_TRACK + 4, /* where a flow or an async span began, or a GPU zone was issued */
  ZOE_DETAIL_TARGET,                      /* where a flow or an async span ended */
  ZOE_DETAIL_HOLDER,                      /* who had the lock that a wait is for */

  ZOE_DETAIL_TEXT = ZOE_FORM_TEXT,
  ZOE_DETAIL_JSON, /* an argument that is any JSON value. With no key, an object of arguments */
  ZOE_DETAIL_MESSAGE = ZOE_FORM_TEXT + 4,
} ZoeDetailKind;

typedef struct {
  uint8_t kind;
  uint32_t key; /* a site, or 0 */
  union {
    uint64_t natural; /* also a track's key, and the length of a text */
    int64_t integer;
    double real;
  };
  const char *text; /* not terminated, and not always valid UTF-8 */
} ZoeDetail;

#define ZOE_NO_DETAILS ((ZoeBytes){ 0 })

/* Names a track across the processes of a capture. */
static inline uint64_t
zoe_track_key (uint32_t process, uint32_t track)
{
  return (uint64_t) process << 32 | track;
}

static inline bool
zoe_detail_is_argument (const ZoeDetail *detail)
{
  return (detail->kind & ~ZOE_FORM_MASK) < 4;
}

/* The most that zoe_detail_put() writes. */
static inline size_t
zoe_detail_size (const ZoeDetail *detail)
{
  return ZOE_DETAIL_MAX_SIZE + ((detail->kind & ZOE_FORM_MASK) == ZOE_FORM_TEXT ? detail->natural : 0);
}

/* All but its text. */
static inline uint8_t *
zoe_detail_put_head (uint8_t *out, const ZoeDetail *detail)
{
  unsigned form = detail->kind & ZOE_FORM_MASK;

  *out++ = detail->kind;
  out = zoe_put_varint (out, detail->key);
  return zoe_put_varint (out, form == ZOE_FORM_INTEGER ? zoe_zigzag (detail->integer, 0)
                              : form == ZOE_FORM_REAL  ? __builtin_bswap64 (detail->natural)
                                                       : detail->natural);
}

static inline uint8_t *
zoe_detail_put (uint8_t *out, const ZoeDetail *detail)
{
  out = zoe_detail_put_head (out, detail);
  if ((detail->kind & ZOE_FORM_MASK) != ZOE_FORM_TEXT || detail->natural == 0)
    return out;
  return (uint8_t *) memcpy (out, detail->text, detail->natural) + detail->natural;
}

/* False at the end, and for one that is cut, which sets `failed`. */
static inline bool
zoe_detail_get (ZoeBytes *details, ZoeDetail *detail)
{
  if (!zoe_bytes_remain (details))
    return false;

  detail->kind = zoe_get_byte (details);
  detail->key = (uint32_t) zoe_get_varint (details);
  detail->natural = zoe_get_varint (details);
  detail->text = NULL;

  unsigned form = detail->kind & ZOE_FORM_MASK;
  if (form == ZOE_FORM_INTEGER)
    detail->integer = zoe_unzigzag (detail->natural, 0);
  else if (form == ZOE_FORM_REAL)
    detail->natural = __builtin_bswap64 (detail->natural);
  else if (form == ZOE_FORM_TEXT)
    detail->text = (const char *) zoe_get_run (details, detail->natural).at;
  return !details->failed;
}

/* The first of that kind. */
static inline bool
zoe_details_find (ZoeBytes details, ZoeDetailKind kind, ZoeDetail *detail)
{
  while (zoe_detail_get (&details, detail))
    if (detail->kind == kind)
      return true;
  return false;
}
