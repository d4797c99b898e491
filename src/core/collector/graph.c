/* A graph's log is only the details that all its events start with. */
#include "collector/details.h"
#include "collector/own-work.h"
#include "collector/sites.h"
#include "collector/thread.h"
#include "collector/zones.h"

#include <errno.h>
#include <stdlib.h>

#define LONGEST_CHAIN ((size_t) 128 << 10) /* bytes: at least 4,000 invokers */

struct ZoeGraphLog {
  uint64_t id;
  size_t size;
  uint8_t chain[]; /* each invoker's graph and node, and then this graph */
};

static uint64_t last_id;

static ZoeDetail
describe_node (uint64_t node, const char *name)
{
  return (ZoeDetail){ ZOE_DETAIL_NODE, zoe_sites_intern_optional (name), .natural = node };
}

/* The node matters only with an invoker. */
static ZoeGraphLog *
new_log (const ZoeGraphLog *invoker, uint64_t node, const char *node_name, const char *name)
{
  ZOE_OWN_WORK ();
  int saved_errno = errno;
  uint32_t site = zoe_sites_intern_early (name);
  size_t most = (invoker != NULL ? invoker->size : 0) + 2 * ZOE_DETAIL_MAX_SIZE;
  ZoeGraphLog *graph = site != 0 && most <= LONGEST_CHAIN ? malloc (sizeof *graph + most) : NULL;

  errno = saved_errno;
  if (graph == NULL)
    return NULL;

  uint8_t *end = graph->chain;
  if (invoker != NULL) {
    ZoeDetail invoking = describe_node (node, node_name);
    end = zoe_detail_put (mempcpy (end, invoker->chain, invoker->size), &invoking);
  }
  graph->id = __atomic_add_fetch (&last_id, 1, __ATOMIC_RELAXED);
  graph->size = (size_t) (zoe_detail_put (end, &(ZoeDetail){ ZOE_DETAIL_GRAPH, site, .natural = graph->id }) -
                          graph->chain);
  return graph;
}

ZoeGraphLog *
zoe_graph_new (const char *name)
{
  return new_log (NULL, 0, NULL, name);
}

ZoeGraphLog *
zoe_graph_new_invoked (const ZoeGraphLog *invoker, uint64_t node, const char *node_name, const char *name)
{
  return invoker != NULL ? new_log (invoker, node, node_name, name) : NULL;
}

void
zoe_graph_free (ZoeGraphLog *graph)
{
  ZOE_OWN_WORK ();
  free (graph);
}

uint64_t
zoe_graph_get_id (const ZoeGraphLog *graph)
{
  return graph != NULL ? graph->id : 0;
}

/* A phase of 0 is none. */
static void
put_details (const ZoeGraphLog *graph, ZoeZoneHandle zone, ZoeDetail node, uint32_t phase)
{
  uint8_t own[2 * ZOE_DETAIL_MAX_SIZE], *end = zoe_detail_put (own, &node);

  if (phase != 0)
    end = zoe_detail_put (end, &(ZoeDetail){ ZOE_DETAIL_PHASE, phase });
  zoe_details_put (zoe_thread_take_slot (), zone, zoe_bytes (graph->chain, graph->size),
                   (ZoeBytes){ own, end });
}

ZoeZoneHandle
zoe_graph_begin (const ZoeGraphLog *graph, uint64_t node, const char *node_name, const char *phase)
{
  if (graph == NULL || !zoe_zones_record ())
    return zoe_site_skip ();

  ZoeDetail described = describe_node (node, node_name);
  uint32_t phase_site = zoe_sites_intern (phase), tag = (described.key != 0 ? described.key : phase_site)
                                                        << 1;
  zoe_put (tag);
  put_details (graph, tag | 1, described, phase_site);
  return tag | 1;
}

static void
put_instant (const ZoeGraphLog *graph, uint64_t node, const char *node_name, ZoeNodeEvent event,
             const char *name, int64_t value)
{
  if (graph == NULL || !zoe_events_record ())
    return;

  ZoeRecord record = { ZOE_RECORD_NODE, event, zoe_sites_intern (name), .value = value };
  put_details (graph, 0, describe_node (node, node_name), 0);
  zoe_thread_put (ZOE_TAG_RECORD, &record, ZOE_WORDS_OF (record));
}

void
zoe_graph_computed (const ZoeGraphLog *graph, uint64_t node, const char *node_name)
{
  put_instant (graph, node, node_name, ZOE_NODE_COMPUTED, "did compute", 0);
}

void
zoe_graph_count (const ZoeGraphLog *graph, uint64_t node, const char *node_name, const char *quantity,
                 int64_t amount)
{
  put_instant (graph, node, node_name, ZOE_NODE_QUANTITY, quantity, amount);
}

void
zoe_graph_speculated (const ZoeGraphLog *graph, uint64_t node, const char *node_name, uint64_t output)
{
  put_instant (graph, node, node_name, ZOE_NODE_SPECULATED, "requested in speculation", (int64_t) output);
}
