/* Part of <zoetrope.h>: logs for a program that evaluates a graph of nodes. */
#include "zoetrope.h"

#ifndef ZOETROPE_GRAPH_H
#define ZOETROPE_GRAPH_H

typedef struct ZoeGraphLog ZoeGraphLog;

/* Any other text names a phase or a quantity too. */
#define ZOE_PHASE_EVALUATE "evaluate"
#define ZOE_PHASE_PREPARE "prepare"
#define ZOE_PHASE_REQUIRED_INPUTS "required inputs"
#define ZOE_PHASE_INPUTS_TASK "inputs task"
#define ZOE_ELEMENTS_COPIED "elements copied"
#define ZOE_ELEMENTS_PROCESSED "elements processed"

#ifndef ZOE_DISABLE

#ifdef __cplusplus
extern "C" {
#endif

/* Any thread may use a log. With a NULL one, every call here does nothing. A node's name may be NULL. */
ZOE_API ZoeGraphLog *zoe_graph_new (const char *name);

/* The log of a graph that a node invokes. It may outlive the invoker's. */
ZOE_API ZoeGraphLog *zoe_graph_new_invoked (const ZoeGraphLog *invoker, uint64_t node, const char *node_name,
                                            const char *name);
ZOE_API void zoe_graph_free (ZoeGraphLog *graph);

/* What the capture calls it. It counts from 1. */
ZOE_API uint64_t zoe_graph_get_id (const ZoeGraphLog *graph);

/* Times a phase of a node, for the rest of the scope or until zoe_site_end(). */
#define ZOE_GRAPH_SPAN(graph, node, node_name, phase)                                                        \
  ZOE_GUARD_ (ZOE_JOIN (zoe_scope_, __COUNTER__)) = zoe_graph_begin (graph, node, node_name, phase)
ZOE_API ZoeZoneHandle zoe_graph_begin (const ZoeGraphLog *graph, uint64_t node, const char *node_name,
                                       const char *phase);

/* The node computed, and did not only pass data through. */
ZOE_API void zoe_graph_computed (const ZoeGraphLog *graph, uint64_t node, const char *node_name);
ZOE_API void zoe_graph_count (const ZoeGraphLog *graph, uint64_t node, const char *node_name,
                              const char *quantity, int64_t amount);

/* That output was requested in speculation. */
ZOE_API void zoe_graph_speculated (const ZoeGraphLog *graph, uint64_t node, const char *node_name,
                                   uint64_t output);

#ifdef __cplusplus
}
#endif

#else

#define zoe_graph_new(name) ZOE_RESULT_ (ZoeGraphLog *, ZOE_NULL_, ZOE_IGNORE_ (name))
#define zoe_graph_new_invoked(invoker, node, node_name, name)                                                \
  (ZOE_IGNORE_3_ (invoker, node, node_name), zoe_graph_new (name))
#define zoe_graph_free ZOE_IGNORE_
#define zoe_graph_get_id(graph) ZOE_RESULT_ (uint64_t, 0, ZOE_IGNORE_ (graph))
#define ZOE_GRAPH_SPAN(graph, node, node_name, phase)                                                        \
  (ZOE_IGNORE_3_ (graph, node, node_name), ZOE_IGNORE_ (phase))
#define zoe_graph_begin(graph, node, node_name, phase)                                                       \
  ZOE_RESULT_ (ZoeZoneHandle, 0, ZOE_GRAPH_SPAN (graph, node, node_name, phase))
#define zoe_graph_computed ZOE_IGNORE_3_
#define zoe_graph_count(graph, node, node_name, quantity, amount)                                            \
  (ZOE_IGNORE_3_ (graph, node, node_name), ZOE_IGNORE_2_ (quantity, amount))
#define zoe_graph_speculated ZOE_GRAPH_SPAN

#endif /* ZOE_DISABLE */
#endif /* ZOETROPE_GRAPH_H */
