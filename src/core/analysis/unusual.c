#include "analysis/unusual.h"

#include "analysis/typical.h"
#include "analysis/words.h"
#include "store/find.h"
#include "store/plot.h"
#include "store/range.h"

#define MOST_NOTES 8 /* on one cause */
#define FEWEST_FAULTS 32
#define LONGEST_MESSAGE 200

typedef struct {
  ZoeExplanation *explanation;
  const ZoeCapture *capture;
  const GArray *typical;
  const ZoeTrack *track;
  GHashTable *seen; /* by the name of a marker or a level: how many there are in the typical frames */
} Search;

static const ZoeFrame *
typical_frame (const Search *search, guint index)
{
  return &search->capture->frames[g_array_index (search->typical, gsize, index)];
}

/* Takes over the text. */
static void
add_note (ZoeCause *cause, char *text)
{
  guint count = g_strv_length (cause->notes);

  if (count == MOST_NOTES || g_strv_contains ((const char *const *) cause->notes, text)) {
    g_free (text);
    return;
  }
  cause->notes = g_renew (char *, count > 0 ? cause->notes : NULL, count + 2);
  cause->notes[count] = text;
  cause->notes[count + 1] = NULL;
}

static ZoeCause *
cause_at (const Search *search, gint64 time)
{
  const ZoeExplanation *explanation = search->explanation;

  /* Only a cause that matters, or the note would be out of sight. */
  for (ZoeCause *cause = explanation->causes;
       cause < explanation->causes + explanation->n_causes && cause->extra > explanation->causes->extra / 10;
       cause++)
    if (cause->has_zone && cause->track == search->track->id && cause->span.start <= time &&
        time <= cause->span.end)
      return cause;
  return explanation->causes;
}

static void
count_instant (gpointer data, const ZoeZone *instant, ZoeBytes details)
{
  Search *search = data;
  gpointer name = (gpointer) search->capture->sites[instant->site].name;

  g_hash_table_insert (search->seen, name,
                       GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (search->seen, name)) + 1));
}

static void
note_instant (gpointer data, const ZoeZone *instant, ZoeBytes details)
{
  Search *search = data;
  const char *name = search->capture->sites[instant->site].name;
  ZoeDetail message;

  if (2 * GPOINTER_TO_UINT (g_hash_table_lookup (search->seen, name)) >= search->typical->len)
    return;
  if (zoe_details_find (details, ZOE_DETAIL_MESSAGE, &message)) {
    g_autofree char *text = g_utf8_make_valid (message.text, (gssize) MIN (message.natural, LONGEST_MESSAGE));
    add_note (cause_at (search, instant->start),
              g_strdup_printf ("%s on %s: “%s”", name, search->track->name, text));
  } else {
    add_note (cause_at (search, instant->start),
              g_strdup_printf ("Marker “%s” on %s.", name, search->track->name));
  }
}

static gboolean
visit_frame (const Search *search, guint32 lane, const ZoeFrame *frame, ZoeZoneFunc visit, gpointer data,
             GError **error)
{
  return zoe_track_visit_row (search->track, (ZoeRowKey){ lane, 0 },
                              (ZoeSpan){ frame->start, frame->end - 1 }, visit, data, NULL, error);
}

static gboolean
note_instants (Search *search, guint32 lane, GError **error)
{
  g_hash_table_remove_all (search->seen);
  for (guint i = 0; i < search->typical->len; i++)
    if (!visit_frame (search, lane, typical_frame (search, i), count_instant, search, error))
      return FALSE;
  return visit_frame (search, lane, &search->explanation->frame, note_instant, search, error);
}

typedef struct {
  ZoeExtent extent;
  double change;
  gboolean has_deltas;
} Reading;

static void
add_sample (gpointer data, const ZoeZone *sample, ZoeBytes details)
{
  Reading *reading = data;

  zoe_extent_add (&reading->extent, zoe_sample_get_total (sample));
  reading->has_deltas |= (sample->flags & ZOE_SAMPLE_DELTA) != 0;
}

