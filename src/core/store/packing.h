/* The last step of a builder: packs its rows into a segment. */
#pragma once

#include "store/builder.h"

typedef struct {
  ZoeRowKey key;
  ZoeZone *zones;
  guint32 count;
} ZoeStagedRow;

/* The rows are in order of key, and none is empty. Their zones get their own values back. */
ZoeSegment *zoe_segment_pack (const ZoeStagedRow *rows, guint count, ZoeTrackKind kind, ZoeBuilder *builder);
