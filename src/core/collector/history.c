#include "collector/history.h"

#include <string.h>

_Static_assert(ZOE_HISTORY_SIZE > 4 * (size_t) ZOE_MAX_CHUNK_SIZE, "a file keeps up between any two chunks");

static uint64_t reserved_position;

static size_t
room_before_wrap (uint64_t position)
{
  return ZOE_HISTORY_SIZE - position % ZOE_HISTORY_SIZE;
}

static uint8_t *
bytes_at (uint64_t position)
{
  return zoe_arena->history + position % ZOE_HISTORY_SIZE;
}

const uint8_t *
zoe_history_next (ZoeHistoryMark *mark, ZoeChunkHeader *header)
{
  /* A chunk never wraps. A zero in place of its sync word sends the reader to the start. */
  if (*bytes_at (mark->position) == 0)
    mark->position += room_before_wrap (mark->position);

  const uint8_t *chunk = bytes_at (mark->position);
  memcpy (header, chunk, sizeof *header);
  mark->position += sizeof *header + header->size;
  mark->sequence++;
  mark->zones += header->zones;
  return chunk;
}

uint8_t *
zoe_history_reserve (size_t size)
{
  uint64_t end = zoe_arena->newest.position;
  size_t whole = sizeof (ZoeChunkHeader) + size;

  reserved_position = whole <= room_before_wrap (end) ? end : end + room_before_wrap (end);
  while (reserved_position + whole - zoe_arena->oldest.position > ZOE_HISTORY_SIZE) {
    ZoeChunkHeader evicted;
    ZoeHistoryMark next = zoe_arena->oldest;

    /* A kill may come between any two of these stores. */
    zoe_history_next (&next, &evicted);
    zoe_history_note_latest (&zoe_arena->evicted_until, &evicted);
    __atomic_store_n (&zoe_arena->oldest.position, next.position, __ATOMIC_RELEASE);
    zoe_arena->oldest = next;
  }
  ZOE_ORDER_STORES ();
  *bytes_at (end) = 0;
  return bytes_at (reserved_position) + sizeof (ZoeChunkHeader);
}

void
zoe_history_commit (ZoeChunkHeader header, size_t size)
{
  uint8_t *chunk = bytes_at (reserved_position);

  header.process = zoe_arena->process;
  header.sequence = zoe_arena->newest.sequence;
  zoe_chunk_seal (&header, chunk + sizeof header, size);
  memcpy (chunk, &header, sizeof header);
  zoe_history_next (&zoe_arena->newest, &header);
}
