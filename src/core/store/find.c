#include "store/find.h"

#include "store/segment.h"

#define MOST_TIES 256 /* zones with equal times that are tried as a first child */

/* A zone's segment, and the counts of its own row and the row above in all earlier segments. */
typedef struct {
  ZoeSegment *segment;
  const ZoeNodeRow *row;
  guint64 before;
  guint64 above_before;
} Place;

typedef struct {
  ZoeRowKey key;
  ZoeSpan span;
  gboolean wants_first; /* rather than the longest */
  guint64 item;
  gboolean has_found;
  ZoeFound *found;
} Search;

static guint64
count_in (const ZoeNode *node, ZoeRowKey key)
{
  const ZoeNodeRow *row = zoe_node_find_row (node, key);
  return row != NULL ? row->count : 0;
}

static void
search_segment (Search *search, ZoeSegment *segment, const ZoeNodeRow *row)
{
  g_autoptr (ZoeBody) body = zoe_segment_peek (segment);
  if (body == NULL)
    return;

  const ZoeRow *zones = zoe_body_row (body, segment, row);
  const ZoeZone *best = &search->found->zone;
  for (guint32 i = zoe_row_find (zones, search->span.start); i < zones->count; i++) {
    ZoeZone zone = zoe_row_get (zones, i);

    if (zone.start > search->span.end || (search->wants_first && search->has_found))
      return;
    if (!(zone.flags & ZOE_ZONE_HOLDER) &&
        (!search->has_found || zone.end - zone.start > best->end - best->start)) {
      *search->found = (ZoeFound){ zone, search->key, search->item + i };
      search->has_found = TRUE;
    }
  }
}

static void
search_nodes (Search *search, ZoeNode *const *nodes, guint count)
{
  for (guint i = 0; i < count && !(search->wants_first && search->has_found); i++) {
    const ZoeNodeRow *row = zoe_node_find_row (nodes[i], search->key);
    if (row == NULL)
      continue;

    guint64 after = search->item + row->count;
    if (row->span.end >= search->span.start && row->span.start <= search->span.end) {
      if (nodes[i]->height > 0)
        search_nodes (search, nodes[i]->children, ZOE_GROUP_SIZE);
      else
        search_segment (search, (ZoeSegment *) nodes[i], row);
    }
    search->item = after;
  }
}

gboolean
zoe_track_find_longest (const ZoeTrack *track, ZoeRowKey row, ZoeSpan span, ZoeFound *found)
{
  Search search = { .key = row, .span = span, .found = found };

  search_nodes (&search, track->nodes, track->n_nodes);
  return search.has_found;
}

static gboolean
locate (ZoeNode *const *nodes, guint count, ZoeRowKey key, guint64 item, Place *place)
{
  for (guint i = 0; i < count; i++) {
    guint64 here = count_in (nodes[i], key);

    if (item - place->before < here) {
      if (nodes[i]->height > 0)
        return locate (nodes[i]->children, ZOE_GROUP_SIZE, key, item, place);
      place->segment = (ZoeSegment *) nodes[i];
      place->row = zoe_node_find_row (nodes[i], key);
      return TRUE;
    }
    place->before += here;
    place->above_before += key.depth > 0 ? count_in (nodes[i], (ZoeRowKey){ key.lane, key.depth - 1 }) : 0;
  }
  return FALSE;
}

static ZoeBody *
peek_item (const ZoeTrack *track, ZoeRowKey key, guint64 item, Place *place)
{
  *place = (Place){ 0 };
  return locate (track->nodes, track->n_nodes, key, item, place) ? zoe_segment_peek (place->segment) : NULL;
}

static gboolean
get_item (const ZoeTrack *track, ZoeRowKey key, guint64 item, ZoeFound *found)
{
  Place place;
  g_autoptr (ZoeBody) body = peek_item (track, key, item, &place);

  if (body != NULL)
    *found = (ZoeFound){
      zoe_row_get (zoe_body_row (body, place.segment, place.row), (guint32) (item - place.before)), key, item
    };
  return body != NULL;
}

/* The n-th family of a row belongs to the n-th parent above it. Past those, the parent is still open, and
 * so is the next zone of its row. */
static gboolean
find_parent (const ZoeTrack *track, ZoeFound child, ZoeFound *found)
{
  Place place;
  g_autoptr (ZoeBody) body = child.row.depth > 0 ? peek_item (track, child.row, child.item, &place) : NULL;
  if (body == NULL)
    return FALSE;

  ZoeRowKey key = { child.row.lane, child.row.depth - 1 };
  const ZoeNodeRow *above = zoe_node_find_row (&place.segment->node, key);
  guint32 families = 0, index = 0;

  for (guint32 i = 0; i < child.item - place.before; i++)
    families +=
        (zoe_row_get (zoe_body_row (body, place.segment, place.row), i).flags & ZOE_ZONE_LAST_CHILD) != 0;
  for (; above != NULL && index < above->count; index++)
    if (zoe_row_get (zoe_body_row (body, place.segment, above), index).flags & ZOE_ZONE_HAS_CHILDREN &&
        families-- == 0)
      break;

  /* The true parent may have been lost in a gap. */
  return get_item (track, key, place.above_before + index, found) && found->zone.start <= child.zone.start &&
         found->zone.end >= child.zone.end;
}

static gboolean
find_first_child (const ZoeTrack *track, ZoeFound parent, ZoeFound *found)
{
  Search search = {
    { parent.row.lane, parent.row.depth + 1 }, { parent.zone.start, parent.zone.end }, TRUE, .found = found
  };
  ZoeFound owner;

  search_nodes (&search, track->nodes, track->n_nodes);
  for (int i = 0; search.has_found && i < MOST_TIES && found->zone.start <= parent.zone.end; i++) {
    if (!(found->zone.flags & ZOE_ZONE_HOLDER) && find_parent (track, *found, &owner) &&
        owner.item == parent.item)
      return TRUE;
    search.has_found = get_item (track, found->row, found->item + 1, found);
  }
  return FALSE;
}

static gboolean
step (const ZoeTrack *track, ZoeFound from, ZoeRelative relative, ZoeFound *found)
{
  switch (relative) {
  case ZOE_RELATIVE_PARENT:
    return find_parent (track, from, found);
  case ZOE_RELATIVE_FIRST_CHILD:
    return find_first_child (track, from, found);
  case ZOE_RELATIVE_PREVIOUS:
    return from.item > 0 && get_item (track, from.row, from.item - 1, found);
  default:
    return get_item (track, from.row, from.item + 1, found);
  }
}

gboolean
zoe_track_find_relative (const ZoeTrack *track, const ZoeFound *from, ZoeRelative relative, ZoeFound *found)
{
  ZoeFound next = *from;

  do {
    if (!step (track, next, relative, &next))
      return FALSE;
  } while (next.zone.flags & ZOE_ZONE_HOLDER);
  *found = next;
  return TRUE;
}

GBytes *
zoe_track_dup_details (const ZoeTrack *track, const ZoeFound *found)
{
  Place place;
  g_autoptr (ZoeBody) body = peek_item (track, found->row, found->item, &place);
  if (body == NULL)
    return NULL;

  ZoeBytes details = zoe_row_get_details (zoe_body_row (body, place.segment, place.row),
                                          (guint32) (found->item - place.before));
  return details.at != details.end ? g_bytes_new (details.at, zoe_bytes_size (details)) : NULL;
}
