#include "render/format.h"
#include "ui/timeline/view-private.h"

#define THINNEST_SHARE 200 /* of the view: a thinner zone is zoomed to when it is revealed */
#define REVEALED_SHARE 10

typedef struct {
  ZoeCapture *capture;
  ZoePick pick;
  char *rank;
} Ranking;

static void
rank (gpointer data, GCancellable *cancellable)
{
  Ranking *job = data;
  job->rank = zoe_describe_rank (job->capture, &job->pick, cancellable);
}

static void
on_ranked (gpointer owner, gpointer data)
{
  ZoeLine *line = zoe_study_find_line (ZOE_VIEW (owner)->study, ZOE_LINE_RANK);
  g_free (line->value);
  line->value = g_steal_pointer (&((Ranking *) data)->rank);
  g_signal_emit_by_name (owner, "ranked");
}

static void
free_ranking (gpointer data)
{
  Ranking *job = data;
  zoe_capture_unref (job->capture);
  g_free (job->rank);
  g_free (job);
}

static void
on_studied (gpointer owner, gpointer study)
{
  static const ZoeChoreKind kind = { rank, on_ranked, free_ranking };
  ZoeView *self = owner;

  self->study = zoe_study_ref (study);
  if (zoe_study_find_line (study, ZOE_LINE_RANK))
    zoe_chore_start (
        &self->studying, &kind, self,
        g_memdup2 (&(Ranking){ zoe_capture_ref (self->study->capture), self->selection }, sizeof (Ranking)));
  g_signal_emit_by_name (self, "studied");
}

static void
announce_selection (ZoeView *self)
{
  static const ZoeChoreKind kind = { zoe_study_work, on_studied, zoe_study_unref };

  zoe_chore_cancel (&self->studying);
  g_clear_pointer (&self->study, zoe_study_unref);
  if (self->has_selection)
    zoe_chore_start (&self->studying, &kind, self, zoe_study_new (self->capture, &self->selection));
  g_signal_emit_by_name (self, "selection-changed");
}

void
zoe_view_clear_selections (ZoeView *self)
{
  zoe_chore_cancel (&self->studying);
  zoe_chore_cancel (&self->seeking);
  g_clear_pointer (&self->study, zoe_study_unref);
  g_clear_pointer (&self->highlight, g_free);
  self->has_selection = self->has_range = self->has_frame = FALSE;
}

/* A zone that was selected while it ran may have grown or ended since, and a note may have been rewritten. */
void
zoe_view_update_selection (ZoeView *self)
{
  const ZoeFound *old = &self->selection.found;
  ZoeFound found;

  if (self->has_selection && self->selection.kind == ZOE_PICK_NOTE) {
    ZoeSpan span = zoe_pick_get_span (&self->selection);
    const char *text = zoe_capture_find_note (self->capture, span);
    self->has_selection = text != NULL;
    if (!text || !self->study || g_strcmp0 (text, zoe_capture_find_note (self->study->capture, span)) != 0)
      announce_selection (self);
  } else if (self->has_selection && old->zone.flags & ZOE_ZONE_UNFINISHED) {
    const ZoeTrack *track = zoe_pick_get_track (&self->selection, self->capture);
    if (track &&
        zoe_track_find_longest (track, old->row, (ZoeSpan){ old->zone.end, old->zone.end }, &found) &&
        found.zone.start == old->zone.start &&
        (found.zone.end != old->zone.end || found.zone.flags != old->zone.flags)) {
      self->selection.found = found;
      announce_selection (self);
    }
  }
}

const ZoePick *
zoe_view_get_selection (ZoeView *self)
{
  return self->has_selection ? &self->selection : NULL;
}

void
zoe_view_set_selection (ZoeView *self, const ZoePick *pick)
{
  zoe_chore_cancel (&self->seeking);
  self->has_selection = pick != NULL;
  if (pick) {
    self->selection = *pick;
    zoe_view_set_following (self, FALSE);
  }
  announce_selection (self);
}

