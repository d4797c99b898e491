#include "analysis/ledger.h"

#include "analysis/awaited.h"
#include "report/scan.h"
#include "store/range.h"
#include "store/spans.h"

#define MOST_HOPS 4 /* waits followed in a row, which also ends a cycle */
#define MOST_LANES 16

typedef struct {
  const ZoeAccounts *accounts;
  GHashTable *ledger;
  guint hops_left;
  const char *awaited_in;
  GError *error;
} Pass;

/* A zone, and the part of it that is being accounted for. */
typedef struct {
  ZoeSpan part;
  ZoeSpan whole;
  guint32 site;
  guint path;
  ZoeClue clue;
  guint64 allocations;
  guint64 allocated_bytes;
} Piece;

typedef struct {
  ZoeSpan span;
  GArray *pieces;
} Level;

static gint64 account_for_lanes (Pass *pass, const ZoeTrack *track, guint lane, ZoeSpan span);

static guint
root_of (const ZoeAccounts *accounts, const ZoeTrack *track)
{
  return zoe_paths_add_root (accounts->paths,
                             track->group != 0 ? accounts->capture->sites[track->group].name : track->name,
                             track->kind);
}

static ZoeEntry *
get_entry (GHashTable *ledger, guint path)
{
  ZoeEntry *entry = zoe_ledger_find (ledger, path);

  if (entry == NULL) {
    entry = g_memdup2 (&(ZoeEntry){ path, .longest = -1 }, sizeof *entry);
    g_hash_table_insert (ledger, GUINT_TO_POINTER (path), entry);
  }
  return entry;
}

static void
add_piece (gpointer data, const ZoeZone *zone, ZoeBytes details)
{
  Level *level = data;
  Piece piece = { { MAX (zone->start, level->span.start), MIN (zone->end, level->span.end) },
                  { zone->start, zone->end },
                  zone->site };

  if (piece.part.start == piece.part.end &&
      (zone->start < level->span.start || zone->start == level->span.end))
    return;
  for (ZoeDetail detail; zoe_detail_get (&details, &detail);) {
    zoe_clue_add (&piece.clue, &detail);
    piece.allocations += detail.kind == ZOE_DETAIL_ALLOCATIONS ? detail.natural : 0;
    piece.allocated_bytes += detail.kind == ZOE_DETAIL_ALLOCATED_BYTES ? detail.natural : 0;
  }
  g_array_append_val (level->pieces, piece);
}

/* Returns how much of the span went to the work that was waited for. */
static gint64
follow_wait (Pass *pass, const ZoeTrack *track, const Piece *wait, ZoeWaits kind, ZoeSpan span)
{
  const ZoeCapture *capture = pass->accounts->capture;

  if (pass->hops_left == 0 || pass->error != NULL)
    return 0;

  const ZoeTrack *awaited =
      zoe_find_awaited (capture, track, kind, &wait->clue, wait->whole, span, &pass->error);
  if (awaited == NULL)
    return 0;

  Pass hop = { pass->accounts, pass->ledger, pass->hops_left - 1,
               pass->awaited_in != NULL ? pass->awaited_in : capture->sites[wait->site].name };
  gint64 time = account_for_lanes (&hop, awaited, 0, span);
  pass->error = hop.error;
  return time;
}

/* `children` are in order. Returns the time that was entered, here or for other work. */
static gint64
account_for_piece (Pass *pass, const ZoeTrack *track, const Piece *piece, const Piece *children, guint count)
{
  ZoeWaits waits = pass->accounts->capture->sites[piece->site].waits;
  gboolean is_wait = waits != ZOE_WAITS_NOT || piece->path == pass->accounts->unmarked_wait;
  gint64 own = 0, passed_on = 0, from = piece->part.start;

  for (guint i = 0; i <= count; i++) {
    ZoeSpan gap = { from, i < count ? children[i].part.start : piece->part.end };

    own += MAX (gap.end - gap.start, 0);
    if (is_wait && gap.start < gap.end)
      passed_on += follow_wait (pass, track, piece, waits, gap);
    from = i < count ? children[i].part.end : from;
  }

  /* When the awaited thread waits in turn, for nothing that can be found, the time stays with the first wait.
   */
  if (waits != ZOE_WAITS_NOT && pass->awaited_in != NULL)
    return passed_on;

  ZoeEntry *entry = get_entry (pass->ledger, piece->path);
  entry->waits = waits;
  zoe_sum_add (&entry->time, own - passed_on);
  entry->calls++;
  entry->allocations += piece->allocations;
  entry->allocated_bytes += piece->allocated_bytes;
  if (own - passed_on > entry->longest) {
    entry->longest = own - passed_on;
    entry->track = track;
    entry->span = piece->whole;
    entry->site = piece->site;
    entry->awaited_in = pass->awaited_in;
  }
  return own;
}

static GArray *
list_level (Pass *pass, const ZoeTrack *track, ZoeRowKey key, ZoeSpan span)
{
  Level level = { span, g_array_new (FALSE, FALSE, sizeof (Piece)) };

  if (pass->error == NULL)
    zoe_track_visit_row (track, key, span, add_piece, &level, NULL, &pass->error);
  g_array_sort (level.pieces, zoe_compare_starts);
  return level.pieces;
}

