#include "store/piles.h"

#include "store/sort.h"

#define ROOM_KEPT ((gsize) 4 << 20)

void
zoe_piles_clear (ZoePiles *piles)
{
  for (guint i = 0; i < ZOE_LANES_DEALT; i++)
    zoe_list_clear (&piles->dealt[i]);
  zoe_list_clear (&piles->others);
}

void
zoe_piles_reset (ZoePiles *piles)
{
  gsize room = 0;

  for (guint i = 0; i < ZOE_LANES_DEALT; i++) {
    piles->dealt[i].len = 0;
    room += piles->dealt[i].ready;
  }
  piles->n_lanes = piles->others.len = 0;
  if (room > ROOM_KEPT)
    zoe_piles_clear (piles);
}

void
zoe_piles_add (ZoePiles *piles, const ZoeZone *instant, guint32 lane)
{
  guint pile = 0;

  while (pile < piles->n_lanes && piles->lanes[pile] != lane)
    pile++;
  if (pile == ZOE_LANES_DEALT) {
    zoe_list_append (&piles->others, &(ZoeLooseZone){ *instant, { lane, 0 } }, sizeof (ZoeLooseZone));
    return;
  }
  piles->n_lanes = MAX (piles->n_lanes, pile + 1);
  piles->lanes[pile] = lane;
  zoe_list_append (&piles->dealt[pile], instant, sizeof *instant);
}

static gboolean
is_placed_before (gconstpointer a, gconstpointer b)
{
  const ZoeLooseZone *left = a, *right = b;

  return left->row.lane != right->row.lane ? left->row.lane < right->row.lane
                                           : left->zone.start < right->zone.start;
}

void
zoe_piles_sort (ZoePiles *piles)
{
  for (guint i = 0; i < piles->n_lanes; i++)
    zoe_sort (piles->dealt[i].data, piles->dealt[i].len, sizeof (ZoeZone), zoe_starts_before);
  zoe_sort (piles->others.data, piles->others.len, sizeof (ZoeLooseZone), is_placed_before);
}