static gboolean
read_counter (const Search *search, guint32 lane, const ZoeFrame *frame, Reading *reading, GError **error)
{
  ZoePlot plot = { frame->start };

  zoe_blocking_begin ();
  zoe_track_plot_counter (search->track, lane, &plot);
  *reading = (Reading){ ZOE_EXTENT_EMPTY };
  if (!zoe_blocking_end (error) || !visit_frame (search, lane, frame, add_sample, reading, error))
    return FALSE;

  double before = plot.before.count > 0 ? plot.before.last : 0;
  if (reading->extent.count == 0)
    zoe_extent_add (&reading->extent, before);
  reading->change = reading->extent.last - before;
  return TRUE;
}

static gboolean
stands_out (double value, const ZoeExtent *usual)
{
  double margin = MAX (usual->most - usual->least, MAX (fabs (usual->most), fabs (usual->least)) / 10);
  return value > usual->most + margin || value < usual->least - margin;
}

/* A counter of deltas is judged by how much it moved, and any other by its level. */
static gboolean
note_counter (const Search *search, guint32 lane, GError **error)
{
  ZoeExtent levels = ZOE_EXTENT_EMPTY, changes = ZOE_EXTENT_EMPTY;
  Reading reading;

  for (guint i = 0; i < search->typical->len; i++) {
    if (!read_counter (search, lane, typical_frame (search, i), &reading, error))
      return FALSE;
    zoe_extent_join (&levels, &reading.extent);
    zoe_extent_add (&changes, reading.change);
  }
  if (!read_counter (search, lane, &search->explanation->frame, &reading, error))
    return FALSE;

  const ZoeExtent *usual = reading.has_deltas ? &changes : &levels;
  double value = reading.has_deltas                        ? reading.change
                 : stands_out (reading.extent.most, usual) ? reading.extent.most
                                                           : reading.extent.least;
  if (isfinite (value) && usual->least <= usual->most && stands_out (value, usual))
    add_note (search->explanation->causes,
              g_strdup_printf ("Counter “%s” %s %s, against %s to %s.",
                               search->capture->sites[lane - ZOE_LANE_COUNTERS].name,
                               reading.has_deltas ? "moved by" : "reached", zoe_word_number (value).text,
                               zoe_word_number (usual->least).text, zoe_word_number (usual->most).text));
  return TRUE;
}

static gint64
time_off_cpu (const ZoeCapture *capture, gsize frame)
{
  return MAX (zoe_capture_get_busy_time (capture, frame) - capture->frames[frame].cpu_time, 0);
}

static void
note_system (const Search *search, gsize index)
{
  const ZoeFrame *frame = &search->explanation->frame;
  double count = search->typical->len, faults = 0, preemptions = 0,
         off = (double) time_off_cpu (search->capture, index);
  gint64 excess = zoe_frame_length (frame) - search->explanation->typical_length;

  for (guint i = 0; i < search->typical->len; i++) {
    if (typical_frame (search, i)->cpu_time == 0 || frame->cpu_time == 0)
      return;
    faults += typical_frame (search, i)->page_faults / count;
    preemptions += typical_frame (search, i)->preemptions / count;
    off -= (double) time_off_cpu (search->capture, g_array_index (search->typical, gsize, i)) / count;
  }

  if (frame->page_faults > 2 * faults + FEWEST_FAULTS)
    add_note (
        search->explanation->causes,
        g_strdup_printf ("The frame's thread had %u page faults, against %.0f.", frame->page_faults, faults));
  if (excess > 0 && off > (double) excess / 4)
    add_note (search->explanation->causes,
              g_strdup_printf (
                  "The frame's thread was off the CPU for %s more than usual: %s.", zoe_word_time (off).text,
                  frame->preemptions >= preemptions + 0.5 ? "the system ran something else in its place"
                                                          : "it slept or was blocked"));
}

gboolean
zoe_note_unusual (ZoeExplanation *explanation, const ZoeCapture *capture, gsize frame, const GArray *typical,
                  GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  Search search = { explanation, capture, typical, NULL, seen };

  if (explanation->n_causes == 0)
    return TRUE;

  note_system (&search, frame);
  for (gsize i = 0; i < capture->n_tracks; i++) {
    search.track = capture->tracks[i];
    for (guint j = 0; j < search.track->n_lanes; j++) {
      guint32 lane = search.track->lanes[j].lane;

      if (((lane == ZOE_LANE_MARKERS || lane == ZOE_LANE_MESSAGES) &&
           !note_instants (&search, lane, error)) ||
          (lane >= ZOE_LANE_COUNTERS && !note_counter (&search, lane, error)))
        return FALSE;
    }
  }
  return TRUE;
}
