/* The zones that Python code has open on this thread.
 *
 * Python does not pair its events as C scopes do: a function that began before tracing still returns, and a
 * generator can yield inside a `with`. Ends go through this stack, so the collector sees only pairs. */
#pragma once

#include "thread-name.h"

#include <zoetrope.h>

typedef struct {
  const void *owner;  /* what its end will present; only ever compared */
  const void *covers; /* the code of a function that this zone already times, or NULL */
  ZoeZoneHandle end_tag;
  bool has_zone; /* whether or not that records */
  bool is_call;  /* the tracer opened it */
} ZoePyEntry;

typedef struct {
  ZoePyEntry *entries;
  uint32_t depth;
  uint32_t capacity;
  uint32_t calls; /* entries that are calls */
} ZoePyStack;

extern ZOE_PY_THREAD_LOCAL ZoePyStack zoe_py_stack;

/* The sum of `calls` over all threads. The GIL guards it. */
extern size_t zoe_py_open_calls;

bool zoe_py_stack_grow (void);
void zoe_py_stack_unwind_to (const void *owner);

/* The innermost zone of Python's, or else of C's. */
ZoeZoneHandle zoe_py_stack_find_innermost (void);

/* Ends every traced call, for when their returns will not be seen. */
void zoe_py_stack_end_calls (void);

/* The fields come one by one because copying a struct that was just built stalls on store forwarding. */
static inline void
zoe_py_stack_push (ZoeSite *site, const void *owner, const void *covers, bool is_call)
{
  zoe_py_ensure_thread_name ();
  if (__builtin_expect (zoe_py_stack.depth == zoe_py_stack.capacity, 0) && !zoe_py_stack_grow ())
    return;

  ZoePyEntry *top = &zoe_py_stack.entries[zoe_py_stack.depth++];
  zoe_py_stack.calls += is_call;
  zoe_py_open_calls += is_call;
  top->owner = owner;
  top->covers = covers;
  top->has_zone = site != NULL;
  top->is_call = is_call;
  top->end_tag = site == NULL ? 0 : is_call ? zoe_scope_begin (site) : zoe_site_begin (site);
}

/* Out of memory, these two leave the zone out. */
static inline void
zoe_py_stack_begin_zone (ZoeSite *site, const void *owner, const void *covers)
{
  zoe_py_stack_push (site, owner, covers, false);
}

/* With no site, the entry only waits for its end. */
static inline void
zoe_py_stack_begin_call (ZoeSite *site, const void *owner)
{
  zoe_py_stack_push (site, owner, NULL, true);
}

static inline void
zoe_py_stack_end_innermost (void)
{
  const ZoePyEntry *top = &zoe_py_stack.entries[--zoe_py_stack.depth];

  zoe_py_stack.calls -= top->is_call;
  zoe_py_open_calls -= top->is_call;
  zoe_scope_end (&top->end_tag);
}

static inline bool
zoe_py_stack_covers (const void *code)
{
  return zoe_py_stack.depth > 0 && zoe_py_stack.entries[zoe_py_stack.depth - 1].covers == code;
}

/* Ends the owner's innermost zone and all inside it. Does nothing if the owner has none. */
static inline void
zoe_py_stack_end (const void *owner)
{
  uint32_t depth = zoe_py_stack.depth;

  if (__builtin_expect (depth > 0 && zoe_py_stack.entries[depth - 1].owner == owner, 1))
    zoe_py_stack_end_innermost ();
  else
    zoe_py_stack_unwind_to (owner);
}
