/* The part of layout.h that finds bands. */
#include "render/layout.h"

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

static const ZoeBand *
find_band (const ZoeLayout *layout, ZoeBandKind kind, guint track, guint32 index)
{
  for (const ZoeBand *band = layout->bands; band < layout->bands + layout->n_bands; band++)
    if (band->kind == kind && band->track_id == track && band->index == index)
      return band;
  return NULL;
}

const ZoeBand *
zoe_layout_find_pick (const ZoeLayout *layout, const ZoePick *pick)
{
  guint32 lane = pick->found.row.lane;

  switch (pick->kind) {
  case ZOE_PICK_EVENT:
    return lane >= ZOE_LANE_COUNTERS ? find_band (layout, ZOE_BAND_COUNTER, pick->track, lane)
                                     : find_band (layout, ZOE_BAND_TRACK, pick->track, 0);
  case ZOE_PICK_SET_FRAME:
    return find_band (layout, ZOE_BAND_FRAME_SET, 0, pick->track);
  case ZOE_PICK_NOTE:
    return find_band (layout, ZOE_BAND_NOTES, 0, 0);
  default:
    return NULL;
  }
}

const ZoeBand *
zoe_layout_find_track (const ZoeLayout *layout, guint64 key)
{
  if (g_hash_table_size (layout->by_key) == 0)
    for (ZoeBand *band = layout->bands; band < layout->bands + layout->n_bands; band++)
      if (band->kind == ZOE_BAND_TRACK)
        g_hash_table_insert (layout->by_key, (gpointer) &band->track->key, band);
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
