#include "report/row-cursor.h"

#include "store/large.h"

G_STATIC_ASSERT (ZOE_ZONE_HAS_CHILDREN == 1 && ZOE_ZONE_LAST_CHILD == 2);

/* Where a loop has got to. It is a local, so that it stays in registers. */
typedef struct {
  guint32 count;
  guint32 *next_parent;
  guint32 *parents_end;
} Place;

static inline void
link_call (Place *place, ZoeCall *call, guint32 shape)
{
  call->parent = *place->next_parent;
  *place->parents_end = place->count++;
  place->parents_end += shape & ZOE_ZONE_HAS_CHILDREN;
  place->next_parent += (shape & ZOE_ZONE_LAST_CHILD) / 2;
}

/* Most zones have no value, details or rare flags, and are well inside the range. Telling that takes as long
 * as reading one zone, which is all that a row of a deep recursion has. */
static gboolean
is_plain (const ZoeRow *row, guint32 index, const ZoeCallList *list)
{
  const ZoeBlock *block = &row->blocks[index / ZOE_BLOCK_ZONES];
  guint32 end = zoe_row_block_end (row, index);

  return row->count > 1 && row->values == NULL && row->details == NULL && list->kind != ZOE_TRACK_GPU &&
         list->filter.hidden == NULL && zoe_block_is_plain (block) &&
         block->start >= list->filter.current.start &&
         (end < row->count ? block[1].start : zoe_row_get (row, end - 1).end) < list->filter.current.end;
}

G_GNUC_NO_INLINE static Place
read_plain (const ZoeRow *row, guint32 first, ZoeCall *call, Place place, const guint32 *until, guint32 stop)
{
  ZoeBlockReader reader = zoe_block_reader (row, first);

  for (; place.count < stop && place.next_parent < until; call++) {
    ZoeBlockEntry entry = zoe_block_read_plain (&reader);
    gint64 start = reader.block.start + (gint64) entry.start, length = (gint64) entry.length;

    call->start = start;
    call->length = call->self = length;
    call->after = 1;
    call->charged = start + length - (length != 0);
    call->site = entry.tag >> 2;
    call->flags = ZOE_CALL_IN_RANGE | ZOE_CALL_COUNTS;
    link_call (&place, call, entry.tag);
  }
  return place;
}

static Place
read_any (const ZoeRow *row, guint32 first, ZoeCallList *list, Place place, const guint32 *until,
          guint32 stop)
{
  ZoeBlockReader reader = zoe_block_reader (row, first);

  for (guint32 i = first; place.count < stop && place.next_parent < until; i++) {
    ZoeCall *call = &list->calls[place.count];
    ZoeZone zone = zoe_block_read (&reader);

    zone.value = row->values != NULL ? row->values[i] : 0;
    zoe_call_list_set (list, place.count, &zone, zoe_row_get_details (row, i));
    link_call (&place, call, zone.flags);
  }
  return place;
}

/* A scan reads too many rows at once for the processor to see that each is read in order. */
static inline void
prefetch_next_block (const ZoeRow *row, guint32 index)
{
  const ZoeBlock *next = &row->blocks[index / ZOE_BLOCK_ZONES + 1];

  if (index % ZOE_BLOCK_ZONES != 0 || row->count - index <= 4 * ZOE_BLOCK_ZONES)
    return;
  for (gsize at = next[0].offset; at < next[1].offset; at += ZOE_CACHE_LINE)
    __builtin_prefetch (row->bits + at);
  __builtin_prefetch (&next[3]);
}

void
zoe_row_cursor_read (ZoeRowCursor *cursor, ZoeCallList *list, const guint32 *until, guint32 most)
{
  const ZoeRow *row = cursor->row;
  guint32 first = cursor->next, end = row != NULL ? first + MIN (row->count - first, most) : 0;
  Place place = { list->count, list->next_parent, list->parents_end };

  for (guint32 at = first; at < end && place.next_parent < until; at = first + place.count - list->count) {
    guint32 stop = place.count + MIN (zoe_row_block_end (row, at), end) - at;

    prefetch_next_block (row, at);
    place = is_plain (row, at, list) ? read_plain (row, at, &list->calls[place.count], place, until, stop)
                                     : read_any (row, at, list, place, until, stop);
  }
  cursor->next += place.count - list->count;
  list->count = place.count;
  list->next_parent = place.next_parent;
  list->parents_end = place.parents_end;
}
