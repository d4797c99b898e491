#include "analysis/ranking.h"

#include "report/order.h"
#include "store/large.h"

#include <math.h>

#define FRAME_THREAD G_MAXUINT

void
zoe_ranking_free (ZoeRanking *ranking)
{
  g_free (ranking->lines);
  g_free (ranking->order);
  g_free (ranking);
}

static void
add_ledger (ZoeRanking *ranking, const ZoeLedger *ledger, guint32 n_paths, double weight)
{
  zoe_large_reserve (ranking->lines, ranking->capacity, n_paths);
  for (; ranking->n_paths < n_paths; ranking->n_paths++)
    ranking->lines[ranking->n_paths] = (ZoeRankedPath){ 0 };

  for (guint32 i = 0; i < ledger->count; i++) {
    const ZoeEntry *entry = &ledger->entries[i];
    ZoeRankedPath *line = &ranking->lines[entry->path];

    if (!line->is_used)
      line->entry = weight == 0 ? *entry
                                : (ZoeEntry){ entry->path, entry->waits, .longest = -1, .track = entry->track,
                                              .site = entry->site };
    line->is_used = TRUE;
    line->time += weight * (double) entry->time;
    line->calls += weight * (double) entry->calls;
    line->allocations += weight * (double) entry->allocations;
  }
}

/* The lines, in no order yet, for the frame's own thread or for all the work under a root. */
static ZoeRanking *
tabulate (const ZoeInquiry *inquiry, guint root, GError **error)
{
  g_autoptr (ZoeRanking) ranking = g_new0 (ZoeRanking, 1);
  g_auto (ZoeLedger) ledger = { 0 };
  const ZoeAccounts *accounts = &inquiry->accounts;

  ranking->lines = g_new0 (ZoeRankedPath, ranking->capacity = 1);
  for (guint i = 0; i <= inquiry->typical->len; i++) {
    const ZoeFrame *frame =
        i == 0 ? inquiry->frame : &accounts->capture->frames[g_array_index (inquiry->typical, gsize, i - 1)];

    if (g_cancellable_set_error_if_cancelled (inquiry->cancellable, error) ||
        !(root == FRAME_THREAD ? zoe_ledger_fill_for_frame (&ledger, accounts, frame, error)
                               : zoe_ledger_fill_for_root (&ledger, accounts, root, frame, error)))
      return NULL;
    add_ledger (ranking, &ledger, accounts->paths->count, i == 0 ? 0 : 1.0 / inquiry->typical->len);
  }
  return g_steal_pointer (&ranking);
}

/* Work that uses up a frame's slack makes it miss a refresh and wait for the next. That is the work's doing.
 */
static void
share_out_missed_refresh (ZoeRankedPath *all, const ZoeRankedPath *end)
{
  double slack = 0, waited = 0, worked = 0, grown = 0;

  for (ZoeRankedPath *line = all; line < end; line++) {
    gboolean paces = line->entry.waits == ZOE_WAITS_FOR_DISPLAY || line->entry.waits == ZOE_WAITS_IDLE;

    slack += paces ? line->time : 0;
    waited += paces ? (double) MAX (-line->rank, 0) : 0;
    worked += paces ? 0 : (double) -line->rank;
    grown += paces ? 0 : (double) MAX (-line->rank, 0);
  }
  for (ZoeRankedPath *line = all; waited > 0 && slack > 0 && worked >= slack / 2 && line < end; line++) {
    gboolean paces = line->entry.waits == ZOE_WAITS_FOR_DISPLAY || line->entry.waits == ZOE_WAITS_IDLE;

    if (line->rank < 0) {
      line->lost_share = paces ? line->rank : llround (waited * (double) -line->rank / grown);
      line->rank -= line->lost_share;
    }
  }
}

static ZoeRanking *
rank_lines (const ZoeInquiry *inquiry, GError **error)
{
  ZoeRanking *ranking = tabulate (inquiry, FRAME_THREAD, error);
  if (ranking == NULL)
    return NULL;

  ZoeRankedPath *lines = ranking->lines;
  for (guint32 i = 0; i < ranking->n_paths; i++)
    lines[i].rank = llround (lines[i].time) - lines[i].entry.time;
  share_out_missed_refresh (lines, lines + ranking->n_paths);
  ranking->order = zoe_order_new (ranking->n_paths, (ZoeOrderKeys){ &lines->rank, sizeof *lines });
  for (guint32 i = 0; i < ranking->n_paths; i++) {
    ranking->order[ranking->count] = ranking->order[i];
    ranking->count += lines[ranking->order[i]].is_used;
  }
  return ranking;
}

static gboolean
is_alone (const ZoeCapture *capture, const ZoeTrack *track)
{
  for (gsize i = 0; i < capture->n_tracks; i++)
    if (capture->tracks[i] != track && capture->tracks[i]->kind <= ZOE_TRACK_GPU)
      return FALSE;
  return TRUE;
}

/* A zone that is not marked as a wait is taken for one if a single call elsewhere accounts for most of its
 * extra time, and ended just before it did. */
ZoeRanking *
zoe_ranking_new (ZoeInquiry *inquiry, GError **error)
{
  g_autoptr (ZoeRanking) ranking = rank_lines (inquiry, error);
  if (ranking == NULL)
    return NULL;

  const ZoeRankedPath *first = &ranking->lines[*ranking->order];
  if (first->rank >= 0 || first->entry.waits != ZOE_WAITS_NOT || first->entry.awaited_in != NULL ||
      zoe_paths_get (inquiry->accounts.paths, first->entry.path)->depth == 0 ||
      is_alone (inquiry->accounts.capture, first->entry.track))
    return g_steal_pointer (&ranking);

  inquiry->accounts.unmarked_wait = first->entry.path;
  g_autoptr (ZoeRanking) followed = rank_lines (inquiry, error);
  inquiry->accounts.unmarked_wait = 0;
  if (followed == NULL)
    return NULL;

  const ZoeRankedPath *other = &followed->lines[*followed->order];
  gboolean is_better = other->entry.awaited_in != NULL && other->rank <= first->rank / 10 * 7 &&
                       other->entry.longest >= -first->rank / 2;
  return is_better ? g_steal_pointer (&followed) : g_steal_pointer (&ranking);
}

gboolean
zoe_ranked_path_widen (ZoeRankedPath *line, const ZoeInquiry *inquiry, GError **error)
{
  g_autoptr (ZoeRanking) table =
      tabulate (inquiry, zoe_paths_get (inquiry->accounts.paths, line->entry.path)->root, error);
  const ZoeRankedPath *whole = table != NULL ? &table->lines[line->entry.path] : NULL;

  if (whole != NULL && whole->is_used) {
    line->entry.time = whole->entry.time;
    line->entry.calls = whole->entry.calls;
    line->time = whole->time;
    line->calls = whole->calls;
    line->allocations = whole->allocations;
    line->entry.allocations = whole->entry.allocations;
    line->entry.allocated_bytes = whole->entry.allocated_bytes;
  }
  return table != NULL;
}
