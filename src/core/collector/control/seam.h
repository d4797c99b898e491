/* What a rotated file's next part needs from the chunks that went into the parts before it. */
#pragma once

#include "wire/chunk.h"
#include "wire/frames.h"

#define ZOE_SEAM_FRAME_SETS 64

/* The mark that starts a frame which is under way. */
typedef struct {
  uint32_t set;
  uint64_t number;
  ZoeFrameMark mark;
} ZoeSeamMark;

typedef struct {
  int64_t until;            /* the latest time in any of them */
  ZoeChunkHeader last_pass; /* its progress chunk */
  ZoeProgressPayload progress;
  uint32_t n_marks;
  ZoeSeamMark marks[ZOE_SEAM_FRAME_SETS];
} ZoeFileSeam;

void zoe_seam_note (ZoeFileSeam *seam, const ZoeChunkHeader *header, const uint8_t *payload);

#define ZOE_SEAM_MARK_SIZE (ZOE_VARINT_MAX + ZOE_FRAME_MARK_MAX_SIZE)

/* A frames chunk of that one mark, with its size but not yet sealed. */
ZoeChunkHeader zoe_seam_repeat_mark (const ZoeSeamMark *last, uint8_t payload[ZOE_SEAM_MARK_SIZE]);
