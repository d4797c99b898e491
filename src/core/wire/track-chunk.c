#include "wire/track-chunk.h"

#include <string.h>

bool
zoe_track_chunk_parse (ZoeTrackChunk *chunk, const void *payload, size_t size)
{
  if (size < sizeof chunk->prefix)
    return false;
  memcpy (&chunk->prefix, payload, sizeof chunk->prefix);

  const uint32_t *sizes = chunk->prefix.sizes;
  size_t at = sizeof chunk->prefix;
  for (int i = 0; i < ZOE_N_SECTIONS; i++) {
    if (sizes[i] > size - at)
      return false;
    chunk->sections[i] = zoe_bytes ((const uint8_t *) payload + at, sizes[i]);
    at += sizes[i];
  }
  return sizes[ZOE_SECTION_SHAPE] == sizes[ZOE_SECTION_BEGIN] &&
         sizes[ZOE_SECTION_SITE] == sizes[ZOE_SECTION_BEGIN] && zoe_time_in_range (chunk->prefix.time);
}
