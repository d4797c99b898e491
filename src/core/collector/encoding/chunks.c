#include "collector/encoding/chunks.h"

#include "collector/history.h"

#include <stdlib.h>

#define MOST_PACKERS 64

static ZoePacker *packers[MOST_PACKERS], *spares[MOST_PACKERS];
static uint32_t packer_count, spare_count;
static void (*chunk_added) (void);

bool
zoe_chunks_start (void (*on_chunk) (void))
{
  chunk_added = on_chunk;
  memcpy (spares, packers, sizeof spares);
  spare_count = packer_count;
  return zoe_chunks_find_spare ();
}

void
zoe_chunks_stop (void)
{
  for (spare_count = 0; packer_count > 0;)
    free (packers[--packer_count]);
}

bool
zoe_chunks_find_spare (void)
{
  if (spare_count == 0 && packer_count < MOST_PACKERS &&
      (packers[packer_count] = malloc (sizeof (ZoePacker))) != NULL)
    spares[spare_count++] = packers[packer_count++];
  return spare_count > 0;
}

ZoePacker *
zoe_chunks_open (int64_t time, const ZoeOpenZone *open, uint32_t depth)
{
  ZoePacker *packer = spares[--spare_count];

  zoe_packer_start (packer, time, open, depth);
  return packer;
}

void
zoe_chunks_close (ZoePacker *packer, ZoeTrackLabel label)
{
  size_t size = zoe_packer_finish (packer);

  packer->header.kind = (uint8_t) label.kind;
  packer->header.track = label.track;
  packer->prefix.name = label.name;
  packer->prefix.system_id = label.system_id;
  zoe_packer_write (packer, zoe_history_reserve (size));
  zoe_history_commit (packer->header, size);
  spares[spare_count++] = packer;
  chunk_added ();
}

void
zoe_record_track_add (ZoeRecordTrack *track, const ZoeRecord *record, ZoeBytes details)
{
  if (track->packer != NULL && !zoe_packer_has_room (track->packer, 1, zoe_bytes_size (details)))
    zoe_record_track_flush (track);
  if (track->packer == NULL)
    track->packer = zoe_chunks_open (-ZOE_MAX_TIME, NULL, 0);
  zoe_packer_add_record (track->packer, record, details);
}

void
zoe_record_track_add_link (ZoeRecordTrack *track, const ZoeRecord *record, uint64_t id, uint32_t source,
                           uint32_t target)
{
  uint8_t details[3 * ZOE_DETAIL_MAX_SIZE];
  uint8_t *end = zoe_detail_put (details, &(ZoeDetail){ ZOE_DETAIL_ID, .natural = id });

  end = zoe_detail_put (end, &(ZoeDetail){ ZOE_DETAIL_SOURCE, .natural = source });
  if (target != 0)
    end = zoe_detail_put (end, &(ZoeDetail){ ZOE_DETAIL_TARGET, .natural = target });
  zoe_record_track_add (track, record, (ZoeBytes){ details, end });
}

void
zoe_record_track_flush (ZoeRecordTrack *track)
{
  if (track->packer != NULL)
    zoe_chunks_close (track->packer, track->label);
  track->packer = NULL;
}
