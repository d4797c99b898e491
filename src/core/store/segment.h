/* The zones that ended during one stretch of a track. Its body can leave memory and be built again.
 *
 * Within a segment the two shape bits link each row to the next: a zone with children owns the next zones
 * of the row below, up to a last child. Any that are left over belong to the zone still open above them. */
#pragma once

#include "store/frame-store.h"
#include "store/node.h"
#include "store/row.h"

typedef struct {
  ZoeRow zones;
  union {
    ZoeSummary *summary; /* the fine levels, or NULL */
    ZoeExtent *extents;  /* on a counter's lane: one for each block */
  };
} ZoeBodyRow;

typedef struct {
  gint64 start;
  guint32 site;
} ZoeOpening;

typedef struct {
  gsize size;
  gpointer packed; /* all the rows, but for their details */
  gsize packed_size;
  ZoeOpening *open; /* the zones of lane 0 that go on past the segment, outermost first */
  guint32 n_open;
  guint n_rows;
  ZoeBodyRow rows[]; /* as the node's */
} ZoeBody;

/* How to build a segment again. `build` may be called from any thread. */
typedef struct {
  ZoeSegment *(*build) (gconstpointer data, GError **error);
  gpointer data;
  GDestroyNotify free_data;
} ZoeRecipe;

struct _ZoeSegment {
  ZoeNode node;
  ZoeCache *cache; /* NULL if the body never leaves */
  ZoeRecipe recipe;

  /* The cache's lock guards these. */
  ZoeBody *body;
  GList link;
  gint64 viewed_at;
  gboolean requested;
};

ZoeBody *zoe_body_ref (ZoeBody *body);
void zoe_body_unref (ZoeBody *body);

/* Blocks if the body must be built again. */
ZoeBody *zoe_segment_load (ZoeSegment *segment, GError **error);

/* Never blocks. Gives NULL for a body that is out of memory, and asks for it. */
ZoeBody *zoe_segment_peek (ZoeSegment *segment);

/* Lets the body leave memory when the cache is full. It is for a segment that no other thread has seen. */
void zoe_segment_entrust (ZoeSegment *segment, ZoeCache *cache, ZoeRecipe recipe);

/* For zoe_node_unref(). */
void zoe_segment_clear (ZoeSegment *segment);

static inline const ZoeRow *
zoe_body_row (const ZoeBody *body, const ZoeSegment *segment, const ZoeNodeRow *row)
{
  return &body->rows[row - segment->node.rows].zones;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeBody, zoe_body_unref)
