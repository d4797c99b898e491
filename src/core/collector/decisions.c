#include "collector/decisions.h"

#include "collector/platform.h"
#include "collector/replay.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>

#define SHALLOW 16 /* a library that is loaded late gets little thread-local room */
#define DEEP ((size_t) 2 * ZOE_MAX_DEPTH)

static ZOE_THREAD_LOCAL ZoeName shallow[SHALLOW];
static ZOE_THREAD_LOCAL ZoeName *deep; /* mapped and not allocated, since an allocator may have zones */
static ZOE_THREAD_LOCAL uint32_t depth;

static pthread_key_t deep_key;
static bool has_deep_key;

static ZoeName *
stack (void)
{
  return deep != NULL ? deep : shallow;
}

/* The ends of forgotten zones are treated as those of scopes are: they record if recording is on. */
static void
keep_innermost (ZoeName *into, uint32_t most)
{
  uint32_t kept = depth < most ? depth : most;

  memmove (into, stack () + depth - kept, kept * sizeof *into);
  depth = kept;
}

static void
on_thread_exit (void *mapping)
{
  keep_innermost (shallow, SHALLOW);
  deep = NULL;
  munmap (mapping, DEEP * sizeof *deep);
}

static void
create_key (void)
{
  has_deep_key = pthread_key_create (&deep_key, on_thread_exit) == 0;
}

static bool
deepen (void)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;

  pthread_once (&once, create_key);
  ZoeName *mapping = has_deep_key ? mmap (NULL, DEEP * sizeof *deep, PROT_READ | PROT_WRITE,
                                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)
                                  : MAP_FAILED;
  if (mapping == MAP_FAILED)
    return false;

  keep_innermost (mapping, SHALLOW);
  deep = mapping;
  pthread_setspecific (deep_key, mapping);
  return true;
}

/* A program that leaves out an end in every frame gets to the limit in time. */
__attribute__ ((cold)) static void
make_room (void)
{
  int saved_errno = errno;

  if (deep != NULL || !deepen ())
    keep_innermost (stack (), depth / 2);
  errno = saved_errno;
}

void
zoe_decisions_push (ZoeName name)
{
  if (depth == (deep != NULL ? DEEP : SHALLOW))
    make_room ();
  stack ()[depth++] = name;
}

uint32_t
zoe_decisions_count_through (uint32_t hash)
{
  const ZoeName *names = stack ();

  for (uint32_t count = 1; count <= depth && count <= ZOE_MATCH_REACH; count++)
    if (names[depth - count].hash == hash)
      return count;
  return 0;
}

uint32_t
zoe_decisions_count (void)
{
  return depth;
}

uint32_t
zoe_decisions_peek (uint32_t levels_out)
{
  return stack ()[depth - 1 - levels_out].tag;
}

uint32_t
zoe_decisions_pop (void)
{
  return stack ()[--depth].tag;
}
