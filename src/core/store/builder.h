/* Gathers a track's events into rows, and makes a segment of them. It can be used again afterwards. */
#pragma once

#include "store/segment.h"

typedef struct {
  ZoeZone *zones;
  guint32 count;
  guint32 capacity;
} ZoeStage;

/* A depth of lane 0: the zone open there, and the zones that have ended there. */
typedef struct {
  ZoeOpening open;
  guint32 children_before; /* the count of the row below when it began */
  ZoeStage row;
} ZoeStackLevel;

typedef struct {
  ZoeStackLevel *levels;
  guint32 n_levels;
  guint32 depth;
  guint32 carried; /* how many of the open zones began before the segment */
  guint32 deepest;
  GArray *loose;    /* of ZoeLooseZone */
  GArray *instants; /* likewise */
  GByteArray *details;
  gboolean skips_summaries; /* for its user to set */
} ZoeBuilder;

ZoeBuilder *zoe_builder_new (void);
void zoe_builder_free (ZoeBuilder *builder);

/* Forgets what was added, and starts a segment beneath these open zones. */
void zoe_builder_start (ZoeBuilder *builder, const ZoeOpening *open, guint32 depth);

/* A whole zone in any order of time, though children come before their parent. */
void zoe_builder_add_loose (ZoeBuilder *builder, const ZoeZone *zone, guint32 depth);
void zoe_builder_add_instant (ZoeBuilder *builder, const ZoeZone *instant, guint32 lane);

/* Gives details to a zone that is about to be added, or to the one that zoe_builder_last_ended() gives. The
 * caller writes at most `size` bytes where the first call says, and tells the second where they ended. */
guint8 *zoe_builder_start_details (ZoeBuilder *builder, gsize size);
void zoe_builder_end_details (ZoeBuilder *builder, ZoeZone *zone, const guint8 *start, const guint8 *end);

/* `lanes` is an array of ZoeSpan, the times that earlier segments use on each lane for loose zones. It is
 * replaced if this one adds to them. */
ZoeSegment *zoe_builder_finish (ZoeBuilder *builder, ZoeTrackKind kind, GBytes **lanes);

void zoe_builder_deepen (ZoeBuilder *builder);
void zoe_stage_grow (ZoeStage *stage);

/* Begins and ends come in order of time. The caller never ends more zones than are open. */
static inline void
zoe_builder_begin (ZoeBuilder *builder, guint32 site, gint64 time)
{
  if (G_UNLIKELY (builder->depth == builder->deepest))
    zoe_builder_deepen (builder);

  ZoeStackLevel *level = &builder->levels[builder->depth++];
  level->open = (ZoeOpening){ time, site };
  level->children_before = level[1].row.count;
}

static inline void
zoe_builder_end (ZoeBuilder *builder, gint64 time, guint32 flags)
{
  ZoeStackLevel *level = &builder->levels[--builder->depth];
  ZoeStage *below = &level[1].row;
  gboolean was_carried = builder->depth < builder->carried;

  if (G_UNLIKELY (was_carried))
    builder->carried--;
  if (below->count != level->children_before) {
    below->zones[below->count - 1].flags |= ZOE_ZONE_LAST_CHILD;
    flags |= ZOE_ZONE_HAS_CHILDREN;
  } else if (G_UNLIKELY (flags & ZOE_ZONE_HOLDER) && !was_carried) {
    return;
  }

  if (G_UNLIKELY (level->row.count == level->row.capacity))
    zoe_stage_grow (&level->row);
  level->row.zones[level->row.count++] = (ZoeZone){ level->open.start, time, 0, level->open.site, flags };
}

/* Straight after the end of a zone that is not a holder. */
static inline ZoeZone *
zoe_builder_last_ended (ZoeBuilder *builder)
{
  ZoeStage *row = &builder->levels[builder->depth].row;
  return &row->zones[row->count - 1];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeBuilder, zoe_builder_free)
