#include "analysis/explain.h"

#include "analysis/ledger.h"
#include "analysis/typical.h"
#include "analysis/unusual.h"
#include "analysis/words.h"
#include "store/spans.h"

#include <math.h>

#define STALL_NAME "Zoetrope: waiting for the writer"
#define CAUSES_LOOKED_INTO 5 /* of those on other threads */

/* A path in the frame, and its mean in the typical ones. */
typedef struct {
  gint64 rank; /* its extra time, negated to sort by */
  ZoeEntry entry;
  double time;
  double calls;
  double allocations;
  gint64 lost_share;
} Line;

typedef struct {
  ZoeAccounts accounts;
  const ZoeFrame *frame;
  const GArray *typical;
  GCancellable *cancellable;
} Study;

#define FRAME_THREAD G_MAXUINT

static void
add_ledger (GHashTable *lines, GHashTable *ledger, double weight)
{
  GHashTableIter iter;
  gpointer path, value;

  for (g_hash_table_iter_init (&iter, ledger); g_hash_table_iter_next (&iter, &path, &value);) {
    const ZoeEntry *entry = value;
    Line *line = g_hash_table_lookup (lines, path);

    if (line == NULL) {
      line = g_new0 (Line, 1);
      line->entry = weight == 0 ? *entry
                                : (ZoeEntry){ entry->path, entry->waits, .longest = -1, .track = entry->track,
                                              .site = entry->site };
      g_hash_table_insert (lines, path, line);
    }
    line->time += weight * (double) entry->time;
    line->calls += weight * (double) entry->calls;
    line->allocations += weight * (double) entry->allocations;
  }
}

/* A table of Line by path, for the frame's own thread or for all the work under a root. */
static GHashTable *
tabulate (const Study *study, guint root, GError **error)
{
  g_autoptr (GHashTable) lines = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (guint i = 0; i <= study->typical->len; i++) {
    const ZoeFrame *frame =
        i == 0 ? study->frame
               : &study->accounts.capture->frames[g_array_index (study->typical, gsize, i - 1)];
    g_autoptr (GHashTable) ledger = g_cancellable_set_error_if_cancelled (study->cancellable, error) ? NULL
                                    : root == FRAME_THREAD
                                        ? zoe_ledger_of_frame (&study->accounts, frame, error)
                                        : zoe_ledger_of_root (&study->accounts, root, frame, error);
    if (ledger == NULL)
      return NULL;
    add_ledger (lines, ledger, i == 0 ? 0 : 1.0 / study->typical->len);
  }
  return g_steal_pointer (&lines);
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  int order = zoe_compare_starts (a, b);
  return order != 0 ? order : ((const Line *) a)->entry.path < ((const Line *) b)->entry.path ? -1 : 1;
}

/* Work that uses up a frame's slack makes it miss a refresh and wait for the next. That is the work's doing.
 */
static void
share_out_missed_refresh (GArray *lines)
{
  Line *all = (Line *) lines->data;
  double slack = 0, waited = 0, worked = 0, grown = 0;

  for (Line *line = all; line < all + lines->len; line++) {
    gboolean paces = line->entry.waits == ZOE_WAITS_FOR_DISPLAY || line->entry.waits == ZOE_WAITS_IDLE;

    slack += paces ? line->time : 0;
    waited += paces ? (double) MAX (-line->rank, 0) : 0;
    worked += paces ? 0 : (double) -line->rank;
    grown += paces ? 0 : (double) MAX (-line->rank, 0);
  }
  for (Line *line = all; waited > 0 && slack > 0 && worked >= slack / 2 && line < all + lines->len; line++) {
    gboolean paces = line->entry.waits == ZOE_WAITS_FOR_DISPLAY || line->entry.waits == ZOE_WAITS_IDLE;

    if (line->rank < 0) {
      line->lost_share = paces ? line->rank : llround (waited * (double) -line->rank / grown);
      line->rank -= line->lost_share;
    }
  }
}

static GArray *
rank_lines (const Study *study, GError **error)
{
  g_autoptr (GHashTable) table = tabulate (study, FRAME_THREAD, error);
  GHashTableIter iter;
  gpointer value;

  if (table == NULL)
    return NULL;

  GArray *lines = g_array_new (FALSE, FALSE, sizeof (Line));
  for (g_hash_table_iter_init (&iter, table); g_hash_table_iter_next (&iter, NULL, &value);) {
    Line *line = value;
    line->rank = llround (line->time) - line->entry.time;
    g_array_append_vals (lines, line, 1);
  }
  share_out_missed_refresh (lines);
  g_array_sort (lines, compare_lines);
  return lines;
}

/* A zone that is not marked as a wait is taken for one if a single call elsewhere accounts for most of its
 * extra time, and ended just before it did. */
