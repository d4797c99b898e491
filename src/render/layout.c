#include "render/layout.h"

#include "render/viewport.h"

#include <glib/gi18n-lib.h>

/* Rows past this are not drawn, so that sums of heights stay far inside an int. */
#define LOWEST (G_MAXINT / 4)
#define COUNTER_ROWS 2
#define MINOR_SHARE 100
#define GOLDEN_RATIO 0x9e3779b97f4a7c15
#define FNV_PRIME 0x100000001b3

typedef struct {
  guint64 hash;  /* of a name */
  guint64 count; /* of the bands that have had it */
} Namesakes;

typedef struct {
  ZoeArrangement *arrangement;
  GArray *bands;
  Namesakes *namesakes; /* open addressing, since a GHashTable would be half of the work */
  guint namesake_bits;
  guint n_hidden;
  guint64 *zones; /* of each process */
  guint64 most_zones;
} Gatherer;

/* Bands of one name are told apart by the order in which they came. */
static ZoePlacement
find_placement (Gatherer *gatherer, guint64 seed, const char *name)
{
  guint64 hash = (seed + 1) * FNV_PRIME;
  for (; *name; name++)
    hash = (hash ^ (guchar) *name) * FNV_PRIME;

  gsize slot = hash * GOLDEN_RATIO >> (64 - gatherer->namesake_bits);
  while (gatherer->namesakes[slot].count > 0 && gatherer->namesakes[slot].hash != hash)
    slot = (slot + 1) & (((gsize) 1 << gatherer->namesake_bits) - 1);
  gatherer->namesakes[slot].hash = hash;
  return zoe_arrangement_get (gatherer->arrangement, (hash + gatherer->namesakes[slot].count++) * FNV_PRIME);
}

/* A process with next to no zones goes after the busy ones, and one with none goes last. */
static guint32
find_tier (const Gatherer *gatherer, guint process)
{
  return gatherer->zones[process] == 0 ? 2 : gatherer->zones[process] < gatherer->most_zones / MINOR_SHARE;
}

/* `heading` is its process's, if there are several. */
static ZoeBand
add_band (Gatherer *gatherer, ZoeBand band, const ZoeBand *heading)
{
  guint64 seed = (heading ? heading->placement.identity : 0) + band.kind;
  guint32 inherited = heading ? heading->placement.flags : 0;

  band.placement = find_placement (gatherer, seed, band.kind == ZOE_BAND_NOTES ? "" : band.name);
  band.track_id = band.track ? band.track->id : 0;
  band.can_collapse = band.n_rows > 1 || band.kind == ZOE_BAND_PROCESS;
  if (band.placement.flags & ZOE_BAND_COLLAPSED)
    band.n_rows = 1;

  /* Section 0 is for the pinned, and 1 for those with no heading. */
  if (band.kind == ZOE_BAND_PROCESS)
    band.section =
        (guint64) band.placement.rank << 32 | find_tier (gatherer, band.index) << 30 | (band.index + 2);
  else if (!(band.placement.flags & ZOE_BAND_PINNED))
    band.section = heading ? heading->section : 1;

  if (band.placement.flags & ZOE_BAND_HIDDEN)
    gatherer->n_hidden++;
  else if (band.section == 0 || !(inherited & (ZOE_BAND_COLLAPSED | ZOE_BAND_HIDDEN)))
    g_array_append_val (gatherer->bands, band);
  return band;
}

static gboolean
has_rows (guint32 lane)
{
  return lane != ZOE_LANE_FLOWS && lane < ZOE_LANE_COUNTERS;
}

static void
add_track (Gatherer *gatherer, const ZoeCapture *capture, const ZoeTrack *track, ZoeBand *heading)
{
  guint64 rows = 0;
  for (guint i = 0; i < track->n_lanes; i++)
    rows += has_rows (track->lanes[i].lane) ? track->lanes[i].depths : 0;
  if (rows > 0)
    add_band (gatherer, (ZoeBand){ ZOE_BAND_TRACK, 0, track->name, track, .n_rows = MIN (rows, LOWEST) },
              heading);

  for (const ZoeLane *lane = track->lanes; lane < track->lanes + track->n_lanes; lane++)
    if (lane->lane >= ZOE_LANE_COUNTERS)
      add_band (gatherer,
                (ZoeBand){ ZOE_BAND_COUNTER, lane->lane, capture->sites[lane->lane - ZOE_LANE_COUNTERS].name,
                           track, .n_rows = COUNTER_ROWS },
                heading);
}