static guint
child_path (const Pass *pass, guint parent, const Piece *piece)
{
  return zoe_paths_add_child (pass->accounts->paths, parent,
                              pass->accounts->capture->sites[piece->site].name);
}

/* Gives each piece of `below` to the one above that holds it, and drops those whose parent was lost. */
static gint64
account_for_level (Pass *pass, const ZoeTrack *track, const GArray *level, GArray *below)
{
  Piece *children = (Piece *) below->data;
  guint next = 0, kept = 0;
  gint64 time = 0;

  for (guint i = 0; i < level->len; i++) {
    const Piece *piece = &g_array_index (level, Piece, i);
    guint first = kept;

    for (; next < below->len && children[next].whole.end <= piece->whole.end; next++) {
      if (children[next].whole.start >= piece->whole.start) {
        children[kept] = children[next];
        children[kept].path = child_path (pass, piece->path, &children[kept]);
        kept++;
      }
    }
    time += account_for_piece (pass, track, piece, kept > first ? children + first : NULL, kept - first);
  }
  g_array_set_size (below, kept);
  return time;
}

/* What one lane leaves empty goes to the next. Returns the time that was entered. */
static gint64
account_for_lanes (Pass *pass, const ZoeTrack *track, guint lane, ZoeSpan span)
{
  gint64 time = 0;

  for (; lane < MIN (track->n_lanes, MOST_LANES) && track->lanes[lane].lane < ZOE_LANE_MARKERS &&
         span.start < span.end;
       lane++) {
    ZoeRowKey key = { track->lanes[lane].lane, 0 };
    g_autoptr (GArray) level = list_level (pass, track, key, span);
    guint root = root_of (pass->accounts, track);

    for (guint i = 0; i < level->len; i++) {
      Piece *piece = &g_array_index (level, Piece, i);

      piece->path = child_path (pass, root, piece);
      time += account_for_lanes (pass, track, lane + 1, (ZoeSpan){ span.start, piece->part.start });
      span.start = MAX (span.start, piece->part.end);
    }

    ZoeSpan used = { level->len > 0 ? g_array_index (level, Piece, 0).part.start : span.start, span.start };
    while (level->len > 0) {
      key.depth++;
      GArray *below = list_level (pass, track, key, (ZoeSpan){ used.start, MIN (used.end + 1, span.end) });
      time += account_for_level (pass, track, level, below);
      g_array_unref (level);
      level = below;
    }
  }
  return time;
}

static Pass
start_pass (const ZoeAccounts *accounts, guint hops)
{
  return (Pass){ accounts, g_hash_table_new_full (NULL, NULL, NULL, g_free), hops };
}

static GHashTable *
finish_pass (Pass *pass, GError **error)
{
  if (pass->error == NULL)
    return pass->ledger;
  g_hash_table_unref (pass->ledger);
  g_propagate_error (error, pass->error);
  return NULL;
}

/* A program may mark its frames on a thread that has no zones. The one with the most then stands for it. */
static const ZoeTrack *
find_frame_thread (const ZoeCapture *capture, const ZoeFrame *frame)
{
  const ZoeTrack *track = zoe_capture_find_track (capture, frame->thread), *busiest = NULL;

  if (track != NULL && track->zones > 0)
    return track;
  for (gsize i = 0; i < capture->n_tracks && capture->tracks[i]->kind == ZOE_TRACK_CPU; i++)
    if (capture->tracks[i]->flags == 0 && (busiest == NULL || capture->tracks[i]->zones > busiest->zones))
      busiest = capture->tracks[i];
  return busiest;
}

GHashTable *
zoe_ledger_of_frame (const ZoeAccounts *accounts, const ZoeFrame *frame, GError **error)
{
  Pass pass = start_pass (accounts, MOST_HOPS);
  ZoeSpan span = { frame->start, frame->end };
  const ZoeTrack *track = find_frame_thread (accounts->capture, frame);
  guint root =
      track != NULL ? root_of (accounts, track) : zoe_paths_add_root (accounts->paths, "", ZOE_TRACK_CPU);
  gint64 outside = span.end - span.start - (track != NULL ? account_for_lanes (&pass, track, 0, span) : 0);

  *get_entry (pass.ledger, root) =
      (ZoeEntry){ root, .time = outside, .calls = 1, .longest = outside, .track = track, .span = span };
  return finish_pass (&pass, error);
}

GHashTable *
zoe_ledger_of_root (const ZoeAccounts *accounts, guint root, const ZoeFrame *frame, GError **error)
{
  Pass pass = start_pass (accounts, 0);

  for (gsize i = 0; i < accounts->capture->n_tracks; i++)
    if (root_of (accounts, accounts->capture->tracks[i]) == root)
      account_for_lanes (&pass, accounts->capture->tracks[i], 0, (ZoeSpan){ frame->start, frame->end });
  return finish_pass (&pass, error);
}
