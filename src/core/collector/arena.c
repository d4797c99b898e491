#include "collector/arena.h"

#include "collector/platform.h"

#include <sys/mman.h>
#include <unistd.h>

#define SMALL_HISTORY ((size_t) 1 << 20)

ZoeArena *zoe_arena;

ZoeArena *
zoe_arena_map (void)
{
  void *arena =
      mmap (NULL, ZOE_ARENA_SPAN, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return arena != MAP_FAILED ? arena : NULL;
}

void
zoe_arena_advise (void)
{
  /* Page faults would be a sixth of the cost of encoding. A program that records little never gets this far.
   */
  zoe_platform_prefer_huge_pages (zoe_arena->history + SMALL_HISTORY, ZOE_HISTORY_SIZE - SMALL_HISTORY);

  /* Otherwise each fork would have the parent copy these pages as it next writes to them. */
  zoe_platform_keep_from_children (zoe_arena->history, ZOE_HISTORY_SIZE);
}

bool
zoe_arena_create (void)
{
  zoe_arena = zoe_arena_map ();
  if (zoe_arena != NULL)
    zoe_arena_advise ();
  return zoe_arena != NULL;
}

bool
zoe_arena_begin_run (void)
{
  ZoeArena *arena = zoe_arena;
  uint32_t process;

  if (!zoe_platform_random (&process, sizeof process))
    return false;

  arena->process = process | 1;
  arena->pid = (uint32_t) getpid ();
  arena->started = zoe_now ();
  arena->anchor_count = arena->dropped_zones = 0;
  arena->oldest = arena->newest = arena->cleared = (ZoeHistoryMark){ .sequence = 1 };
  arena->evicted_until = -ZOE_MAX_TIME;
  return true;
}
