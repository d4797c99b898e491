/* Numbers the graphs and nodes that events name, as one tree: a graph, its nodes, the graphs that they
 * invoke. */
#pragma once

#include "report/nodes.h"

#define ZOE_NO_PLACE G_MAXUINT32

typedef struct {
  guint64 id;
  guint32 parent; /* an earlier place, or ZOE_NO_PLACE */
  guint process;
  guint depth; /* even for a graph */
  guint32 index;
  const char *name; /* the first that any event gave it, or NULL */
} ZoeGraphPlace;

typedef struct {
  const ZoeCapture *capture;
  GPtrArray *places;
  GHashTable *known;
} ZoeGraphIndex;

void zoe_graph_index_init (ZoeGraphIndex *index, const ZoeCapture *capture);
void zoe_graph_index_clear (ZoeGraphIndex *index);

/* The place of the node that the details name, or ZOE_NO_PLACE. Sets `phase` to its site, or 0. */
guint32 zoe_graph_index_find (ZoeGraphIndex *index, const ZoeTrack *track, ZoeBytes details, guint32 *phase);

/* The places with parents first, and siblings by `compare`, which is given pointers to two numbers. */
guint32 *zoe_graph_index_list (const ZoeGraphIndex *index, GCompareDataFunc compare, gpointer data);

static inline const ZoeGraphPlace *
zoe_graph_index_get (const ZoeGraphIndex *index, guint32 place)
{
  return index->places->pdata[place];
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ZoeGraphIndex, zoe_graph_index_clear)
