/* The index that ends a finished file. It thins itself out, so a writer's memory is bounded. */
#pragma once

#include "wire/chunk.h"

#define ZOE_INDEX_POINTS 1024

typedef struct {
  uint64_t chunks; /* before the index */
  uint64_t stride;
  uint64_t offsets[ZOE_INDEX_POINTS + 1]; /* of every stride-th chunk, then of the index itself */
} ZoeIndex;

#define ZOE_INDEX_INIT ((ZoeIndex){ .stride = 1 })

void zoe_index_add (ZoeIndex *index, uint64_t offset);

/* Makes `index` the payload of the returned header, for a chunk that will start at `offset`. */
ZoeChunkHeader zoe_index_seal (ZoeIndex *index, uint64_t offset, uint16_t flags);
