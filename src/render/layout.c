#include "render/layout.h"

#include "render/viewport.h"

#include <glib/gi18n-lib.h>

/* Rows past this are not drawn, so that sums of heights stay far inside an int. */
#define LOWEST (G_MAXINT / 4)
#define COUNTER_ROWS 2
#define MINOR_SHARE 100
#define FNV_PRIME 0x100000001b3

typedef struct {
  ZoeArrangement *arrangement;
  GArray *bands;
  GHashTable *namesakes; /* a name's hash → how many bands have had it */
  guint n_hidden;
  guint64 *zones; /* of each process */
  guint64 most_zones;
} Gatherer;

static guint64
address_of (ZoeBandKind kind, guint track, guint32 index)
{
  return (guint64) kind << 61 | (guint64) track << 32 | index;
}

/* Bands of one name are told apart by the order in which they came. */
static ZoePlacement
find_placement (Gatherer *gatherer, guint64 seed, const char *name)
{
  guint64 hash = (seed + 1) * FNV_PRIME;
  for (; *name; name++)
    hash = (hash ^ (guchar) *name) * FNV_PRIME;

  gpointer key = GSIZE_TO_POINTER (hash);
  gsize earlier = GPOINTER_TO_SIZE (g_hash_table_lookup (gatherer->namesakes, key));
  g_hash_table_insert (gatherer->namesakes, key, GSIZE_TO_POINTER (earlier + 1));
  return zoe_arrangement_get (gatherer->arrangement, (hash + earlier) * FNV_PRIME);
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
  band.address = address_of (band.kind, band.track ? band.track->id : 0, band.index);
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
    g_hash_table_insert (layout->by_address, &band->address, band);
    if (band->kind == ZOE_BAND_TRACK)
      g_hash_table_insert (layout->by_key, (gpointer) &band->track->key, band);
  }
}

/* GLib's own hash folds the halves together, and these count up in both. */
static guint
hash_pair (gconstpointer key)
{
  return (guint) (*(const guint64 *) key * 0x9e3779b97f4a7c15 >> 32);
}

ZoeLayout *
zoe_layout_new (const ZoeCapture *capture, const ZoeStyle *style, ZoeArrangement *arrangement)
{
  g_autoptr (GHashTable) namesakes = g_hash_table_new (NULL, NULL);
  g_autofree guint64 *zones = g_new0 (guint64, capture->n_processes);
  Gatherer gatherer = { arrangement, g_array_sized_new (FALSE, FALSE, sizeof (ZoeBand), capture->n_tracks),
                        namesakes, .zones = zones };
  ZoeLayout *layout = g_new0 (ZoeLayout, 1);

  for (gsize i = 0; i < capture->n_tracks; i++) {
    zones[capture->tracks[i]->process] += capture->tracks[i]->zones;
    gatherer.most_zones = MAX (gatherer.most_zones, zones[capture->tracks[i]->process]);
  }
  layout->notes = zoe_capture_list_notes (capture);
  gather (&gatherer, capture, layout->notes->len > 0);
  g_array_sort (gatherer.bands, compare_bands);

  guint count = gatherer.bands->len;
  layout->bands = (ZoeBand *) (void *) g_array_free (gatherer.bands, FALSE);
  layout->n_hidden = gatherer.n_hidden;
  layout->by_address = g_hash_table_new (hash_pair, g_int64_equal);
  layout->by_key = g_hash_table_new (hash_pair, g_int64_equal);
  stack_bands (layout, style, count);
  return layout;
}

void
zoe_layout_free (ZoeLayout *layout)
{
  g_hash_table_unref (layout->by_address);
  g_hash_table_unref (layout->by_key);
  g_array_unref (layout->notes);
  g_free (layout->bands);
  g_free (layout);
}

guint
zoe_layout_search (const ZoeLayout *layout, int y)
{
  guint low = 0;
  for (guint high = layout->n_bands; low < high;) {
    guint middle = (low + high) / 2;
    if (layout->bands[middle].bottom > y)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

const ZoeBand *
zoe_layout_find_pick (const ZoeLayout *layout, const ZoePick *pick)
{
  guint64 address;
  if (pick->kind == ZOE_PICK_EVENT && pick->found.row.lane >= ZOE_LANE_COUNTERS)
    address = address_of (ZOE_BAND_COUNTER, pick->track, pick->found.row.lane);
  else if (pick->kind == ZOE_PICK_EVENT)
    address = address_of (ZOE_BAND_TRACK, pick->track, 0);
  else if (pick->kind == ZOE_PICK_SET_FRAME)
    address = address_of (ZOE_BAND_FRAME_SET, 0, pick->track);
  else if (pick->kind == ZOE_PICK_NOTE)
    address = address_of (ZOE_BAND_NOTES, 0, 0);
  else
    return NULL;
  return g_hash_table_lookup (layout->by_address, &address);
}

const ZoeBand *
zoe_layout_find_track (const ZoeLayout *layout, guint64 key)
{
  return g_hash_table_lookup (layout->by_key, &key);
}

const ZoeBand *
zoe_layout_find_identity (const ZoeLayout *layout, guint64 identity)
{
  for (guint i = 0; i < layout->n_bands; i++)
    if (layout->bands[i].placement.identity == identity)
      return &layout->bands[i];
  return NULL;
}
