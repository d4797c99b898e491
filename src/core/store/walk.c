#include "store/walk.h"

#include "store/segment.h"

typedef struct {
  const ZoeRow *row; /* in the current segment, or NULL */
  guint32 next;
  gboolean was_last_child;
  guint32 child_depth; /* as the caller sees it, for zones beneath this level's latest */
  ZoeOpening early;    /* a zone given while it was open, to be skipped where it is stored */
  guint closer;        /* no segment before this one closes the zone open here */
} Level;

struct _ZoeWalk {
  guint32 lane;
  GPtrArray *segments;
  guint next_segment;
  ZoeBody *body;
  Level *levels;
  guint32 n_levels;
  guint32 n_early;
  guint32 root; /* the row whose leftover zones are being given */
  guint32 depth;
  guint32 end;       /* no row or open zone of the segment is this deep */
  ZoeSegment *ahead; /* the segment that was last looked into for an end */
  ZoeBody *ahead_body;
  ZoeBytes details;
  gboolean keeps_holders;
  gint64 wanted_from;
};

static gint64
lane_start (const ZoeNode *node, guint32 lane)
{
  const ZoeNodeRow *row = zoe_node_find_row (node, (ZoeRowKey){ lane, 0 });
  return row != NULL ? row->span.start : G_MAXINT64;
}

static int
compare_segments (gconstpointer a, gconstpointer b, gpointer lane)
{
  gint64 left = lane_start (*(ZoeNode *const *) a, GPOINTER_TO_UINT (lane)),
         right = lane_start (*(ZoeNode *const *) b, GPOINTER_TO_UINT (lane));
  return (left > right) - (left < right);
}

static void
list_segments_with_lane (ZoeNode *const *nodes, guint count, guint32 lane, GPtrArray *segments)
{
  for (guint i = 0; i < count; i++) {
    if (lane_start (nodes[i], lane) == G_MAXINT64)
      continue;
    if (nodes[i]->height == 0)
      g_ptr_array_add (segments, nodes[i]);
    else
      list_segments_with_lane (nodes[i]->children, ZOE_GROUP_SIZE, lane, segments);
  }
}

ZoeWalk *
zoe_walk_new (const ZoeTrack *track, guint32 lane)
{
  ZoeWalk *walk = g_new0 (ZoeWalk, 1);

  walk->lane = lane;
  walk->wanted_from = G_MININT64;
  if (lane == 0 && track->kind == ZOE_TRACK_CPU) {
    walk->segments = zoe_track_list_segments (track, NULL);
    return walk;
  }

  /* Loose zones may have been reported in any order. */
  walk->segments = g_ptr_array_new ();
  list_segments_with_lane (track->nodes, track->n_nodes, lane, walk->segments);
  g_ptr_array_sort_with_data (walk->segments, compare_segments, GUINT_TO_POINTER (lane));
  return walk;
}

void
zoe_walk_free (ZoeWalk *walk)
{
  g_clear_pointer (&walk->body, zoe_body_unref);
  g_clear_pointer (&walk->ahead_body, zoe_body_unref);
  g_ptr_array_unref (walk->segments);
  g_free (walk->levels);
  g_free (walk);
}

void
zoe_walk_keep_holders (ZoeWalk *walk)
{
  walk->keeps_holders = TRUE;
}

void
zoe_walk_skip_before (ZoeWalk *walk, gint64 time)
{
  walk->wanted_from = time;
}

static guint32
count_open (const ZoeWalk *walk)
{
  return walk->lane == 0 ? walk->body->n_open : 0;
}

static gboolean
enter_next_segment (ZoeWalk *walk, GError **error)
{
  g_clear_pointer (&walk->body, zoe_body_unref);
  for (guint32 i = 0; i < walk->end; i++)
    walk->levels[i].row = NULL;
  walk->root = walk->depth = walk->end = 0;
  if (walk->next_segment == walk->segments->len)
    return FALSE;

  ZoeSegment *segment = walk->segments->pdata[walk->next_segment++];
  /* Any other lane has roots in each of the walk's segments. */
  const ZoeNodeRow *rows =
      walk->lane == 0 ? segment->node.rows : zoe_node_find_row (&segment->node, (ZoeRowKey){ walk->lane, 0 });
  const ZoeNodeRow *rows_end = rows;
  if ((walk->body = zoe_segment_load (segment, error)) == NULL)
    return FALSE;

  walk->end = count_open (walk);
  for (; rows_end < segment->node.rows + segment->node.n_rows && rows_end->key.lane == walk->lane; rows_end++)
    walk->end = MAX (walk->end, rows_end->key.depth + 1);
  if (walk->end > walk->n_levels) {
    walk->levels = g_renew (Level, walk->levels, walk->end);
    memset (walk->levels + walk->n_levels, 0, (walk->end - walk->n_levels) * sizeof (Level));
    walk->n_levels = walk->end;
  }
  for (const ZoeNodeRow *row = rows; row < rows_end; row++) {
    walk->levels[row->key.depth].row = zoe_body_row (walk->body, segment, row);
    walk->levels[row->key.depth].next = 0;
  }
  return TRUE;
}

