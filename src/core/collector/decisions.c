#include "collector/decisions.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>

#define DEEP (ZOE_MAX_DEPTH << 1)
#define DEEP_SIZE (sizeof (ZoeName) * (size_t) DEEP)

ZOE_THREAD_LOCAL ZoeDecisions zoe_decisions;

static ZOE_THREAD_LOCAL ZoeName shallow[ZOE_SHALLOW_DECISIONS];
static ZOE_THREAD_LOCAL ZoeDecisions *put_aside; /* the thread's own, while it runs a fiber */
static pthread_key_t deep_key;
static bool has_deep_key;

/* Keeps the innermost zones. The ends of the others then record only if recording is on. */
static void
move_to (ZoeDecisions *decisions, ZoeName *names, uint32_t capacity, uint32_t most)
{
  uint32_t kept = decisions->depth < most ? decisions->depth : most;

  if (kept > 0)
    memmove (names, decisions->names + decisions->depth - kept, kept * sizeof *names);
  *decisions = (ZoeDecisions){ names, kept, capacity };
}

static void
on_thread_exit (void *mapping)
{
  move_to (put_aside != NULL ? put_aside : &zoe_decisions, shallow, ZOE_SHALLOW_DECISIONS,
           ZOE_SHALLOW_DECISIONS);
  munmap (mapping, DEEP_SIZE);
}

static void
create_key (void)
{
  has_deep_key = pthread_key_create (&deep_key, on_thread_exit) == 0;
}

/* It maps and does not allocate, since an allocator may have zones. */
static bool
deepen (void)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;

  pthread_once (&once, create_key);
  if (!has_deep_key)
    return false;

  ZoeName *mapping =
      mmap (NULL, DEEP_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapping == MAP_FAILED)
    return false;

  move_to (&zoe_decisions, mapping, DEEP, ZOE_SHALLOW_DECISIONS);
  if (put_aside == NULL)
    pthread_setspecific (deep_key, mapping);
  return true;
}

/* A program that leaves out an end in every frame gets to the limit in time. */
void
zoe_decisions_make_room (void)
{
  int saved_errno = errno;

  if (zoe_decisions.capacity == 0)
    move_to (&zoe_decisions, shallow, ZOE_SHALLOW_DECISIONS, 0);
  else if (zoe_decisions.capacity == DEEP || !deepen ())
    move_to (&zoe_decisions, zoe_decisions.names, zoe_decisions.capacity, zoe_decisions.capacity / 2);
  errno = saved_errno;
}

void
zoe_decisions_swap (ZoeDecisions *other)
{
  ZoeDecisions current = zoe_decisions;

  zoe_decisions = *other;
  *other = current;
  put_aside = put_aside == NULL ? other : NULL;
}

void
zoe_decisions_clear (ZoeDecisions *decisions)
{
  if (decisions->capacity == DEEP)
    munmap (decisions->names, DEEP_SIZE);
}
