#include "collector/details.h"

#include "collector/own-work.h"
#include "collector/thread.h"
#include "collector/zones.h"

#include <unistd.h>

#define PIECE_WORDS 32
#define LARGEST_ALLOCATION (UINT64_MAX >> ZOE_TAG_BITS)

_Static_assert((PIECE_WORDS + 3) * sizeof (uint64_t) <= sizeof ((ZoeSlot *) NULL)->spares[0].words,
               "a piece fits a spare buffer, after a stall");

static size_t
fill (uint8_t *out, size_t room, ZoeBytes *from)
{
  size_t size = zoe_bytes_size (*from) < room ? zoe_bytes_size (*from) : room;

  if (size > 0)
    memcpy (out, zoe_get_run (from, size).at, size);
  return size;
}

void
zoe_details_put (ZoeSlot *slot, ZoeZoneHandle zone, ZoeBytes first, ZoeBytes second)
{
  size_t left = slot != NULL ? zoe_bytes_size (first) + zoe_bytes_size (second) : 0;

  while (left > 0) {
    uint8_t piece[PIECE_WORDS * sizeof (uint64_t)];
    size_t size = fill (piece, sizeof piece, &first);

    size += fill (piece + size, sizeof piece - size, &second);
    left -= size;
    memset (piece + size, 0, -size % sizeof (uint64_t));
    zoe_slot_put (slot,
                  (uint64_t) (left == 0 ? zone : 0) << ZOE_DETAILS_ZONE_SHIFT | size << ZOE_TAG_BITS |
                      ZOE_TAG_DETAILS,
                  piece, (size + 7) / 8);
  }
}

void
zoe_details_put_one (ZoeSlot *slot, ZoeZoneHandle zone, ZoeDetail detail)
{
  uint8_t head[ZOE_DETAIL_MAX_SIZE];

  zoe_details_put (slot, zone, (ZoeBytes){ head, zoe_detail_put_head (head, &detail) },
                   detail.text != NULL ? zoe_bytes (detail.text, detail.natural) : ZOE_NO_DETAILS);
}

ZoeDetail
zoe_details_make_text (ZoeDetailKind kind, uint32_t key, const char *text, size_t length)
{
  if (text == NULL || length == SIZE_MAX) {
    text = text != NULL ? text : length > 0 ? "(null)" : "";
    length = strnlen (text, ZOE_LONGEST_TEXT + 1);
  }

  /* A cut leaves no part of a character. */
  size_t kept = length < ZOE_LONGEST_TEXT ? length : ZOE_LONGEST_TEXT;
  while (kept < length && kept > ZOE_LONGEST_TEXT - 3 && (text[kept] & 0xc0) == 0x80)
    kept--;
  return (ZoeDetail){ kind, key, .natural = kept, .text = text };
}

void
zoe_argument_text_sized (ZoeZoneHandle scope, ZoeName key, const char *text, size_t length)
{
  if (zoe_zone_records (scope))
    zoe_details_put_one (zoe_thread_peek_slot (), scope,
                         zoe_details_make_text (ZOE_DETAIL_TEXT, key.tag >> 1, text, length));
}

void
zoe_argument_text (ZoeZoneHandle scope, ZoeName key, const char *text)
{
  zoe_argument_text_sized (scope, key, text, SIZE_MAX);
}

/* It never takes a slot: a thread with none has no zone to charge, and may be starting, ending or ours. */
static void
put_allocation (ZoeTag tag, uint64_t bytes)
{
  ZoeSlot *slot = zoe_zones_record () && !zoe_is_own_work ? zoe_thread_peek_slot () : NULL;

  /* A fork handler that runs before ours may allocate, in a child where the slots' lock is held for ever. */
  if (slot != NULL && (zoe_slot_is_ready (slot, 0) || zoe_arena->pid == (uint32_t) getpid ()))
    zoe_slot_put (slot, (bytes < LARGEST_ALLOCATION ? bytes : LARGEST_ALLOCATION) << ZOE_TAG_BITS | tag, NULL,
                  0);
}

void
zoe_allocated (size_t bytes)
{
  put_allocation (ZOE_TAG_ALLOCATED, bytes);
}

void
zoe_freed (size_t bytes)
{
  put_allocation (ZOE_TAG_FREED, bytes);
}