static void
gather (Gatherer *gatherer, const ZoeCapture *capture, gboolean has_notes)
{
  if (has_notes)
    add_band (gatherer, (ZoeBand){ ZOE_BAND_NOTES, 0, _ ("Notes"), .n_rows = 1 }, NULL);
  for (guint i = 0; i < capture->n_frame_sets; i++)
    add_band (gatherer, (ZoeBand){ ZOE_BAND_FRAME_SET, i, capture->frame_sets[i].name, .n_rows = 1 }, NULL);

  g_autofree ZoeBand *headings = capture->n_processes > 1 ? g_new0 (ZoeBand, capture->n_processes) : NULL;
  for (gsize i = 0; i < capture->n_tracks; i++) {
    const ZoeTrack *track = capture->tracks[i];
    ZoeBand *heading = headings ? &headings[track->process] : NULL;

    if (heading && !heading->name && track->n_lanes > 0)
      *heading = add_band (
          gatherer,
          (ZoeBand){ ZOE_BAND_PROCESS, track->process, capture->processes[track->process].name, .n_rows = 1 },
          NULL);
    add_track (gatherer, capture, track, heading);
  }
}

static int
compare_bands (gconstpointer a, gconstpointer b)
{
  const ZoeBand *left = a, *right = b;
  if (left->section != right->section)
    return ZOE_COMPARE (left->section, right->section);
  if (left->kind == ZOE_BAND_PROCESS || right->kind == ZOE_BAND_PROCESS)
    return left->kind == ZOE_BAND_PROCESS ? -1 : 1;
  return ZOE_COMPARE (left->placement.rank, right->placement.rank);
}

/* They are nearly always in order already. */
static void
sort_bands (GArray *bands)
{
  for (guint i = 1; i < bands->len; i++)
    if (compare_bands (&g_array_index (bands, ZoeBand, i - 1), &g_array_index (bands, ZoeBand, i)) > 0) {
      g_array_sort (bands, compare_bands);
      return;
    }
}

static void
stack_bands (ZoeLayout *layout, const ZoeStyle *style, guint count)
{
  for (; layout->n_bands < count && layout->height < LOWEST - style->row_height; layout->n_bands++) {
    ZoeBand *band = &layout->bands[layout->n_bands];

    band->n_rows = MIN (band->n_rows, (guint) ((LOWEST - layout->height) / style->row_height));
    band->top = layout->height;
    layout->height = band->bottom = band->top + (int) band->n_rows * style->row_height + 2 * style->padding;
    if (band->section == 0)
      layout->pinned_height = band->bottom;
  }
}

/* GLib's own hash folds the halves together, and these count up in both. */
static guint
hash_pair (gconstpointer key)
{
  return (guint) (*(const guint64 *) key * GOLDEN_RATIO >> 32);
}

ZoeLayout *
zoe_layout_new (const ZoeCapture *capture, const ZoeStyle *style, ZoeArrangement *arrangement)
{
  g_autofree guint64 *zones = g_new0 (guint64, capture->n_processes);
  Gatherer gatherer = { arrangement, .zones = zones };
  ZoeLayout *layout = g_new0 (ZoeLayout, 1);
  gsize most_bands = 1 + capture->n_frame_sets + capture->n_processes;

  for (gsize i = 0; i < capture->n_tracks; i++) {
    zones[capture->tracks[i]->process] += capture->tracks[i]->zones;
    gatherer.most_zones = MAX (gatherer.most_zones, zones[capture->tracks[i]->process]);
    most_bands += capture->tracks[i]->n_lanes;
  }

  gatherer.bands = g_array_sized_new (FALSE, FALSE, sizeof (ZoeBand), most_bands);
  gatherer.namesake_bits = g_bit_storage (most_bands + most_bands / 4);
  gatherer.namesakes = g_new0 (Namesakes, (gsize) 1 << gatherer.namesake_bits);
  layout->notes = zoe_capture_list_notes (capture);
  gather (&gatherer, capture, layout->notes->len > 0);
  sort_bands (gatherer.bands);
  g_free (gatherer.namesakes);

  guint count = gatherer.bands->len;
  layout->bands = (ZoeBand *) (void *) g_array_free (gatherer.bands, FALSE);
  layout->n_hidden = gatherer.n_hidden;
  layout->by_key = g_hash_table_new (hash_pair, g_int64_equal);
  stack_bands (layout, style, count);
  return layout;
}

void
zoe_layout_free (ZoeLayout *layout)
{
  g_hash_table_unref (layout->by_key);
  g_array_unref (layout->notes);
  g_free (layout->bands);
  g_free (layout);
}
