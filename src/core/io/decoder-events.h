/* The begins and ends of a track's chunk, for decoder.c. */
#pragma once

#include "io/decoder.h"
#include "wire/track-chunk.h"

/* `claimed` is what the header says that they span. `time` is that of the track's last event, before and
 * after. FALSE if they make no sense. */
gboolean zoe_decode_events (ZoeBuilder *builder, const ZoeTrackChunk *chunk, ZoeSpan claimed,
                            const ZoeSiteMap *map, gint64 *time);

/* Gives `zone` the next details of a section, with the store's sites and whole keys for tracks. */
void zoe_decode_details (ZoeBuilder *builder, ZoeZone *zone, ZoeBytes *section, const ZoeSiteMap *map);

/* The ZoeZoneFlags for an end's. */
guint32 zoe_decode_flags (guint8 end_flags);
