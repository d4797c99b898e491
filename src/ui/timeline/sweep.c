#include "ui/timeline/sweep.h"

#include "store/segment.h"

/* How many of a row's events are older than the place that the walk has reached. */
typedef struct {
  ZoeRowKey key;
  guint64 count;
} Tally;

typedef struct {
  ZoeSweep *sweep;
  const ZoeTrack *track;
  GArray *tallies; /* in order of key */
  GCancellable *cancellable;
  GError **error;
} Walk;

/* Adds the node's rows to the tallies, which it takes, with their counts or with none. */
static GArray *
merge_rows (GArray *tallies, const ZoeNode *node, gboolean counts)
{
  GArray *merged = g_array_sized_new (FALSE, FALSE, sizeof (Tally), MAX (tallies->len, node->n_rows));
  guint i = 0;

  for (const ZoeNodeRow *row = node->rows; row != node->rows + node->n_rows; row++) {
    Tally tally = { row->key, counts ? row->count : 0 };
    for (; i < tallies->len && zoe_row_key_compare (g_array_index (tallies, Tally, i).key, row->key) < 0; i++)
      g_array_append_val (merged, g_array_index (tallies, Tally, i));
    if (i < tallies->len && zoe_row_key_compare (g_array_index (tallies, Tally, i).key, row->key) == 0)
      tally.count += g_array_index (tallies, Tally, i++).count;
    g_array_append_val (merged, tally);
  }
  if (i < tallies->len)
    g_array_append_vals (merged, &g_array_index (tallies, Tally, i), tallies->len - i);
  g_array_unref (tallies);
  return merged;
}

static int
compare_tally (gconstpointer key, gconstpointer tally)
{
  return zoe_row_key_compare (*(const ZoeRowKey *) key, ((const Tally *) tally)->key);
}

/* Moves the walk past a row, and returns the number of its first event. A node's rows mostly have
 * neighbouring tallies, so `next` is tried first. */
static guint64
pass_row (Walk *walk, const ZoeNodeRow *row, guint *next)
{
  Tally *all = (Tally *) walk->tallies->data, *tally = all + *next;

  if (*next == walk->tallies->len || compare_tally (&row->key, tally) != 0)
    tally = bsearch (&row->key, all, walk->tallies->len, sizeof *all, compare_tally);
  *next = (guint) (tally - all) + 1;
  if (walk->sweep->newest_first)
    return tally->count -= row->count;
  tally->count += row->count;
  return tally->count - row->count;
}

static void
visit_run (ZoeSweep *sweep, const ZoeTrack *track, ZoeRowKey key, guint64 first_item, const ZoeRow *zones)
{
  const guint8 *sites = key.lane == ZOE_LANE_MESSAGES ? NULL : sweep->sites;
  ZoePick pick = { track->id, .found.row = key };

  for (guint32 i = 0; i < zones->count;) {
    ZoeBlockReader reader = zoe_block_reader (zones, i);
    gboolean is_narrow = MAX (reader.block.start_bits, reader.block.length_bits) <= ZOE_WIDEST_LOAD;

    for (guint32 end = zoe_row_block_end (zones, i); i < end; i++) {
      ZoeZone zone = is_narrow ? zoe_block_read (&reader) : zoe_row_get (zones, i);
      if ((sites && !sites[zone.site]) || zone.flags & ZOE_ZONE_HOLDER)
        continue;
      pick.found.zone = zone;
      pick.found.item = first_item + i;
      sweep->visit (sweep, &pick, zoe_row_get_details (zones, i));
    }
  }
}

static gboolean
wants_any (Walk *walk, const ZoeNode *node)
{
  for (guint i = 0; i < node->n_rows; i++)
    if (walk->sweep->wants (walk->sweep, walk->track, &node->rows[i]))
      return TRUE;
  return FALSE;
}

/* With no body, it only passes the rows. */
static void
walk_rows (Walk *walk, const ZoeNode *node, const ZoeBody *body)
{
  guint next = 0;

  for (guint i = 0; i < node->n_rows; i++) {
    guint64 first_item = pass_row (walk, &node->rows[i], &next);
    if (body && walk->sweep->wants (walk->sweep, walk->track, &node->rows[i]))
      visit_run (walk->sweep, walk->track, node->rows[i].key, first_item, &body->rows[i].zones);
  }
}

static gboolean
walk_nodes (Walk *walk, ZoeNode *const *nodes, guint count)
{
  for (guint i = 0; i < count; i++) {
    ZoeNode *node = nodes[walk->sweep->newest_first ? count - 1 - i : i];

    if (g_cancellable_set_error_if_cancelled (walk->cancellable, walk->error))
      return FALSE;
    if (!wants_any (walk, node)) {
      walk_rows (walk, node, NULL);
    } else if (node->height > 0) {
      if (!walk_nodes (walk, node->children, ZOE_GROUP_SIZE))
        return FALSE;
    } else {
      g_autoptr (ZoeBody) body = zoe_segment_load ((ZoeSegment *) node, walk->error);
      if (!body)
        return FALSE;
      walk_rows (walk, node, body);
    }
  }
  return TRUE;
}

gboolean
zoe_sweep_track (ZoeSweep *sweep, const ZoeTrack *track, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) tallies = g_array_new (FALSE, FALSE, sizeof (Tally));

  for (guint i = 0; i < track->n_nodes; i++)
    tallies = merge_rows (tallies, track->nodes[i], sweep->newest_first);
  return walk_nodes (&(Walk){ sweep, track, tallies, cancellable, error }, track->nodes, track->n_nodes);
}

gboolean
zoe_sweep_capture (ZoeSweep *sweep, const ZoeCapture *capture, GCancellable *cancellable, GError **error)
{
  for (gsize i = 0; i < capture->n_tracks; i++)
    if (!zoe_sweep_track (sweep, capture->tracks[i], cancellable, error))
      return FALSE;
  return TRUE;
}

gboolean
zoe_sweep_complete (const ZoeCapture *capture, ZoePick *pick, GError **error)
{
  ZoeFound next = { .row = pick->found.row, .item = pick->found.item + 1 };

  zoe_blocking_begin ();
  zoe_track_find_relative (zoe_pick_get_track (pick, capture), &next, ZOE_RELATIVE_PREVIOUS, &pick->found);
  return zoe_blocking_end (error);
}

gboolean
zoe_text_contains (const char *text, const char *folded_part)
{
  g_autofree char *folded = g_str_is_ascii (text) ? g_ascii_strdown (text, -1) : g_utf8_casefold (text, -1);
  return strstr (folded, folded_part) != NULL;
}

GBytes *
zoe_match_sites (const ZoeCapture *capture, const char *text, gboolean exact)
{
  g_autofree char *folded = g_utf8_casefold (text, -1);
  guint8 *matches = g_malloc (capture->n_sites);

  for (gsize i = 0; i < capture->n_sites; i++) {
    const ZoeSiteInfo *site = &capture->sites[i];
    matches[i] =
        exact ? g_str_equal (site->name, text)
              : zoe_text_contains (site->name, folded) ||
                    (site->category && zoe_text_contains (capture->sites[site->category].name, folded));
  }
  return g_bytes_new_take (matches, capture->n_sites);
}
