/* Decodes a run of one track's chunks into a segment. The same run always gives the same segment, which is
 * what lets a segment leave memory. */
#pragma once

#include "io/chunk-file.h"
#include "store/builder.h"
#include "wire/record.h"

/* From a process's site numbers to the store's. */
typedef struct {
  const guint32 *sites;
  gsize count;
  guint32 process;
} ZoeSiteMap;

static inline guint32
zoe_site_map_get (const ZoeSiteMap *map, guint64 site)
{
  return site < map->count ? map->sites[site] : 0;
}

typedef struct {
  ZoeChunkHeader header;
  GBytes *payload; /* plain */
  ZoeChunkPlace place;
} ZoeTrackPiece;

static inline ZoeTrackKind
zoe_track_kind_of (const ZoeChunkHeader *header)
{
  return (ZoeTrackKind) (header->kind - ZOE_CHUNK_THREAD);
}

/* Whether the times of a zone or an instant can be used. */
gboolean zoe_record_is_sound (const ZoeRecord *record);

/* NULL if a chunk makes no sense. See zoe_builder_finish() for `lanes`. */
ZoeSegment *zoe_decode_segment (ZoeBuilder *builder, const ZoeTrackPiece *pieces, guint count,
                                const ZoeSiteMap *map, GBytes **lanes);