/* A zone that is open at a segment's end is the next to be stored in its row, unless a gap took it. */
static gboolean
look_ahead (ZoeWalk *walk, guint32 depth, ZoeOpening open, ZoeZone *zone, GError **error)
{
  Level *level = &walk->levels[depth];

  *zone = (ZoeZone){ .flags = ZOE_ZONE_HOLDER };
  for (level->closer = MAX (level->closer, walk->next_segment); level->closer < walk->segments->len;
       level->closer++) {
    ZoeSegment *segment = walk->segments->pdata[level->closer];
    const ZoeNodeRow *row = zoe_node_find_row (&segment->node, (ZoeRowKey){ 0, depth });
    if (row == NULL)
      continue;

    if (segment != walk->ahead) {
      g_clear_pointer (&walk->ahead_body, zoe_body_unref);
      walk->ahead_body = zoe_segment_load (segment, error);
      walk->ahead = walk->ahead_body != NULL ? segment : NULL;
    }
    if (walk->ahead_body == NULL)
      return FALSE;

    const ZoeRow *zones = zoe_body_row (walk->ahead_body, segment, row);
    ZoeZone first = zoe_row_get (zones, 0);
    if (first.start == open.start && first.site == open.site) {
      *zone = first;
      walk->details = zoe_row_get_details (zones, 0);
    }
    break;
  }
  return TRUE;
}

static gboolean
was_given_early (ZoeWalk *walk, guint32 depth, gint64 start, guint32 site)
{
  const ZoeOpening *early = &walk->levels[depth].early;

  if (depth < walk->n_early && (early->start != start || early->site != site))
    walk->n_early = depth;
  return depth < walk->n_early;
}

/* Passes over the trees of the root's row that end too early. Rows beneath are cut by time, so it declines if
 * a zone in one of them touches the cut, and could be on either side. */
static void
skip_early_trees (ZoeWalk *walk)
{
  const Level *root = &walk->levels[walk->root];
  if (zoe_row_get (root->row, root->next).end >= walk->wanted_from)
    return;

  guint32 kept = MIN (zoe_row_find (root->row, walk->wanted_from), root->row->count - 1);
  gint64 cut = zoe_row_get (root->row, kept).start;
  if (kept == root->next)
    return;
  for (const Level *level = root + 1; level < walk->levels + walk->end; level++)
    if (level->row != NULL && zoe_row_find (level->row, cut) != zoe_row_find (level->row, cut + 1))
      return;

  walk->levels[walk->root].next = kept;
  for (Level *level = &walk->levels[walk->root + 1]; level < walk->levels + walk->end; level++)
    if (level->row != NULL)
      level->next = zoe_row_find (level->row, cut);
}

static ZoeZone
take_stored (ZoeWalk *walk)
{
  Level *level = &walk->levels[walk->depth];
  ZoeZone zone = zoe_row_get (level->row, level->next);

  walk->details = zoe_row_get_details (level->row, level->next++);
  level->was_last_child = (zone.flags & ZOE_ZONE_LAST_CHILD) != 0;
  if (zone.flags & ZOE_ZONE_HAS_CHILDREN)
    walk->depth++;
  else
    while (walk->depth > walk->root && walk->levels[walk->depth].was_last_child)
      walk->depth--;
  return zone;
}

gboolean
zoe_walk_next (ZoeWalk *walk, ZoeZone *zone, guint32 *depth, GError **error)
{
  for (;;) {
    while (walk->root == walk->end)
      if (!enter_next_segment (walk, error))
        return FALSE;

    guint32 at = walk->depth;
    Level *level = &walk->levels[at];
    if (level->row != NULL && level->next < level->row->count) {
      if (walk->wanted_from != G_MININT64 && at == walk->root && at >= walk->n_early)
        skip_early_trees (walk);
      *zone = take_stored (walk);
      if (level->next == 1 && was_given_early (walk, at, zone->start, zone->site)) {
        /* Only the first zone of a row can have been open before. */
        level->early.start = G_MININT64;
        continue;
      }
    } else {
      walk->depth = ++walk->root;
      if (at >= count_open (walk))
        continue;

      ZoeOpening open = walk->body->open[at];
      if (was_given_early (walk, at, open.start, open.site))
        continue;
      if (!look_ahead (walk, at, open, zone, error))
        return FALSE;
      level->early = open;
      walk->n_early = at + 1;
    }

    gboolean is_given = !(zone->flags & ZOE_ZONE_HOLDER) || (walk->keeps_holders && zone->site != 0);
    *depth = at > 0 ? level[-1].child_depth : 0;
    level->child_depth = *depth + is_given;
    zone->flags &= ~(guint32) (ZOE_ZONE_HAS_CHILDREN | ZOE_ZONE_LAST_CHILD);
    if (is_given)
      return TRUE;
  }
}

ZoeBytes
zoe_walk_get_details (const ZoeWalk *walk)
{
  return walk->details;
}
