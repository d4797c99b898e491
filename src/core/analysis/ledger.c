#include "analysis/ledger.h"

#include "analysis/descent.h"
#include "report/scan.h"
#include "store/large.h"

#define MOST_HOPS 4 /* waits followed in a row, which also ends a cycle */
#define MOST_LANES 16

typedef struct {
  const ZoeAccounts *accounts;
  ZoeLedger *ledger;
  guint hops_left;
  const char *awaited_in;
  GError *error;
} Pass;

static gint64 account_for_lanes (Pass *pass, const ZoeTrack *track, guint lane, ZoeSpan span);

static guint
root_of (const ZoeAccounts *accounts, const ZoeTrack *track)
{
  return zoe_paths_add_root (accounts->paths,
                             track->group != 0 ? accounts->capture->sites[track->group].name : track->name,
                             track->kind);
}

static ZoeEntry *
get_entry (ZoeLedger *ledger, guint32 path)
{
  gsize known = ledger->places_capacity;

  zoe_large_reserve (ledger->places, ledger->places_capacity, path + 1);
  if (known < ledger->places_capacity)
    memset (ledger->places + known, 0, (ledger->places_capacity - known) * sizeof *ledger->places);
  if (ledger->places[path] == 0) {
    zoe_large_reserve (ledger->entries, ledger->capacity, ledger->count + 1);
    ledger->entries[ledger->count] = (ZoeEntry){ path, .longest = -1 };
    ledger->places[path] = ++ledger->count;
  }
  return &ledger->entries[ledger->places[path] - 1];
}

/* Returns how much of the span went to the work that was waited for. */
static gint64
follow_wait (Pass *pass, const ZoeTrack *track, const ZoeStretch *wait, ZoeWaits kind, ZoeSpan span)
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
account_for_stretch (Pass *pass, const ZoeTrack *track, const ZoeStretch *stretch, const ZoeStretch *children,
                     guint count)
{
  ZoeWaits waits = pass->accounts->capture->sites[stretch->site].waits;
  gboolean is_wait = waits != ZOE_WAITS_NOT || stretch->path == pass->accounts->unmarked_wait;
  gint64 own = 0, passed_on = 0, from = stretch->part.start;

  for (guint i = 0; i <= count; i++) {
    ZoeSpan gap = { from, i < count ? children[i].part.start : stretch->part.end };

    own += MAX (gap.end - gap.start, 0);
    if (is_wait && gap.start < gap.end)
      passed_on += follow_wait (pass, track, stretch, waits, gap);
    from = i < count ? children[i].part.end : from;
  }

  /* When the awaited thread waits in turn, for nothing that can be found, the time stays with the first wait.
   */
  if (waits != ZOE_WAITS_NOT && pass->awaited_in != NULL)
    return passed_on;

  ZoeEntry *entry = get_entry (pass->ledger, stretch->path);
  entry->waits = waits;
  zoe_sum_add (&entry->time, own - passed_on);
  entry->calls++;
  entry->allocations += stretch->allocations;
  entry->allocated_bytes += stretch->allocated_bytes;
  if (own - passed_on > entry->longest) {
    entry->longest = own - passed_on;
    entry->track = track;
    entry->span = stretch->whole;
    entry->site = stretch->site;
    entry->awaited_in = pass->awaited_in;
  }
  return own;
}

/* With many names each is a miss in the cache, and these overlap. */
static guint32
child_path (const Pass *pass, guint32 parent, const ZoeStretches *level, guint32 index)
{
  const ZoeSiteInfo *sites = pass->accounts->capture->sites, *site = &sites[level->stretches[index].site];

  if (index + ZOE_LOOK_AHEAD < level->count) {
    zoe_prefetch (&sites[level->stretches[index + ZOE_LOOK_AHEAD].site], sizeof *sites);
    zoe_child_index_prefetch (&pass->accounts->paths->known, parent,
                              sites[level->stretches[index + ZOE_LOOK_AHEAD / 2].site].name_id);
  }
  return zoe_paths_add_child (pass->accounts->paths, parent, site->name_id, site->name);
}

