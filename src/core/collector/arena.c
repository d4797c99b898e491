#include "collector/arena.h"

#include "collector/platform.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define SMALL_HISTORY ((size_t) 1 << 20)

ZoeArena *zoe_arena;

bool
zoe_arena_create (void)
{
  ZoeArena *arena = mmap (NULL, sizeof *arena + ZOE_SITES_SIZE, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (arena == MAP_FAILED)
    return false;

  /* Page faults would be a sixth of the cost of encoding. A program that records little never gets this far.
   */
  zoe_platform_prefer_huge_pages (arena->history + SMALL_HISTORY, ZOE_HISTORY_SIZE - SMALL_HISTORY);

  /* Otherwise each fork would have the parent copy these pages as it next writes to them. */
  zoe_platform_keep_from_children (arena->history, ZOE_HISTORY_SIZE);

  memcpy (arena->magic, "ZOEARENA", sizeof arena->magic);
  zoe_arena = arena;
  return true;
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
