#include "analysis/explain.h"

#include "analysis/ranking.h"
#include "analysis/typical.h"
#include "analysis/unusual.h"
#include "store/large.h"

#define STALL_NAME "Zoetrope: waiting for the writer"
#define CAUSES_LOOKED_INTO 5 /* of those on other threads */

/* Shared by the causes that have none. */
static char *no_notes[] = { NULL };

static ZoeCauseKind
classify (const ZoeRankedPath *line)
{
  double more_calls = (double) line->entry.calls - line->calls;

  if (line->calls == 0)
    return ZOE_CAUSE_NEW;
  return more_calls * line->time / line->calls > ((double) line->entry.time - line->time) / 2 &&
                 more_calls >= 0.5
             ? ZOE_CAUSE_MORE_OFTEN
             : ZOE_CAUSE_LONGER;
}

static GStrv
note_allocations (const ZoeRankedPath *line)
{
  if ((double) line->entry.allocations <= 2 * line->allocations)
    return no_notes;

  g_autofree char *size = g_format_size (line->entry.allocated_bytes);
  GStrv notes = g_new0 (char *, 2);
  *notes = g_strdup_printf ("It allocated %" G_GUINT64_FORMAT " times (%s), against %.0f.",
                            line->entry.allocations, size, line->allocations);
  return notes;
}

static ZoeCause
make_cause (const ZoePath *path, const ZoeRankedPath *line, GStrv names, GStringChunk *texts)
{
  const ZoeEntry *entry = &line->entry;

  return (ZoeCause){
    .name = path->depth > 0 ? path->name : "(outside any zone)",
    .path = names,
    .thread = g_string_chunk_insert_const (texts, entry->track != NULL ? entry->track->name : ""),
    .kind = path->depth == 0                       ? ZOE_CAUSE_OUTSIDE
            : g_str_equal (path->name, STALL_NAME) ? ZOE_CAUSE_PROFILER
            : line->rank > 0                       ? ZOE_CAUSE_LESS
                                                   : classify (line),
    .extra = -line->rank,
    .lost_share = MAX (line->lost_share, 0),
    .time = entry->time,
    .typical_time = line->time,
    .calls = entry->calls,
    .typical_calls = line->calls,
    .awaited_in = entry->awaited_in != NULL ? g_string_chunk_insert_const (texts, entry->awaited_in) : NULL,
    .notes = note_allocations (line),
    .has_zone = path->depth > 0 && entry->longest >= 0,
    .track = entry->track != NULL ? entry->track->id : 0,
    .site = entry->site,
    .span = entry->span,
  };
}

/* The lines are read in the order of their paths, where a path's ancestors are still in the cache. */
static void
add_causes (ZoeExplanation *explanation, ZoePaths *paths, const ZoeRanking *ranking)
{
  g_autofree guint32 *places = zoe_large_new0 (guint32, ranking->n_paths);
  gsize n_names = 0;

  for (guint32 i = 0; i < ranking->count; i++) {
    places[ranking->order[i]] = explanation->n_causes;
    explanation->n_causes += ranking->lines[ranking->order[i]].rank != 0;
  }
  for (guint32 i = 0; i < ranking->n_paths; i++) {
    paths->all[i].name = g_string_chunk_insert (explanation->texts, paths->all[i].name);
    n_names += ranking->lines[i].rank != 0 ? MIN (paths->all[i].depth, ZOE_PATH_MOST_NAMES) + 1 : 0;
  }

  char **names = explanation->paths = zoe_large_new (char *, n_names);
  explanation->causes = zoe_large_new (ZoeCause, ranking->count);

  /* The same as the mean of the typical frames, but for rounding. */
  explanation->typical_length = zoe_frame_length (&explanation->frame);
  for (guint32 i = 0; i < ranking->n_paths; i++) {
    if (ranking->lines[i].rank == 0)
      continue;
    explanation->causes[places[i]] =
        make_cause (&paths->all[i], &ranking->lines[i], names, explanation->texts);
    explanation->typical_length += ranking->lines[i].rank;
    names += zoe_paths_list_names (paths, i, names);
  }
}

static gboolean
widen_awaited_work (ZoeRanking *ranking, const ZoeInquiry *inquiry, GError **error)
{
  for (guint32 i = 0; i < MIN (ranking->count, CAUSES_LOOKED_INTO); i++) {
    ZoeRankedPath *line = &ranking->lines[ranking->order[i]];

    if (line->rank < 0 && line->entry.awaited_in != NULL && !zoe_ranked_path_widen (line, inquiry, error))
      return FALSE;
  }
  return TRUE;
}

ZoeExplanation *
zoe_explain (const ZoeCapture *capture, gsize frame, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) typical = zoe_list_typical_frames (capture, frame);
  g_autoptr (ZoePaths) paths = zoe_paths_new ();
  ZoeInquiry inquiry = { { capture, paths }, &capture->frames[frame], typical, cancellable };

  if (!zoe_frame_is_whole (capture, frame) || typical->len == 0) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 typical->len == 0 ? "There is no other whole frame to compare frame %" G_GUINT64_FORMAT
                                     " with"
                                   : "Some zones of frame %" G_GUINT64_FORMAT
                                     " were lost, switched off or have yet to arrive",
                 inquiry.frame->number);
    return NULL;
  }

  g_autoptr (ZoeRanking) ranking = zoe_ranking_new (&inquiry, error);
  if (ranking == NULL || !widen_awaited_work (ranking, &inquiry, error))
    return NULL;

  g_autoptr (ZoeExplanation) explanation = g_new0 (ZoeExplanation, 1);
  *explanation = (ZoeExplanation){ *inquiry.frame, .n_typical = typical->len,
                                   .notices = g_strdupv (capture->notices), g_string_chunk_new (4096) };
  add_causes (explanation, paths, ranking);
  return zoe_note_unusual (explanation, capture, frame, typical, error) ? g_steal_pointer (&explanation)
                                                                        : NULL;
}

void
zoe_explanation_free (ZoeExplanation *explanation)
{
  for (guint i = 0; i < explanation->n_causes; i++)
    if (*explanation->causes[i].notes != NULL)
      g_strfreev (explanation->causes[i].notes);
  g_free (explanation->causes);
  g_free (explanation->paths);
  g_string_chunk_free (explanation->texts);
  g_strfreev (explanation->notices);
  g_free (explanation);
}
