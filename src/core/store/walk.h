/* Goes through every zone of a lane in order of start, parents first. It may read from disk. */
#pragma once

#include "store/track.h"

typedef struct _ZoeWalk ZoeWalk;

/* The track must outlive the walk. */
ZoeWalk *zoe_walk_new (const ZoeTrack *track, guint32 lane);
void zoe_walk_free (ZoeWalk *walk);

/* Gives holders too, and counts them in depths. */
void zoe_walk_keep_holders (ZoeWalk *walk);

/* Lets it pass over zones that end before that time, without reading them. It may still give some. */
void zoe_walk_skip_before (ZoeWalk *walk, gint64 time);

/* Returns FALSE at the end, and on an error. Holders are left out, and a zone's depth does not count them.
 * The two bits that give the tree's shape are cleared, since the depth says the same. */
gboolean zoe_walk_next (ZoeWalk *walk, ZoeZone *zone, guint32 *depth, GError **error);

/* Of the zone that was last given. They last until the next. */
ZoeBytes zoe_walk_get_details (const ZoeWalk *walk);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeWalk, zoe_walk_free)
