/* Writes what a zone or a record carries beside its name. */
#pragma once

#include "collector/slots.h"

#define ZOE_LONGEST_TEXT ((size_t) 64 << 10)

/* They are given in two runs. With a zone of 0 they are for the slot's next record. A NULL slot takes
 * nothing. */
void zoe_details_put (ZoeSlot *slot, ZoeZoneHandle zone, ZoeBytes first, ZoeBytes second);

/* The same for one. */
void zoe_details_put_one (ZoeSlot *slot, ZoeZoneHandle zone, ZoeDetail detail);

/* It is cut to the limit, and NULL is "(null)". A length of SIZE_MAX stands for that of a terminated text. */
ZoeDetail zoe_details_make_text (ZoeDetailKind kind, uint32_t key, const char *text, size_t length);