/* Gives each stretch of `below` to the one above that holds it, and drops those whose parent was lost. */
static gint64
account_for_level (Pass *pass, const ZoeTrack *track, const ZoeStretches *level, ZoeStretches *below)
{
  ZoeStretch *children = below->stretches;
  guint32 next = 0, kept = 0;
  gint64 time = 0;

  for (guint32 i = 0; i < level->count; i++) {
    const ZoeStretch *stretch = &level->stretches[i];
    guint32 first = kept;

    __builtin_prefetch (
        &pass->accounts->capture->sites[level->stretches[MIN (i + ZOE_LOOK_AHEAD, level->count - 1)].site]
             .waits);
    for (; next < below->count && children[next].whole.end <= stretch->whole.end; next++) {
      if (children[next].whole.start >= stretch->whole.start) {
        children[next].path = child_path (pass, stretch->path, below, next);
        children[kept++] = children[next];
      }
    }
    time += account_for_stretch (pass, track, stretch, kept > first ? children + first : NULL, kept - first);
  }
  below->count = kept;
  return time;
}

/* What one lane leaves empty goes to the next. Returns the time that was entered. */
static gint64
account_for_lanes (Pass *pass, const ZoeTrack *track, guint lane, ZoeSpan span)
{
  gint64 time = 0;

  for (; lane < MIN (track->n_lanes, MOST_LANES) && track->lanes[lane].lane < ZOE_LANE_MARKERS &&
         span.start < span.end && pass->error == NULL;
       lane++) {
    g_auto (ZoeDescent) descent = { *track, { track->lanes[lane].lane, 0 } };
    ZoeStretches *level = &descent.below;
    guint root = root_of (pass->accounts, track);

    zoe_descent_step (&descent, span, &pass->error);
    for (guint32 i = 0; i < level->count; i++) {
      ZoeStretch *stretch = &level->stretches[i];

      stretch->path = child_path (pass, root, level, i);
      time += account_for_lanes (pass, track, lane + 1, (ZoeSpan){ span.start, stretch->part.start });
      span.start = MAX (span.start, stretch->part.end);
    }

    ZoeSpan used = { level->count > 0 ? level->stretches->part.start : span.start,
                     MIN (span.start + 1, span.end) };
    while (level->count > 0 && pass->error == NULL && zoe_descent_step (&descent, used, &pass->error))
      time += account_for_level (pass, track, &descent.above, &descent.below);
  }
  return time;
}

static Pass
start_pass (ZoeLedger *ledger, const ZoeAccounts *accounts, guint hops)
{
  while (ledger->count > 0)
    ledger->places[ledger->entries[--ledger->count].path] = 0;
  return (Pass){ accounts, ledger, hops };
}

static gboolean
finish_pass (Pass *pass, GError **error)
{
  if (pass->error != NULL)
    g_propagate_error (error, pass->error);
  return pass->error == NULL;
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

gboolean
zoe_ledger_fill_for_frame (ZoeLedger *ledger, const ZoeAccounts *accounts, const ZoeFrame *frame,
                           GError **error)
{
  Pass pass = start_pass (ledger, accounts, MOST_HOPS);
  ZoeSpan span = { frame->start, frame->end };
  const ZoeTrack *track = find_frame_thread (accounts->capture, frame);
  guint root =
      track != NULL ? root_of (accounts, track) : zoe_paths_add_root (accounts->paths, "", ZOE_TRACK_CPU);
  gint64 outside = span.end - span.start - (track != NULL ? account_for_lanes (&pass, track, 0, span) : 0);

  *get_entry (pass.ledger, root) =
      (ZoeEntry){ root, .time = outside, .calls = 1, .longest = outside, .track = track, .span = span };
  return finish_pass (&pass, error);
}

gboolean
zoe_ledger_fill_for_root (ZoeLedger *ledger, const ZoeAccounts *accounts, guint root, const ZoeFrame *frame,
                          GError **error)
{
  Pass pass = start_pass (ledger, accounts, 0);

  for (gsize i = 0; i < accounts->capture->n_tracks; i++)
    if (root_of (accounts, accounts->capture->tracks[i]) == root)
      account_for_lanes (&pass, accounts->capture->tracks[i], 0, (ZoeSpan){ frame->start, frame->end });
  return finish_pass (&pass, error);
}

void
zoe_ledger_clear (ZoeLedger *ledger)
{
  g_free (ledger->entries);
  g_free (ledger->places);
}
