#include "ui/frame-names.h"

#include "report/instants.h"
#include "report/stats.h"

static void
count_marker (const ZoeTrack *track, const ZoeZone *marker, ZoeBytes details, gpointer counts)
{
  ((guint64 *) counts)[marker->site]++;
}

static gboolean
add_markers (GArray *names, const ZoeCapture *capture, ZoeSpan range, GCancellable *cancellable,
             GError **error)
{
  g_autofree guint64 *counts = g_new0 (guint64, capture->n_sites);
  for (gsize i = 0; i < capture->n_tracks; i++)
    if (!zoe_instants_visit (capture->tracks[i], ZOE_LANE_MARKERS, range, count_marker, counts, cancellable,
                             error))
      return FALSE;

  for (gsize site = 0; site < capture->n_sites; site++) {
    guint64 count = counts[site];
    counts[site] = 0;
    counts[capture->sites[site].name_id] += count;
  }
  for (gsize site = 0; site < capture->n_sites; site++)
    if (counts[site] > 0)
      g_array_append_vals (
          names, &(ZoeFrameName){ capture->sites[site].name, ZOE_FRAME_NAME_MARKER, counts[site] }, 1);
  return TRUE;
}

static void
add_zones (GArray *names, const ZoeStats *stats, gboolean those_that_repeat)
{
  for (const ZoeStatsRow *row = stats->rows; row < stats->rows + stats->n_rows; row++)
    if ((row->calls > 1) == those_that_repeat)
      g_array_append_vals (
          names, &(ZoeFrameName){ stats->capture->sites[row->name_id].name, ZOE_FRAME_NAME_ZONE, row->calls },
          1);
}

/* A name may be on a thread and on a GPU too, and choosing either would do the same. */
static void
drop_repeats (GArray *names)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  guint kept = 0;
  for (guint i = 0; i < names->len; i++)
    if (g_hash_table_add (seen, (gpointer) g_array_index (names, ZoeFrameName, i).name))
      g_array_index (names, ZoeFrameName, kept++) = g_array_index (names, ZoeFrameName, i);
  g_array_set_size (names, kept);
}

gpointer
zoe_frame_names_list (const ZoeQuestion *question, GCancellable *cancellable, GError **error)
{
  ZoeCapture *capture = question->capture;
  ZoeScope scope = { question->coverage == ZOE_COVERS_LATEST ? question->range : ZOE_RANGE_ALL,
                     .all_tracks = TRUE };
  g_autoptr (ZoeStats) stats = zoe_stats_new (capture, &scope, NULL, cancellable, error);
  g_autoptr (GArray) names = g_array_new (FALSE, FALSE, sizeof (ZoeFrameName));
  if (!stats)
    return NULL;

  for (gsize i = 0; i < capture->n_frame_sets; i++) {
    const ZoeFrameSet *set = &capture->frame_sets[i];
    g_array_append_vals (names, &(ZoeFrameName){ set->name, ZOE_FRAME_NAME_SET, set->n_frames }, 1);
  }
  add_zones (names, stats, TRUE);
  if (!add_markers (names, capture, scope.range, cancellable, error))
    return NULL;
  add_zones (names, stats, FALSE);
  drop_repeats (names);
  return g_steal_pointer (&names);
}
