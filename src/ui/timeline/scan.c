#include "ui/timeline/scan.h"

#include "store/segment.h"

typedef struct {
  ZoeSegment *segment;
  const ZoeNodeRow *row;
  guint64 first_item;
} Run;

/* g_int64_hash() may read only the lane, which a deep track's rows all share. */
static guint
hash_row (gconstpointer data)
{
  const ZoeRowKey *key = data;
  return key->lane * 0x9e3779b9 + key->depth;
}

static GArray *
list_runs (const ZoeTrack *track)
{
  g_autoptr (GPtrArray) segments = zoe_track_list_segments (track, NULL);
  g_autoptr (GHashTable) latest =
      g_hash_table_new (hash_row, g_int64_equal); /* a row's key → its run, from 1 */
  GArray *runs = g_array_new (FALSE, FALSE, sizeof (Run));

  for (guint i = 0; i < segments->len; i++) {
    ZoeSegment *segment = segments->pdata[i];
    for (ZoeNodeRow *row = segment->node.rows; row < segment->node.rows + segment->node.n_rows; row++) {
      guint before = GPOINTER_TO_UINT (g_hash_table_lookup (latest, &row->key));
      const Run *earlier = before ? &g_array_index (runs, Run, before - 1) : NULL;
      Run run = { segment, row, earlier ? earlier->first_item + earlier->row->count : 0 };

      g_array_append_val (runs, run);
      g_hash_table_insert (latest, &row->key, GUINT_TO_POINTER (runs->len));
    }
  }
  return runs;
}

static void
visit_run (ZoeScan *scan, const ZoeTrack *track, const Run *run, const ZoeRow *zones)
{
  const guint8 *sites = run->row->key.lane == ZOE_LANE_MESSAGES ? NULL : scan->sites;
  ZoePick pick = { track->id, .found.row = run->row->key };

  for (guint32 i = 0; i < zones->count;) {
    ZoeBlockReader reader = zoe_block_reader (zones, i);
    gboolean is_narrow = MAX (reader.block.start_bits, reader.block.length_bits) <= ZOE_WIDEST_LOAD;

    for (guint32 end = zoe_row_block_end (zones, i); i < end; i++) {
      ZoeZone zone = is_narrow ? zoe_block_read (&reader) : zoe_row_get (zones, i);
      if ((sites && !sites[zone.site]) || zone.flags & ZOE_ZONE_HOLDER)
        continue;
      pick.found.zone = zone;
      pick.found.item = run->first_item + i;
      scan->visit (scan, &pick, zoe_row_get_details (zones, i));
    }
  }
}

gboolean
zoe_scan_track (ZoeScan *scan, const ZoeTrack *track, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) runs = list_runs (track);
  g_autoptr (ZoeBody) body = NULL;
  const ZoeSegment *loaded = NULL;

  for (guint i = 0; i < runs->len; i++) {
    const Run *run = &g_array_index (runs, Run, scan->newest_first ? runs->len - 1 - i : i);
    if (!scan->wants (scan, track, run->row))
      continue;
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return FALSE;

    if (run->segment != loaded) {
      g_clear_pointer (&body, zoe_body_unref);
      loaded = run->segment;
      body = zoe_segment_load (run->segment, error);
    }
    if (!body)
      return FALSE;
    visit_run (scan, track, run, zoe_body_row (body, run->segment, run->row));
  }
  return TRUE;
}

gboolean
zoe_scan_capture (ZoeScan *scan, const ZoeCapture *capture, GCancellable *cancellable, GError **error)
{
  for (gsize i = 0; i < capture->n_tracks; i++)
    if (!zoe_scan_track (scan, capture->tracks[i], cancellable, error))
      return FALSE;
  return TRUE;
}

gboolean
zoe_scan_complete (const ZoeCapture *capture, ZoePick *pick, GError **error)
{
  ZoeFound next = { .row = pick->found.row, .item = pick->found.item + 1 };

  zoe_blocking_begin ();
  zoe_track_find_relative (zoe_pick_get_track (pick, capture), &next, ZOE_RELATIVE_PREVIOUS, &pick->found);
  return zoe_blocking_end (error);
}

gboolean
zoe_text_contains (const char *text, const char *folded_part)
{
  g_autofree char *folded = g_utf8_casefold (text, -1);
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
