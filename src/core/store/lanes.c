#include "store/lanes.h"

#include "store/sort.h"

#define LANES_SCANNED 64 /* past these only one more is tried, so that time stays linear */

typedef struct {
  guint index;
  guint32 claimed_depth;
  gint64 room_until; /* the start of its earliest child so far */
} Ancestor;

typedef struct {
  ZoeSpan earlier; /* used by earlier segments */
  ZoeSpan own;
} Lane;

/* Going backwards meets each parent before its children. Sets each zone's true depth, shape bits and root. */
static void
link_trees (ZoeLooseZone *zones, guint count, guint *roots)
{
  g_autofree Ancestor *ancestors = g_new (Ancestor, count);
  guint depth = 0;

  for (guint i = count; i-- > 0;) {
    ZoeZone *zone = &zones[i].zone;
    guint32 claimed = zones[i].row.depth;

    while (depth > 0 && ancestors[depth - 1].claimed_depth >= claimed)
      depth--;

    Ancestor *above = depth > 0 ? &ancestors[depth - 1] : NULL;
    ZoeLooseZone *parent = above != NULL ? &zones[above->index] : NULL;
    if (parent != NULL && above->claimed_depth == claimed - 1 && zone->start >= parent->zone.start &&
        zone->end <= above->room_until) {
      zone->flags |= parent->zone.flags & ZOE_ZONE_HAS_CHILDREN ? 0 : ZOE_ZONE_LAST_CHILD;
      parent->zone.flags |= ZOE_ZONE_HAS_CHILDREN;
      above->room_until = zone->start;
      zones[i].row.depth = parent->row.depth + 1;
      roots[i] = roots[above->index];
    } else {
      zones[i].row.depth = 0;
      roots[i] = i;
    }
    ancestors[depth++] = (Ancestor){ i, claimed, zone->end };
  }
}

/* On one lane a segment keeps wholly before or wholly after the earlier ones, so they can be put in order. */
static gboolean
fits (const Lane *lane, const ZoeZone *root)
{
  gboolean went_before = lane->own.start < lane->earlier.end;
  return root->start >= lane->own.end &&
         (root->end <= lane->earlier.start || (!went_before && root->start >= lane->earlier.end));
}

static guint
choose_lane (GArray *lanes, guint *probe, const ZoeZone *root)
{
  for (guint i = 0; i < MIN (lanes->len, LANES_SCANNED); i++)
    if (fits (&g_array_index (lanes, Lane, i), root))
      return i;
  if (lanes->len > LANES_SCANNED) {
    guint next = LANES_SCANNED + (*probe)++ % (lanes->len - LANES_SCANNED);
    if (fits (&g_array_index (lanes, Lane, next), root))
      return next;
  }

  Lane fresh = { ZOE_SPAN_EMPTY, ZOE_SPAN_EMPTY };
  g_array_append_val (lanes, fresh);
  return lanes->len - 1;
}

typedef struct {
  gint64 root_start;
  guint root;
  guint index;
} Member;

static gboolean
is_in_earlier_tree (gconstpointer a, gconstpointer b)
{
  const Member *left = a, *right = b;
  return left->root_start != right->root_start ? left->root_start < right->root_start
                                               : left->root < right->root;
}

static gboolean
is_in_earlier_row (gconstpointer a, gconstpointer b)
{
  return zoe_row_key_compare (((const ZoeLooseZone *) a)->row, ((const ZoeLooseZone *) b)->row) < 0;
}

static GArray *
read_lanes (GBytes *used)
{
  GArray *lanes = g_array_new (FALSE, FALSE, sizeof (Lane));
  gsize size = 0;
  const ZoeSpan *spans = used != NULL ? g_bytes_get_data (used, &size) : NULL;

  for (gsize i = 0; i < size / sizeof *spans; i++) {
    Lane lane = { spans[i], ZOE_SPAN_EMPTY };
    g_array_append_val (lanes, lane);
  }
  return lanes;
}

static GBytes *
write_lanes (const GArray *lanes)
{
  ZoeSpan *spans = g_new (ZoeSpan, lanes->len);

  for (guint i = 0; i < lanes->len; i++) {
    const Lane *lane = &g_array_index (lanes, Lane, i);
    spans[i] = lane->earlier;
    zoe_span_cover (&spans[i], lane->own.start, lane->own.end);
  }
  return g_bytes_new_take (spans, lanes->len * sizeof *spans);
}

void
zoe_lanes_place (GArray *zones, guint32 first_lane, GBytes **used)
{
  guint count = zones->len, probe = 0, lane = 0;
  if (count == 0)
    return;

  g_autofree ZoeLooseZone *given = g_memdup2 (zones->data, count * sizeof *given);
  g_autofree guint *roots = g_new (guint, count);
  g_autofree Member *order = g_new (Member, count);
  g_autoptr (GArray) lanes = read_lanes (*used);

  link_trees (given, count, roots);
  for (guint i = 0; i < count; i++)
    order[i] = (Member){ given[roots[i]].zone.start, roots[i], i };
  /* The sorts are stable, which keeps each row of a tree in order. */
  zoe_sort (order, count, sizeof *order, is_in_earlier_tree);

  for (guint i = 0; i < count; i++) {
    ZoeLooseZone *placed = &g_array_index (zones, ZoeLooseZone, i);

    if (i == 0 || order[i].root != order[i - 1].root) {
      const ZoeZone *root = &given[order[i].root].zone;
      lane = choose_lane (lanes, &probe, root);
      zoe_span_cover (&g_array_index (lanes, Lane, lane).own, root->start, root->end);
    }
    *placed = given[order[i].index];
    placed->row.lane = first_lane + lane;
  }
  zoe_sort (zones->data, count, sizeof (ZoeLooseZone), is_in_earlier_row);

  g_bytes_unref (*used);
  *used = write_lanes (lanes);
}
