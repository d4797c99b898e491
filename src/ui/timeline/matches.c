#include "ui/timeline/matches.h"

#include "ui/timeline/sweep.h"

#define MOST_HITS 20000

typedef struct {
  ZoeSweep sweep;
  ZoeMatches *matches;
  const char *folded;
  ZoePick from;
  gboolean counts;
  guint64 passed; /* matches that are not beyond `from` */
} Finder;

ZoeMatches *
zoe_matches_new (ZoeCapture *capture, const char *text, gboolean exact)
{
  return g_memdup2 (&(ZoeMatches){ zoe_capture_ref (capture), g_strdup (text), exact }, sizeof (ZoeMatches));
}

void
zoe_matches_free (gpointer data)
{
  ZoeMatches *matches = data;
  g_clear_pointer (&matches->capture, zoe_capture_unref);
  g_clear_pointer (&matches->highlight.hits, g_array_unref);
  g_bytes_unref (matches->highlight.sites);
  g_clear_error (&matches->error);
  g_free (matches->text);
  g_free (matches);
}

/* An item of all ones counts as -1. */
ZoePick
zoe_matches_before (gint64 time, guint track)
{
  return (ZoePick){ track == ZOE_ANY_TRACK ? 0 : track, { { time }, .item = G_MAXUINT64 } };
}

int
zoe_matches_compare (const ZoePick *a, const ZoePick *b)
{
  if (a->found.zone.start != b->found.zone.start)
    return ZOE_COMPARE (a->found.zone.start, b->found.zone.start);
  if (a->track != b->track)
    return ZOE_COMPARE (a->track, b->track);

  int rows = zoe_row_key_compare (a->found.row, b->found.row);
  return rows ? rows : ZOE_COMPARE (a->found.item + 1, b->found.item + 1);
}

static gboolean
wants (ZoeSweep *sweep, const ZoeTrack *track, const ZoeNodeRow *row)
{
  const Finder *finder = (Finder *) sweep;
  const ZoeMatches *matches = finder->matches;
  ZoeSpan open = { G_MININT64, G_MAXINT64 };

  if (!finder->counts) {
    *(sweep->newest_first ? &open.end : &open.start) = finder->from.found.zone.start;
    if (matches->has_found)
      *(sweep->newest_first ? &open.start : &open.end) = matches->found.found.zone.start;
  }
  return row->key.lane != ZOE_LANE_FLOWS && row->key.lane < ZOE_LANE_COUNTERS &&
         row->span.end >= open.start && row->span.start <= open.end;
}

static void
visit (ZoeSweep *sweep, const ZoePick *pick, ZoeBytes details)
{
  Finder *finder = (Finder *) sweep;
  ZoeMatches *matches = finder->matches;

  if (!sweep->sites[pick->found.zone.site]) {
    g_autofree char *message = matches->is_exact ? NULL : zoe_details_dup_message (details);
    if (!message || !zoe_text_contains (message, finder->folded))
      return;
  }

  if (finder->counts && matches->count++ < MOST_HITS)
    g_array_append_vals (matches->highlight.hits,
                         &(ZoeHit){ pick->track, pick->found.row, pick->found.zone.start }, 1);
  if (zoe_matches_compare (pick, &finder->from) * matches->direction <= 0) {
    finder->passed++;
  } else if (!matches->has_found || zoe_matches_compare (pick, &matches->found) * matches->direction < 0) {
    matches->found = *pick;
    matches->has_found = TRUE;
  }
}

void
zoe_matches_find (gpointer data, GCancellable *cancellable)
{
  ZoeMatches *matches = data;
  g_autofree char *folded = g_utf8_casefold (matches->text, -1);

  if (!matches->highlight.sites)
    matches->highlight.sites = zoe_match_sites (matches->capture, matches->text, matches->is_exact);
  matches->highlight.hits = g_array_new (FALSE, FALSE, sizeof (ZoeHit));

  Finder finder = { { wants, visit, g_bytes_get_data (matches->highlight.sites, NULL),
                      matches->direction < 0 },
                    matches,
                    folded,
                    matches->from,
                    matches->wants_count };
  gboolean is_read = zoe_sweep_capture (&finder.sweep, matches->capture, cancellable, &matches->error);
  guint64 passed = matches->has_found ? finder.passed : 0;

  if (is_read && matches->direction != 0 && !matches->has_found && (!finder.counts || matches->count > 0)) {
    finder.counts = FALSE;
    finder.from = zoe_matches_before (matches->direction > 0 ? G_MININT64 : G_MAXINT64, ZOE_ANY_TRACK);
    is_read = zoe_sweep_capture (&finder.sweep, matches->capture, cancellable, &matches->error);
  }
  matches->has_found = is_read && matches->has_found &&
                       zoe_sweep_complete (matches->capture, &matches->found, &matches->error);
  matches->position = matches->direction > 0 ? passed : matches->count - 1 - passed;

  if (matches->count > MOST_HITS)
    g_array_set_size (matches->highlight.hits, 0);
  g_array_sort (matches->highlight.hits, zoe_hit_compare);
  g_clear_pointer (&matches->capture, zoe_capture_unref);
}
