#include "wire/index.h"

void
zoe_index_add (ZoeIndex *index, uint64_t offset)
{
  if (index->chunks == index->stride * ZOE_INDEX_POINTS) {
    for (size_t i = 0; i < ZOE_INDEX_POINTS / 2; i++)
      index->offsets[i] = index->offsets[2 * i];
    index->stride *= 2;
  }
  if (index->chunks % index->stride == 0)
    index->offsets[index->chunks / index->stride] = offset;
  index->chunks++;
}

ZoeChunkHeader
zoe_index_seal (ZoeIndex *index, uint64_t offset, uint16_t flags)
{
  size_t points = (index->chunks + index->stride - 1) / index->stride;
  ZoeChunkHeader header = { .kind = ZOE_CHUNK_INDEX, .flags = flags };

  index->offsets[points] = offset;
  zoe_chunk_seal (&header, index, offsetof (ZoeIndex, offsets) + (points + 1) * sizeof (uint64_t));
  return header;
}
