/* Turns a segment's rows into batches of calls. Each worker of a scan has one of these. */
#pragma once

#include "report/call-filter.h"
#include "store/segment.h"

/* A zone that is open at the segment's end, as a later segment has it. */
typedef struct {
  ZoeZone zone;
  ZoeBytes details;
} ZoeOpenCall;

typedef struct _ZoeUnpacker ZoeUnpacker;

ZoeUnpacker *zoe_unpacker_new (const ZoeScan *scan, gpointer worker, const ZoeCallFilter *filter);
void zoe_unpacker_free (ZoeUnpacker *unpacker);

/* For the open zones of one segment after another, which would each take fresh pages otherwise. */
ZoeOpenCall *zoe_unpacker_lend_room (ZoeUnpacker *unpacker, guint32 n_open);

/* `batch` has the track and the order. `open` has the outermost of the body's. */
gboolean zoe_unpacker_add (ZoeUnpacker *unpacker, ZoeBatch batch, const ZoeSegment *segment,
                           const ZoeBody *body, const ZoeOpenCall *open, guint32 n_open, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeUnpacker, zoe_unpacker_free)
