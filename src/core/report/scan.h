/* The one pass over zones that reports share. It spreads segments over the cores, and hands each worker their
 * zones with self times worked out.
 *
 * A zone that is open at a segment's end, above any of its zones, is given there too, with a self time of
 * minus its children's. So each batch has whole paths, every figure is a plain sum, and it does not matter
 * which worker gets which. */
#pragma once

#include "report/memo.h"

/* These go with ZoeZoneFlags. */
enum {
  ZOE_CALL_COUNTS = 1 << 16, /* finished, and in the scope. Any other only holds what follows it */
  ZOE_CALL_OPEN = 1 << 17,   /* a later segment has its length and its details' figures */
  ZOE_CALL_HIDDEN = 1 << 18, /* of another category */
  ZOE_CALL_HAS_DETAILS = 1 << 19,
  ZOE_CALL_IN_RANGE = 1 << 20,
};

typedef struct {
  gint64 start;
  gint64 length;
  gint64 charged;
  union {
    gint64 self; /* if it counts */
    gint64 held; /* otherwise, the length of the outermost zones beneath it that do */
  };
  guint32 site;
  guint32 flags;
  guint32 parent; /* an earlier call */
  guint32 after;  /* the place past its subtree in the batch's order, or 0 if it is not in that */
} ZoeCall;

#define ZOE_CALL_TRACK 0 /* a batch's first call is only the parent of its roots */

/* Whole trees, a depth at a time. */
typedef struct {
  const ZoeTrack *track;
  guint track_index;
  guint64 order; /* added to a place, it puts a track's calls in the order in which they began */
  const ZoeCall *calls;
  const ZoeBytes *details; /* for each call that has them */
  guint32 n_calls;
  const guint32 *in_order; /* those with any of the range in their subtree, each followed by that subtree */
  guint32 count;
  guint32 n_depths;
} ZoeBatch;

typedef struct {
  const ZoeCapture *capture;
  const ZoeScope *scope;
  const GArray *spans; /* in place of the scope's range, if not NULL: in order, and without their ends */
  guint kinds;         /* a bit for each ZoeTrackKind, or 0 for all */
  gboolean is_serial;  /* there is one worker, which takes tracks in order */

  gpointer data;
  gpointer (*new_worker) (gpointer data); /* if NULL, `data` is the worker */
  gboolean (*add) (gpointer worker, const ZoeBatch *batch, GError **error);
  GDestroyNotify free_worker;

  /* Self times and the order are a fifth of a scan, so a batch in which every call counts is first offered
   * without them: `self` is all of a call's time, and there is no `in_order`. It may be NULL. If it returns
   * FALSE it has added nothing, and `add` gets the batch. */
  gboolean (*try_add_raw) (gpointer worker, const ZoeBatch *batch);

  /* With a memo, the workers that it has for parts of the scan are put in `recalled`. They stay the memo's.
   */
  ZoeMemo *memo;
  guint64 memo_key; /* all that a worker's sums rest on, but for the zones and their track's index */
  GPtrArray *recalled;
} ZoeScan;

/* Returns the workers, of which there is at least one, or NULL. */
GPtrArray *zoe_scan_run (const ZoeScan *scan, GCancellable *cancellable, GError **error);

/* A piece of a fiber's zone has its time, but only the last is a call. */
static inline gboolean
zoe_call_is_whole (const ZoeCall *call)
{
  return (call->flags & (ZOE_CALL_COUNTS | ZOE_CALL_OPEN | ZOE_ZONE_SUSPENDED)) == ZOE_CALL_COUNTS;
}

/* It is whole, and has no details. */
static inline gboolean
zoe_call_is_plain (const ZoeCall *call)
{
  return (call->flags & (ZOE_CALL_COUNTS | ZOE_CALL_OPEN | ZOE_ZONE_SUSPENDED | ZOE_CALL_HAS_DETAILS)) ==
         ZOE_CALL_COUNTS;
}

static inline gint64
zoe_call_get_time (const ZoeCall *call)
{
  return call->flags & ZOE_CALL_OPEN ? 0 : call->length;
}

/* Only a made-up capture overflows. */
static inline void
zoe_sum_add (gint64 *sum, gint64 value)
{
  if (G_UNLIKELY (__builtin_add_overflow (*sum, value, sum)))
    *sum = value < 0 ? -G_MAXINT64 : G_MAXINT64;
}

/* The length of a call with that of its fiber's earlier pieces. */
static inline gint64
zoe_batch_get_whole_length (const ZoeBatch *batch, guint32 index)
{
  gint64 length = batch->calls[index].length;
  ZoeDetail earlier;

  if (G_UNLIKELY (batch->calls[index].flags & ZOE_CALL_HAS_DETAILS) &&
      zoe_details_find (batch->details[index], ZOE_DETAIL_EARLIER_TIME, &earlier))
    zoe_sum_add (&length, (gint64) MIN (earlier.natural, G_MAXINT64));
  return length;
}
