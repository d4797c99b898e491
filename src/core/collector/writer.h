/* Writes the events that are not inline into a slot's buffer. */
#pragma once

#include "collector/arena.h"
#include "collector/tags.h"

/* Writes `head`, with the current ticks if its tag is timed, then `count` more words. It waits if there is no
 * room. */
void zoe_slot_put (ZoeSlot *slot, uint64_t head, const void *words, size_t count);

/* Whether that call would need no lock. */
bool zoe_slot_is_ready (ZoeSlot *slot, size_t count);

/* Lets the inline path use the slot's buffer, if it may. */
void zoe_slot_set_limit (ZoeSlot *slot);

/* Sends its next event the slow way. Any thread may call it. */
void zoe_slot_drop_limit (ZoeSlot *slot);
