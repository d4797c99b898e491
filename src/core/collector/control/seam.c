#include "collector/control/seam.h"

#include "collector/history.h"

#include <string.h>

static void
note_frames (ZoeFileSeam *seam, const ZoeChunkHeader *header, ZoeBytes payload)
{
  uint32_t index = 0;

  while (index < seam->n_marks && seam->marks[index].set != header->track)
    index++;
  if (index == ZOE_SEAM_FRAME_SETS)
    return;

  uint64_t number = zoe_get_varint (&payload);
  for (ZoeFrameMark mark = { header->first }; zoe_frame_mark_get (&payload, &mark); number++)
    seam->marks[index] = (ZoeSeamMark){ header->track, number, mark };
  seam->n_marks += index == seam->n_marks;
}

void
zoe_seam_note (ZoeFileSeam *seam, const ZoeChunkHeader *header, const uint8_t *payload)
{
  if (header->sequence == 0)
    return;

  zoe_history_note_latest (&seam->until, header);
  if (header->kind == ZOE_CHUNK_FRAMES) {
    note_frames (seam, header, zoe_bytes (payload, header->size));
  } else if (header->kind == ZOE_CHUNK_PROGRESS) {
    seam->last_pass = *header;
    memcpy (&seam->progress, payload, sizeof seam->progress);
  }
}

ZoeChunkHeader
zoe_seam_repeat_mark (const ZoeSeamMark *last, uint8_t payload[ZOE_SEAM_MARK_SIZE])
{
  const uint8_t *end =
      zoe_frame_mark_put (zoe_put_varint (payload, last->number), &last->mark, last->mark.time);

  return (ZoeChunkHeader){ .kind = ZOE_CHUNK_FRAMES,
                           .size = (uint32_t) (end - payload),
                           .track = last->set,
                           .first = last->mark.time,
                           .last = last->mark.time };
}
