/* The part of layout.h that works on single bands. */
#include "render/layout.h"

gboolean
zoe_band_can_take (const ZoeBand *band, ZoeBandFlags flag)
{
  return flag == ZOE_BAND_COLLAPSED ? band->can_collapse
                                    : flag == ZOE_BAND_HIDDEN || band->kind != ZOE_BAND_PROCESS;
}

gboolean
zoe_bands_are_siblings (const ZoeBand *a, const ZoeBand *b)
{
  if (a->kind == ZOE_BAND_PROCESS || b->kind == ZOE_BAND_PROCESS)
    return a->kind == b->kind;
  return a->section == b->section;
}

/* Only those down to the two get a rank, so that moving one of a thousand threads stores little. */
void
zoe_layout_move (const ZoeLayout *layout, const ZoeBand *band, const ZoeBand *to, ZoeArrangement *arrangement)
{
  ZoePlacement moved = band->placement;
  guint32 rank = 0;

  for (const ZoeBand *other = layout->bands; other < layout->bands + layout->n_bands; other++) {
    ZoePlacement placement = other->placement;
    if (other == band || !zoe_bands_are_siblings (band, other) ||
        (other > MAX (band, to) && placement.rank == ZOE_UNRANKED))
      continue;

    if (other == to && to < band)
      moved.rank = rank++;
    placement.rank = rank++;
    if (other == to && to > band)
      moved.rank = rank++;
    zoe_arrangement_set (arrangement, placement);
  }
  zoe_arrangement_set (arrangement, moved);
}

static guint32
count_rows (const ZoeLane *lane)
{
  return lane->lane == ZOE_LANE_FLOWS ? 0 : lane->depths;
}

ZoeRowKey
zoe_band_get_key (const ZoeBand *band, guint row)
{
  const ZoeLane *lane = band->track->lanes;
  for (; row >= count_rows (lane); lane++)
    row -= count_rows (lane);
  return (ZoeRowKey){ lane->lane, row };
}

guint64
zoe_band_get_row (const ZoeBand *band, ZoeRowKey key)
{
  guint64 row = key.depth;
  for (guint i = 0; i < band->track->n_lanes && band->track->lanes[i].lane < key.lane; i++)
    row += count_rows (&band->track->lanes[i]);
  return row;
}
