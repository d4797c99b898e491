/* Joins neighbouring chunks of one track, or of frame marks, into one that decodes to the same events. */
#pragma once

#include "io/codec.h"

typedef struct _ZoeMerger ZoeMerger;

ZoeMerger *zoe_merger_new (void);
void zoe_merger_free (ZoeMerger *merger);

/* The chunk is plain, and is the track's next. Returns FALSE, having changed nothing, if it makes no sense,
 * does not follow on, or would make the result too large. */
gboolean zoe_merger_add (ZoeMerger *merger, const ZoeChunk *chunk);

/* Gives FALSE if it is empty, and leaves it so. The chunk is not sealed, and lasts until the next call. */
gboolean zoe_merger_take (ZoeMerger *merger, ZoeChunk *merged);
