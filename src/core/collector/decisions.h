/* Whether a zone records is decided at its begin. The scope macros keep that in a local. For zoe_begin() it
 * is kept here, on a stack for each thread, even while nothing records. */
#pragma once

#include "collector/platform.h"
#include "collector/replay.h"

#define ZOE_SHALLOW_DECISIONS 16 /* a library that is loaded late gets little thread-local room */

typedef struct {
  ZoeName *names; /* for a zone that does not record, the tag is its handle */
  uint32_t depth;
  uint32_t capacity;
} ZoeDecisions;

extern ZOE_THREAD_LOCAL ZoeDecisions zoe_decisions;

__attribute__ ((cold)) void zoe_decisions_make_room (void);

/* Changes places with a fiber's, and at the next call changes back. */
void zoe_decisions_swap (ZoeDecisions *other);

/* For a fiber's, which start with room for ZOE_SHALLOW_DECISIONS. */
void zoe_decisions_clear (ZoeDecisions *decisions);

/* A tag of 0 begins a zone that does not record. */
static inline void
zoe_decisions_push (ZoeName name)
{
  if (name.tag == 0)
    name.tag = zoe_site_skip ();
  if (zoe_decisions.depth == zoe_decisions.capacity)
    zoe_decisions_make_room ();
  zoe_decisions.names[zoe_decisions.depth++] = name;
}

/* The innermost zone is the first. */
static inline ZoeName
zoe_decisions_nth (uint32_t n)
{
  return zoe_decisions.names[zoe_decisions.depth - n];
}

static inline bool
zoe_decisions_nth_records (uint32_t n)
{
  return zoe_decisions_nth (n).tag > ZOE_HIDING_ZONE;
}

/* Returns the tag that was pushed. */
static inline uint32_t
zoe_decisions_pop (void)
{
  uint32_t tag = zoe_decisions.names[--zoe_decisions.depth].tag;

  if (tag > ZOE_HIDING_ZONE)
    return tag;
  zoe_site_end (tag);
  return 0;
}

/* How many zones an end of that name closes: 0 if it matches none. */
static inline uint32_t
zoe_decisions_count_through (uint32_t hash)
{
  for (uint32_t count = 1; count <= zoe_decisions.depth && count <= ZOE_MATCH_REACH; count++)
    if (zoe_decisions_nth (count).hash == hash)
      return count;
  return 0;
}
