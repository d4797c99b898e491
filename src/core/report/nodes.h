/* Statistics for the nodes of graphs, and their raw events. */
#pragma once

#include "report/scope.h"
#include "report/style.h"

typedef struct {
  const char *name;
  guint64 calls;
  gint64 total;
  gint64 self; /* less the spans of nodes inside it. Plain zones inside it are its own time */
} ZoeNodePhase;

typedef struct {
  const char *name;
  gint64 sum;
  gint64 inclusive; /* with that of the sub-graphs beneath */
} ZoeNodeQuantity;

/* A graph or a node. Beneath a graph are its nodes, and beneath a node the graphs that it invoked. */
typedef struct {
  gboolean is_graph;
  guint64 id;
  const char *name; /* or NULL */
  guint process;
  guint depth;
  gint64 self;      /* of all its phases */
  gint64 inclusive; /* with that of all beneath it, on whatever thread */
  guint64 runs;     /* calls of its "evaluate" phase */
  guint64 computed;
  guint64 allocations; /* these two are with those of all beneath it */
  guint64 allocated_bytes;
  GArray *phases;     /* of ZoeNodePhase, by name */
  GArray *quantities; /* of ZoeNodeQuantity, by name */
  GArray *speculated; /* of guint64: the ids of outputs, in order and each once */
} ZoeNodesRow;

typedef struct {
  ZoeNodesRow *rows; /* parents first, and siblings longest first */
  gsize n_rows;
  GStrv notices;
  ZoeCapture *capture;
} ZoeNodes;

ZoeNodes *zoe_nodes_new (ZoeCapture *capture, const ZoeScope *scope, GCancellable *cancellable,
                         GError **error);
void zoe_nodes_free (ZoeNodes *nodes);

char *zoe_nodes_print (const ZoeNodes *nodes, ZoeReportStyle style);

/* An instant has the number of its ZoeNodeEvent. */
typedef enum {
  ZOE_GRAPH_EVENT_SPAN,
  ZOE_GRAPH_EVENT_COMPUTED,
  ZOE_GRAPH_EVENT_QUANTITY,
  ZOE_GRAPH_EVENT_SPECULATED,
} ZoeGraphEventKind;

typedef struct {
  ZoeGraphEventKind kind;
  guint64 graph;
  const char *graph_name;
  guint64 node;
  const char *node_name; /* or NULL */
  guint64 invoker;       /* the node that invoked the graph, if `depth` is not 0 */
  guint depth;           /* how many invokers there are */
  const ZoeTrack *track;
  ZoeSpan span;
  const char *name; /* of the phase or the quantity */
  gint64 value;     /* the amount, or the output's id */
} ZoeGraphEvent;

typedef void (*ZoeGraphVisitor) (const ZoeGraphEvent *event, gpointer data);

/* Gives a graph's events thread by thread in order of time, and then those of each of its sub-graphs in the
 * same way. `graph` is the name of an outermost graph, or NULL for all. */
gboolean zoe_graph_visit (const ZoeCapture *capture, const ZoeScope *scope, const char *graph,
                          ZoeGraphVisitor visitor, gpointer data, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeNodes, zoe_nodes_free)
