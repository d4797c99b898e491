/* Turns a row's zones into calls, each of which knows its parent. */
#pragma once

#include "report/call-filter.h"
#include "store/row.h"

typedef struct {
  const ZoeRow *row; /* or NULL */
  guint32 next;
} ZoeRowCursor;

/* A batch while its rows are read, from the top down. */
typedef struct {
  ZoeCallFilter filter;
  ZoeTrackKind kind;
  ZoeCall *calls;
  ZoeBytes *details;
  guint32 count;
  guint32 shared_flags;
  guint32 *parents;     /* the calls that have children, in order. It has room for one more than can be */
  guint32 *next_parent; /* whose children are next */
  guint32 *parents_end;
} ZoeCallList;

/* Adds the children of the parents before `until`, but no more than `most` of them. */
void zoe_row_cursor_read (ZoeRowCursor *cursor, ZoeCallList *list, const guint32 *until, guint32 most);

/* Fills in all that a zone alone says of a call. */
static inline void
zoe_call_list_set (ZoeCallList *list, guint32 index, const ZoeZone *zone, ZoeBytes details)
{
  gint64 charged = zoe_zone_charged_at (zone, list->kind), length = zone->end - zone->start;
  guint32 flags = zone->flags | zoe_call_filter_judge (&list->filter, zone, charged);

  if (zoe_bytes_size (details) > 0) {
    list->details[index] = details;
    flags |= ZOE_CALL_HAS_DETAILS;
  }
  list->shared_flags &= flags;
  list->calls[index] = (ZoeCall){ zone->start, length, charged, { length }, zone->site, flags, .after = 1 };
}
