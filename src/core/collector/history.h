/* The newest chunks, in a ring in the arena. Only the service thread uses it. */
#pragma once

#include "collector/arena.h"

/* Evicts what it must, and returns where the next chunk's payload goes. */
uint8_t *zoe_history_reserve (size_t size);
void zoe_history_commit (ZoeChunkHeader header, size_t size);

static inline void
zoe_history_add (ZoeChunkHeader header, const void *payload, size_t size)
{
  memcpy (zoe_history_reserve (size), payload, size);
  zoe_history_commit (header, size);
}

/* Returns the chunk at `mark`, which must be from the oldest to before the newest, and steps over it. */
const uint8_t *zoe_history_next (ZoeHistoryMark *mark, ZoeChunkHeader *header);

/* Raises `latest` to the time of the chunk's last event. */
static inline void
zoe_history_note_latest (int64_t *latest, const ZoeChunkHeader *header)
{
  if (header->kind != ZOE_CHUNK_PROGRESS && header->last > *latest)
    *latest = header->last;
}
