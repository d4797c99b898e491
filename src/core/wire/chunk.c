#include "wire/chunk.h"

#include "wire/checksum.h"

#define SYNC 0x4b48435a /* "ZCHK" */

static uint32_t
check_header (const ZoeChunkHeader *header)
{
  size_t from = offsetof (ZoeChunkHeader, payload_check);
  return zoe_checksum ((const char *) header + from, sizeof *header - from);
}

void
zoe_chunk_seal (ZoeChunkHeader *header, const void *payload, size_t size)
{
  header->sync = SYNC;
  header->size = (uint32_t) size;
  if (header->encoding == ZOE_ENCODING_PLAIN)
    header->plain_size = header->size;
  header->payload_check = zoe_checksum (payload, size);
  header->header_check = check_header (header);
}

bool
zoe_chunk_header_is_sound (const ZoeChunkHeader *header)
{
  return header->sync == SYNC && header->header_check == check_header (header) &&
         header->size <= ZOE_MAX_CHUNK_SIZE && header->plain_size <= ZOE_MAX_CHUNK_SIZE &&
         (header->encoding != ZOE_ENCODING_PLAIN || header->size == header->plain_size);
}

bool
zoe_chunk_payload_is_sound (const ZoeChunkHeader *header, const void *payload)
{
  return header->payload_check == zoe_checksum (payload, header->size);
}
