#include "self/straddlers.h"

#include "store/walk.h"

typedef struct {
  gint64 start;
  guint32 site;
  gint64 children; /* the time of those that have finished */
  gint64 span;     /* how much of its track's has been counted since it began */
} Open;

struct _ZoeStraddlers {
  GHashTable *stacks; /* of arrays of Open, outermost first, by the track's key */
};

static GHashTable *
new_stacks (void)
{
  return g_hash_table_new_full (zoe_track_key_hash, g_int64_equal, g_free, (GDestroyNotify) g_array_unref);
}

ZoeStraddlers *
zoe_straddlers_new (void)
{
  return g_memdup2 (&(ZoeStraddlers){ new_stacks () }, sizeof (ZoeStraddlers));
}

void
zoe_straddlers_free (ZoeStraddlers *straddlers)
{
  g_hash_table_unref (straddlers->stacks);
  g_free (straddlers);
}

static Open *
open_at (GArray *stack, guint depth)
{
  return &g_array_index (stack, Open, depth);
}

/* A zone that will never finish passes its children up. */
static void
abandon_from (GArray *stack, guint depth)
{
  for (guint i = depth; depth > 0 && i < stack->len; i++)
    open_at (stack, depth - 1)->children += open_at (stack, i)->children;
  g_array_set_size (stack, depth);
}

/* Those that go on are the track's first zones. Returns how many of them are still open. */
static guint
match (GArray *stack, const ZoeTrack *track)
{
  g_autoptr (ZoeWalk) walk = zoe_walk_new (track, 0);
  guint count = 0, still_open = 0;
  ZoeZone zone;

  for (guint32 depth;
       count < stack->len && zoe_walk_next (walk, &zone, &depth, NULL) && depth == count &&
       zone.start == open_at (stack, count)->start && zone.site == open_at (stack, count)->site;
       count++)
    still_open += still_open == count && zone.flags & ZOE_ZONE_UNFINISHED;
  abandon_from (stack, count);
  return still_open;
}

static void
finish_from (GArray *stack, guint depth, const ZoeCapture *capture, gsize track, ZoeAggregate *aggregate)
{
  g_autofree ZoeExcess *path = g_new (ZoeExcess, stack->len);
  gint64 held = 0, span = open_at (stack, depth)->span;

  for (guint i = stack->len; i-- > 0;) {
    Open *open = open_at (stack, i);
    gint64 children = i >= depth ? open->children : 0;

    held += children;
    open->span -= span;
    path[i] = (ZoeExcess){ open->site, held, children };
  }
  zoe_aggregate_take_back (aggregate, capture, track, span, path, stack->len);
  g_array_set_size (stack, depth);
}

/* The stack holds the track's first zones, and is left with its last unfinished ones. */
static void
follow (GArray *stack, const ZoeTrack *track)
{
  g_autoptr (ZoeWalk) walk = zoe_walk_new (track, 0);
  ZoeSpan counted = ZOE_SPAN_EMPTY;
  ZoeZone zone;

  for (guint32 depth, known = stack->len; zoe_walk_next (walk, &zone, &depth, NULL); known -= known > 0) {
    if (known > 0 || depth > stack->len)
      continue;

    abandon_from (stack, depth);
    if (zone.flags & ZOE_ZONE_UNFINISHED) {
      g_array_append_vals (stack, &(Open){ zone.start, zone.site }, 1);
    } else {
      zoe_span_cover (&counted, zone.start, zone.end);
      if (depth > 0)
        open_at (stack, depth - 1)->children += zone.end - zone.start;
    }
  }
  for (guint i = 0; i < stack->len && counted.end > open_at (stack, i)->start; i++)
    open_at (stack, i)->span += counted.end - MAX (counted.start, open_at (stack, i)->start);
}

void
zoe_straddlers_settle (ZoeStraddlers *straddlers, const ZoeCapture *capture, ZoeAggregate *aggregate)
{
  g_autoptr (GHashTable) earlier = straddlers->stacks;

  straddlers->stacks = new_stacks ();
  for (gsize i = 0; i < capture->n_tracks && capture->tracks[i]->kind == ZOE_TRACK_CPU; i++) {
    const ZoeTrack *track = capture->tracks[i];
    GArray *known = g_hash_table_lookup (earlier, &track->key);
    g_autoptr (GArray) stack =
        known != NULL ? g_array_ref (known) : g_array_new (FALSE, FALSE, sizeof (Open));
    guint still_open = match (stack, track);

    if (still_open < stack->len)
      finish_from (stack, still_open, capture, i, aggregate);
    if (capture->totals.unfinished_zones > 0)
      follow (stack, track);
    if (stack->len > 0)
      g_hash_table_insert (straddlers->stacks, g_memdup2 (&track->key, sizeof track->key),
                           g_steal_pointer (&stack));
  }
}