static GArray *
rank_through_unmarked_wait (Study *study, GError **error)
{
  g_autoptr (GArray) lines = rank_lines (study, error);
  if (lines == NULL)
    return NULL;

  const Line *first = (const Line *) lines->data;
  if (first->rank >= 0 || first->entry.waits != ZOE_WAITS_NOT || first->entry.awaited_in != NULL ||
      zoe_paths_get (study->accounts.paths, first->entry.path)->depth == 0)
    return g_steal_pointer (&lines);

  study->accounts.unmarked_wait = first->entry.path;
  g_autoptr (GArray) followed = rank_lines (study, error);
  study->accounts.unmarked_wait = 0;
  if (followed == NULL)
    return NULL;

  const Line *other = (const Line *) followed->data;
  gboolean is_better = other->entry.awaited_in != NULL && other->rank <= first->rank / 10 * 7 &&
                       other->entry.longest >= -first->rank / 2;
  return is_better ? g_steal_pointer (&followed) : g_steal_pointer (&lines);
}

static ZoeCauseKind
classify (const Line *line)
{
  double more_calls = (double) line->entry.calls - line->calls;

  if (line->calls == 0)
    return ZOE_CAUSE_NEW;
  return more_calls * line->time / line->calls > ((double) line->entry.time - line->time) / 2 &&
                 more_calls >= 0.5
             ? ZOE_CAUSE_MORE_OFTEN
             : ZOE_CAUSE_LONGER;
}

/* Work on another thread is only in the ledger while it is waited for, so it is described by all that it did.
 */
static gboolean
widen (const Study *study, Line *line, GError **error)
{
  g_autoptr (GHashTable) table =
      tabulate (study, zoe_paths_get (study->accounts.paths, line->entry.path)->root, error);
  const Line *whole = table != NULL ? g_hash_table_lookup (table, GUINT_TO_POINTER (line->entry.path)) : NULL;

  if (whole != NULL) {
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

static ZoeCause
make_cause (const Study *study, const Line *line)
{
  const ZoeEntry *entry = &line->entry;
  const ZoePath *path = zoe_paths_get (study->accounts.paths, entry->path);
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();

  if ((double) entry->allocations > 2 * line->allocations) {
    g_autofree char *size = g_format_size (entry->allocated_bytes);
    g_autofree char *note = g_strdup_printf ("It allocated %" G_GUINT64_FORMAT " times (%s), against %.0f.",
                                             entry->allocations, size, line->allocations);
    g_strv_builder_add (notes, note);
  }

  return (ZoeCause){
    .name = g_strdup (path->depth > 0 ? path->name : "(outside any zone)"),
    .path = zoe_paths_list_names (study->accounts.paths, entry->path),
    .thread = g_strdup (entry->track != NULL ? entry->track->name : ""),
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
    .awaited_in = g_strdup (entry->awaited_in),
    .notes = g_strv_builder_end (notes),
    .has_zone = path->depth > 0 && entry->longest >= 0,
    .track = entry->track != NULL ? entry->track->id : 0,
    .site = entry->site,
    .span = entry->span,
  };
}

static gboolean
add_causes (ZoeExplanation *explanation, const Study *study, GArray *lines, GError **error)
{
  gint64 excess = 0;

  explanation->causes = g_new (ZoeCause, lines->len);
  for (guint i = 0; i < lines->len; i++) {
    Line *line = &g_array_index (lines, Line, i);

    if (i < CAUSES_LOOKED_INTO && line->rank < 0 && line->entry.awaited_in != NULL &&
        !widen (study, line, error))
      return FALSE;
    if (line->rank != 0)
      explanation->causes[explanation->n_causes++] = make_cause (study, line);
    excess -= line->rank;
  }

  /* The same as the mean of the typical frames, but for rounding. */
  explanation->typical_length = zoe_frame_length (study->frame) - excess;
  return TRUE;
}

ZoeExplanation *
zoe_explain (const ZoeCapture *capture, gsize frame, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) typical = zoe_list_typical_frames (capture, frame);
  g_autoptr (ZoePaths) paths = zoe_paths_new ();
  Study study = { { capture, paths }, &capture->frames[frame], typical, cancellable };

  if (!zoe_frame_is_whole (capture, frame) || typical->len == 0) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 typical->len == 0 ? "There is no other whole frame to compare frame %" G_GUINT64_FORMAT
                                     " with"
                                   : "Some zones of frame %" G_GUINT64_FORMAT
                                     " were lost, switched off or have yet to arrive",
                 study.frame->number);
    return NULL;
  }

  g_autoptr (GArray) lines = rank_through_unmarked_wait (&study, error);
  g_autoptr (ZoeExplanation) explanation = g_new0 (ZoeExplanation, 1);
  *explanation =
      (ZoeExplanation){ *study.frame, .n_typical = typical->len, .notices = g_strdupv (capture->notices) };
  if (lines == NULL || !add_causes (explanation, &study, lines, error) ||
      !zoe_note_unusual (explanation, capture, frame, typical, error))
    return NULL;
  return g_steal_pointer (&explanation);
}

void
zoe_explanation_free (ZoeExplanation *explanation)
{
  for (guint i = 0; i < explanation->n_causes; i++) {
    ZoeCause *cause = &explanation->causes[i];

    g_free (cause->name);
    g_free (cause->thread);
    g_free (cause->awaited_in);
    g_strfreev (cause->path);
    g_strfreev (cause->notes);
  }
  g_free (explanation->causes);
  g_strfreev (explanation->notices);
  g_free (explanation);
}
