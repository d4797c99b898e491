#include "collector/writer.h"

#include "collector/clock.h"
#include "collector/slots.h"
#include "collector/switches.h"

#include <string.h>

static uint32_t
end_of_buffer (ZoeSlot *slot)
{
  return slot->buffer + ((const ZoeBuffer *) zoe_slot_at (slot, slot->buffer))->size;
}

static bool
has_room (ZoeSlot *slot, size_t count)
{
  return end_of_buffer (slot) - slot->writer.cursor >= count * sizeof (uint64_t);
}

static inline void
append (ZoeSlot *slot, uint64_t head, const void *words, size_t count)
{
  uint32_t cursor = slot->writer.cursor;
  uint64_t *out = zoe_slot_at (slot, cursor);

  out[0] = zoe_tag_is_timed (zoe_tag_of (head)) ? zoe_clock_ticks () << ZOE_TAG_BITS | head : head;
  if (count > 0)
    memcpy (out + 1, words, count * sizeof *out);
  __atomic_store_n (&slot->writer.cursor, cursor + (uint32_t) ((count + 1) * sizeof *out), __ATOMIC_RELEASE);
}

static inline void
put (ZoeSlot *slot, uint64_t head, const void *words, size_t count)
{
  uint64_t stall_start = 0;

  if (!has_room (slot, count + 1) && !zoe_slot_next_buffer (slot, &stall_start))
    return;
  if (stall_start != 0 && slot->kind == ZOE_CHUNK_THREAD)
    append (slot, ZOE_TAG_STALL, &stall_start, 1);
  append (slot, head, words, count);
}

/* The inline path reads the limit with a plain load, since an atomic one takes an instruction more. */
__attribute__ ((no_sanitize ("thread"), noinline)) void
zoe_slot_drop_limit (ZoeSlot *slot)
{
  *(volatile uint32_t *) &slot->writer.limit = 0;
}

static bool
may_write_inline (const ZoeSlot *slot)
{
  ZoeEra era = zoe_switches_get_era ();
  return zoe_clock_uses_counter &&
         (slot->kind != ZOE_CHUNK_THREAD || (era.number == slot->era && !era.is_settling));
}

/* It asks afterwards, since it may have undone the service thread's drop. */
void
zoe_slot_set_limit (ZoeSlot *slot)
{
  __atomic_store_n (&slot->writer.limit, end_of_buffer (slot), __ATOMIC_SEQ_CST);
  if (!may_write_inline (slot))
    zoe_slot_drop_limit (slot);
}

/* A thread that is held up in the middle of a begin can have a zone open in a rest after all. The zones
 * inside that one leave no trace, so it is hidden for good. With none open, the word does nothing. */
static void
catch_up (ZoeSlot *slot)
{
  ZoeEra era = zoe_switches_get_era ();

  if (era.number != slot->era) {
    put (slot, ZOE_HIDING_WORD, NULL, 0);
    slot->era = era.is_resting ? era.number - 1 : era.number;
  }
  if (zoe_clock_uses_counter && may_write_inline (slot))
    zoe_slot_set_limit (slot);
}

/* A rest drops the limit, which stays 0 until the slot has caught up. */
void
zoe_slot_put (ZoeSlot *slot, uint64_t head, const void *words, size_t count)
{
  if (slot->writer.limit == 0 && slot->kind == ZOE_CHUNK_THREAD)
    catch_up (slot);
  put (slot, head, words, count);
}

bool
zoe_slot_is_ready (ZoeSlot *slot, size_t count)
{
  return has_room (slot, count + 2);
}
