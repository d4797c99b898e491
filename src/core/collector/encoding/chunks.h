/* Lends out packers, and adds what they hold to the history. */
#pragma once

#include "wire/packer.h"

/* What a track's chunks say of it. */
typedef struct {
  ZoeChunkKind kind;
  uint32_t track;
  uint32_t name;
  uint32_t system_id;
} ZoeTrackLabel;

/* Takes every packer back. `on_chunk` runs after each chunk is added. */
bool zoe_chunks_start (void (*on_chunk) (void));

/* Frees them, once none is lent. */
void zoe_chunks_stop (void);

/* Sees that a packer is free. One always is, unless a track is put aside in the middle of a chunk. */
bool zoe_chunks_find_spare (void);

ZoePacker *zoe_chunks_open (int64_t time, const ZoeOpenZone *open, uint32_t depth);
void zoe_chunks_close (ZoePacker *packer, ZoeTrackLabel label);

/* A track that belongs to no slot, and has only records. */
typedef struct {
  ZoeTrackLabel label;
  ZoePacker *packer;
} ZoeRecordTrack;

/* Such tracks count from here, so that they take no thread's number. */
#define ZOE_FIRST_RECORD_TRACK (1U << 30)

void zoe_record_track_add (ZoeRecordTrack *track, const ZoeRecord *record, ZoeBytes details);

/* With an id, and the tracks where it began and ended. A target of 0 is left out. */
void zoe_record_track_add_link (ZoeRecordTrack *track, const ZoeRecord *record, uint64_t id, uint32_t source,
                                uint32_t target);
void zoe_record_track_flush (ZoeRecordTrack *track);
