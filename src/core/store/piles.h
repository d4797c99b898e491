/* A builder's instants, dealt to their lanes as they come. It is empty when zeroed. */
#pragma once

#include "store/lanes.h"
#include "store/list.h"

#define ZOE_LANES_DEALT 32

typedef struct {
  guint32 lanes[ZOE_LANES_DEALT];
  ZoeList dealt[ZOE_LANES_DEALT]; /* of ZoeZone */
  guint n_lanes;
  ZoeList others; /* of ZoeLooseZone, on lanes past those */
} ZoePiles;

void zoe_piles_clear (ZoePiles *piles);

/* Forgets them, and keeps a modest amount of room. */
void zoe_piles_reset (ZoePiles *piles);

void zoe_piles_add (ZoePiles *piles, const ZoeZone *instant, guint32 lane);

/* Puts each pile in order of time, and the others in order of lane and then time. */
void zoe_piles_sort (ZoePiles *piles);
