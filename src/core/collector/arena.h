/* The collector's one block of memory. It holds offsets and never pointers, so a copy of it is enough to
 * find the sites, the clock, the history, and what each thread had not yet handed over. */
#pragma once

#include "collector/zoetrope.h"
#include "wire/packer.h"

#define ZOE_ARENA_SIZE ((size_t) 64 << 20)
#define ZOE_MAX_SLOTS 4096
#define ZOE_POOL_SIZE ((size_t) 8 << 20)
#define ZOE_SITES_SIZE ((size_t) 512 << 20) /* address space: 256 bytes for each of ZOE_MAX_SITES */
#define ZOE_SITES_SHARE ((size_t) 8 << 20)  /* the part of that which lies within the arena's size */
#define ZOE_HISTORY_SIZE ((size_t) 42 << 20)
#define ZOE_FACTS_SIZE (256U << 10)
#define ZOE_ANCHORS 256
#define ZOE_CHECKPOINT_SIZE (1152U << 10)

#define ZOE_ARENA_MAGIC "\x89ZOEFLT\n"

/* A flight file is read only by a build with the same number. Raise it with any change to the structs here,
 * to the words in buffers, or to what a checkpoint holds. */
#define ZOE_ARENA_LAYOUT 1

/* Precedes the words of a buffer. Positions are in bytes from the slot that writes to it. */
typedef struct {
  uint32_t size; /* this header included */
  uint32_t used; /* where the words ended, once the writer has moved on */
  uint32_t next;
  uint32_t busy; /* for a slot's spare buffers, which are not in the pool */
} ZoeBuffer;

typedef enum {
  ZOE_SLOT_FREE,
  ZOE_SLOT_ACTIVE,
  ZOE_SLOT_RETIRED, /* will write no more, but may not have been read yet */
  ZOE_SLOT_PARENTS, /* a GPU queue from before a fork: the program still holds it, but it records nothing */
} ZoeSlotState;

/* A thread or a GPU queue: one writer, and the service thread as its reader. */
typedef struct {
  _Alignas(64) ZoeWriter writer;
  uint32_t buffer;     /* the one being written */
  uint32_t has_forked; /* so the thread ends zones that began in its parent */
  int64_t filled_at;   /* when the one before it filled up, or the slot was retired */
  uint32_t era;        /* the last in which it wrote, rests apart. Only the writer reads it */

  _Alignas(64) uint32_t state;
  uint32_t kind; /* of the chunks that it makes */
  uint32_t track;
  uint32_t system_id;
  uint32_t name;
  uint32_t first_buffer; /* the oldest that has not been released */
  uint32_t read_buffer;
  uint32_t read;

  /* With two of its own, a writer can always go on, even if idle threads hold the whole pool. */
  struct {
    ZoeBuffer header;
    uint64_t words[40];
  } spares[2];
} ZoeSlot;

typedef struct {
  uint64_t ticks;
  int64_t ns;
  double rate;    /* nanoseconds a tick, since the anchor before */
  uint8_t jumped; /* the counter broke since the anchor before, and `rate` is the last good one */
} ZoeAnchor;

/* A ring of whole chunks. Each position counts bytes from the start of the run, so it never repeats. */
typedef struct {
  uint64_t position;
  uint64_t sequence;
  uint64_t zones; /* in all the chunks before it */
} ZoeHistoryMark;

/* Facts as they go in a chunk, each after a varint: the version at which it last changed. */
typedef struct {
  uint32_t size;
  uint8_t rows[ZOE_FACTS_SIZE];
} ZoeFactPage;

/* Where the history ended after a pass, and the encoder's state then. */
typedef struct {
  ZoeHistoryMark newest;
  uint64_t size;
  uint8_t state[ZOE_CHECKPOINT_SIZE];
} ZoeCheckpoint;

/* How a flight file starts. The first two are the same in every layout. */
typedef struct {
  char magic[8];
  uint32_t layout;
  uint16_t has_ended;
  uint16_t is_forked;
  uint64_t inode; /* a copy has another, and is never deleted for being old */
} ZoeArenaLabel;

typedef struct {
  ZoeArenaLabel label; /* zeros unless the arena is a file */
  char program[256];
  uint32_t process;
  uint32_t pid;
  int64_t started;
  uint32_t slots_used; /* no slot from here on has ever been taken */
  uint32_t sites_size;
  uint64_t anchor_count;
  uint64_t dropped_zones;
  ZoeHistoryMark oldest;
  ZoeHistoryMark newest;
  ZoeHistoryMark cleared; /* where zoe_clear() left it */
  int64_t evicted_until;  /* the latest time in any chunk before `oldest` */
  uint64_t facts_version;
  uint64_t checkpoint_count;
  ZoeFactPage facts[2]; /* by the version's low bit, so that a fork or a kill never finds half a change */
  ZoeAnchor anchors[ZOE_ANCHORS];
  ZoeCheckpoint checkpoints[2]; /* by the count's low bit. Only a file has them */
  ZoeSlot slots[ZOE_MAX_SLOTS];
  _Alignas(4096) uint8_t pool[ZOE_POOL_SIZE];
  uint8_t history[ZOE_HISTORY_SIZE];
  uint8_t sites[]; /* last, so that a program with very many names can run on past the arena's size */
} ZoeArena;

_Static_assert(sizeof (ZoeArena) + ZOE_SITES_SHARE <= ZOE_ARENA_SIZE, "the parts fit");

/* No later store reaches a flight file before the earlier ones, even if the process is killed between them.
 */
#define ZOE_ORDER_STORES() __atomic_signal_fence (__ATOMIC_SEQ_CST)

/* NULL until the sites start. It is never unmapped, since threads may outlive everything else. */
extern ZoeArena *zoe_arena;

#define ZOE_ARENA_SPAN (sizeof (ZoeArena) + ZOE_SITES_SIZE) /* of address space */

bool zoe_arena_create (void);

/* An empty one in private memory, or NULL. */
ZoeArena *zoe_arena_map (void);

/* For when zoe_arena has become such memory. */
void zoe_arena_advise (void);

/* Starts an empty history, under a new identity. The sites stay, since the program holds their numbers. */
bool zoe_arena_begin_run (void);

static inline bool
zoe_arena_is_file (void)
{
  return zoe_arena->label.layout != 0;
}

/* For one that no thread is changing. */
static inline bool
zoe_slot_is_in_use (const ZoeSlot *slot)
{
  return slot->state == ZOE_SLOT_ACTIVE || slot->state == ZOE_SLOT_RETIRED;
}

static inline void *
zoe_slot_at (ZoeSlot *slot, uint32_t position)
{
  return (char *) slot + position;
}

static inline void
zoe_arena_count_dropped_zone (void)
{
  __atomic_fetch_add (&zoe_arena->dropped_zones, 1, __ATOMIC_RELAXED);
}