const ZoeStudy *
zoe_view_get_study (ZoeView *self)
{
  return self->study;
}

/* Centres it in a view of that length, unless it is in sight at that length already. */
static void
bring_into_view (ZoeView *self, const ZoePick *pick, gint64 length)
{
  ZoeSpan span = zoe_pick_get_span (pick);
  gboolean is_seen = span.start == span.end ? span.end >= self->span.start && span.start <= self->span.end
                                            : span.end > self->span.start && span.start < self->span.end;

  if (!is_seen || length != self->span.end - self->span.start) {
    ZoeSpan target = zoe_span_confine (span, self->capture->span);
    gint64 start = target.start + (target.end - target.start - length) / 2;
    zoe_view_move (self, (ZoeSpan){ start, start + length });
  }
}

void
zoe_view_reveal (ZoeView *self, const ZoePick *pick)
{
  guint64 own = zoe_time_between (pick->found.zone.start, pick->found.zone.end);
  gint64 length = self->span.end - self->span.start;

  bring_into_view (self, pick,
                   own > 0 && own < (guint64) length / THINNEST_SHARE ? (gint64) own * REVEALED_SHARE
                                                                      : length);
  zoe_view_set_selection (self, pick);
}

static gboolean
find_relative (ZoeView *self, ZoeRelative relative, ZoePick *next)
{
  const ZoeTrack *track = zoe_pick_get_track (next, self->capture);
  if (track)
    return zoe_track_find_relative (track, &self->selection.found, relative, &next->found);

  gsize frame = next->found.item + (relative == ZOE_RELATIVE_NEXT ? 1 : -1);
  if (next->kind != ZOE_PICK_SET_FRAME || relative < ZOE_RELATIVE_PREVIOUS ||
      frame >= self->capture->frame_sets[next->track].n_frames)
    return FALSE;
  *next = zoe_pick_for_set_frame (self->capture, next->track, frame);
  return TRUE;
}

gboolean
zoe_view_select_relative (ZoeView *self, ZoeRelative relative)
{
  ZoePick next = self->selection;
  if (!self->has_selection || !find_relative (self, relative, &next))
    return FALSE;

  bring_into_view (self, &next, self->span.end - self->span.start);
  zoe_view_set_selection (self, &next);
  return TRUE;
}

static void
on_sought (gpointer owner, gpointer data)
{
  const ZoeMatches *matches = data;
  if (!matches->has_found || matches->found.found.zone.start != matches->from.found.zone.start)
    return;

  if (zoe_pick_is_zone (&matches->found))
    zoe_view_fit (owner, zoe_pick_get_span (&matches->found));
  zoe_view_reveal (owner, &matches->found);
}

void
zoe_view_go_to_zone (ZoeView *self, guint track, const char *name, gint64 start)
{
  static const ZoeChoreKind kind = { zoe_matches_find, on_sought, zoe_matches_free };
  ZoeMatches *matches = zoe_matches_new (self->capture, name, TRUE);

  matches->direction = 1;
  matches->from = zoe_matches_before (start, track);
  zoe_chore_start (&self->seeking, &kind, self, matches);
}

const char *
zoe_view_get_highlight (ZoeView *self)
{
  return self->highlight;
}

void
zoe_view_set_highlight (ZoeView *self, const char *name)
{
  if (g_strcmp0 (name, self->highlight) == 0)
    return;

  g_free (self->highlight);
  self->highlight = g_strdup (name);
  g_signal_emit_by_name (self, "highlight-changed");
}

const ZoeSpan *
zoe_view_get_range (ZoeView *self)
{
  return self->has_range ? &self->range : NULL;
}

void
zoe_view_set_range (ZoeView *self, const ZoeSpan *range)
{
  self->has_range = range != NULL;
  if (range)
    self->range = *range;
  g_signal_emit_by_name (self, "range-changed");
}
