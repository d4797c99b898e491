/* The aggregate tree: a root for each track, under which zones of one name and one parent are merged. */
#pragma once

#include "store/capture.h"

#include <gio/gio.h>

/* A capture can have nearly as many paths as zones. Past this, adding fails with G_IO_ERROR_NO_SPACE. */
#define ZOE_AGGREGATE_MOST_NODES 1000000

typedef struct {
  gint64 total; /* of the finished zones that count */
  guint64 calls;
  gint64 first_start; /* of any zone that counts, here or beneath */
  gint64 first_call;  /* its start, which with the total gives the whole of a single call */
  guint32 parent;     /* always an earlier node; a root is its own */
  guint32 name_id;
} ZoeAggregateNode;

/* It has no finished call, or one that spans whole frames, as a zone around main() does. */
gboolean zoe_aggregate_node_only_holds (const ZoeAggregateNode *node, const ZoeCapture *capture);

typedef struct _ZoeAggregate ZoeAggregate;

/* Beneath `depth` it keeps only what is needed to total the nodes that only hold their children. */
ZoeAggregate *zoe_aggregate_new (const ZoeCapture *capture, guint depth);
void zoe_aggregate_free (ZoeAggregate *aggregate);

/* Adds the track's zones that are charged within `spans`, which are in order and leave out their ends, under
 * a new root. Zones that do not count still give their children their place. */
gboolean zoe_aggregate_add_track (ZoeAggregate *aggregate, const ZoeTrack *track, const GArray *spans,
                                  GCancellable *cancellable, GError **error);

/* Each root comes before the nodes of its track. */
const ZoeAggregateNode *zoe_aggregate_get_nodes (const ZoeAggregate *aggregate, guint *count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeAggregate, zoe_aggregate_free)
