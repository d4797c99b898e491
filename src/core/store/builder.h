/* Gathers a track's events into rows, and makes a segment of them. It can be used again afterwards. */
#pragma once

#include "store/piles.h"
#include "store/segment.h"

/* A depth of lane 0: the zones that have ended there, and after them any that is open. */
typedef struct {
  ZoeZone *next;
  ZoeZone *limit; /* of its room. It is `next` on a level that is not in use */
  ZoeZone *zones;
  gsize capacity;
} ZoeStackLevel;

typedef struct {
  ZoeStackLevel *levels; /* one that is never in use lies before the first, and one after the last */
  ZoeStackLevel *top;    /* the first that has no zone open */
  ZoeStackLevel *unused; /* the first that has had none */
  guint32 n_levels;
  guint32 carried; /* how many zones were open at the segment's start */
  GArray *loose;   /* of ZoeLooseZone */
  ZoePiles instants;
  ZoeList details; /* of bytes */
  guint8 *packed;  /* where rows are packed, until their size is known */
  gsize packed_room;
  gboolean skips_summaries; /* for its user to set */
} ZoeBuilder;

ZoeBuilder *zoe_builder_new (void);
void zoe_builder_free (ZoeBuilder *builder);

/* Forgets what was added, and starts a segment beneath these open zones. */
void zoe_builder_start (ZoeBuilder *builder, const ZoeOpening *open, guint32 depth);

/* A whole zone in any order of time, though children come before their parent. */
void zoe_builder_add_loose (ZoeBuilder *builder, const ZoeZone *zone, guint32 depth);

/* Precedes a zone's details while it is staged. The zone's value says where, and its own is kept here. */
typedef struct {
  gint64 value;
  gsize size;
} ZoeStagedDetails;

/* Gives details to a zone that is about to be added, or to the one that zoe_builder_last_ended() gives. The
 * caller writes at most `size` bytes where the first call says, and tells the second where they ended. */
static inline guint8 *
zoe_builder_start_details (ZoeBuilder *builder, gsize size)
{
  return (guint8 *) zoe_list_room (&builder->details, sizeof (ZoeStagedDetails) + size, 1) +
         sizeof (ZoeStagedDetails);
}

static inline void
zoe_builder_end_details (ZoeBuilder *builder, ZoeZone *zone, const guint8 *start, const guint8 *end)
{
  ZoeStagedDetails staged = { zone->value, (gsize) (end - start) };

  if (start == end)
    return;
  zone->value = builder->details.len;
  zone->flags |= ZOE_ZONE_STAGED_DETAILS;
  memcpy (builder->details.data + zone->value, &staged, sizeof staged);
  builder->details.len += (guint) (sizeof staged + staged.size);
}

/* `lanes` is an array of ZoeSpan, the times that earlier segments use on each lane for loose zones. It is
 * replaced if this one adds to them. */
ZoeSegment *zoe_builder_finish (ZoeBuilder *builder, ZoeTrackKind kind, GBytes **lanes);

/* Begins and ends come in order of time. The caller never ends more zones than are open. */
void zoe_builder_begin (ZoeBuilder *builder, guint32 site, gint64 time);
void zoe_builder_end (ZoeBuilder *builder, gint64 time, guint32 flags);

static inline guint32
zoe_builder_get_depth (const ZoeBuilder *builder)
{
  return (guint32) (builder->top - builder->levels);
}

/* Straight after the end of a zone that is not a holder. */
static inline ZoeZone *
zoe_builder_last_ended (ZoeBuilder *builder)
{
  return builder->top->next - 1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeBuilder, zoe_builder_free)
