#include "stack.h"

#include <pthread.h>

#define FIRST_CAPACITY 32

ZOE_PY_THREAD_LOCAL ZoePyStack zoe_py_stack;
size_t zoe_py_open_calls;

static pthread_key_t thread_exit_key;
static bool has_thread_exit_key;

static void
on_thread_exit (void *entries)
{
  free (entries);
  zoe_py_stack = (ZoePyStack){ 0 };
}

/* The stack belongs to the system's thread, as its track does, and may outlive many Python thread states. */
bool
zoe_py_stack_grow (void)
{
  if (!has_thread_exit_key && pthread_key_create (&thread_exit_key, on_thread_exit) != 0)
    return false;
  has_thread_exit_key = true;

  uint32_t capacity = zoe_py_stack.capacity > 0 ? 2 * zoe_py_stack.capacity : FIRST_CAPACITY;
  ZoePyEntry *entries = reallocarray (zoe_py_stack.entries, capacity, sizeof *entries);
  if (entries == NULL)
    return false;

  pthread_setspecific (thread_exit_key, entries);
  zoe_py_stack.entries = entries;
  zoe_py_stack.capacity = capacity;
  return true;
}

void
zoe_py_stack_unwind_to (const void *owner)
{
  uint32_t depth = zoe_py_stack.depth;

  while (depth > 0 && zoe_py_stack.entries[depth - 1].owner != owner)
    depth--;
  while (depth > 0 && zoe_py_stack.depth >= depth)
    zoe_py_stack_end_innermost ();
}

void
zoe_py_stack_end_calls (void)
{
  while (zoe_py_stack.calls > 0)
    zoe_py_stack_end_innermost ();
}

/* A call with no zone may be one that a decorator's zone already times. */
ZoeZoneHandle
zoe_py_stack_find_innermost (void)
{
  for (uint32_t i = zoe_py_stack.depth; i-- > 0;)
    if (zoe_py_stack.entries[i].has_zone)
      return zoe_py_stack.entries[i].end_tag;
  return zoe_innermost ();
}
