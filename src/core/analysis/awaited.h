/* Finds the track whose work a wait was for. */
#pragma once

#include "store/capture.h"

/* What a wait's details say. */
typedef struct {
  guint64 holder;
  guint64 flow;
  gboolean has_flow;
} ZoeClue;

static inline void
zoe_clue_add (ZoeClue *clue, const ZoeDetail *detail)
{
  if (detail->kind == ZOE_DETAIL_HOLDER)
    clue->holder = detail->natural;
  else if (detail->kind == ZOE_DETAIL_ID)
    *clue = (ZoeClue){ clue->holder, detail->natural, TRUE };
}

/* `part` is the stretch of the wait in question. ZOE_WAITS_NOT is for a zone that only seems to wait. NULL if
 * there is no such track, and on an error. */
const ZoeTrack *zoe_find_awaited (const ZoeCapture *capture, const ZoeTrack *waiter, ZoeWaits kind,
                                  const ZoeClue *clue, ZoeSpan wait, ZoeSpan part, GError **error);
