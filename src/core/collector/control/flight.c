#include "collector/control/flight.h"

#include "collector/background.h"
#include "collector/control/descriptor.h"
#include "collector/control/facts.h"
#include "collector/control/flight-file.h"
#include "collector/control/paths.h"
#include "collector/encoder.h"
#include "collector/hold.h"
#include "collector/platform.h"
#include "collector/service.h"
#include "collector/sites.h"
#include "collector/slots.h"
#include "collector/thread.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#define GROWTH ((size_t) 4 << 20)

/* No descriptor is kept, for the program to close or a child to inherit. The mapping holds the file's lock.
 */
static char path[PATH_MAX];
static ZoeDescriptor identity;
static size_t allocated;
static bool cannot_grow;

static ZoeArena *for_child; /* mapped ahead, so that nothing can fail at a fork */
static bool is_mapped_for_child, is_forking;

static size_t
size_for_sites (uint32_t sites_size)
{
  size_t size = (sizeof (ZoeArena) + sites_size + GROWTH - 1) / GROWTH * GROWTH;
  return size > ZOE_ARENA_SIZE ? size : ZOE_ARENA_SIZE;
}

static void
copy_part (ZoeArena *to, const void *part, size_t size)
{
  memcpy ((char *) to + ((const char *) part - (const char *) zoe_arena), part, size);
}

/* All that a child carries on from, but for the sites. Other threads may be writing. */
static void
copy_head (ZoeArena *to)
{
  const ZoeArena *from = zoe_arena;

  copy_part (to, from->program, offsetof (ZoeArena, facts) - offsetof (ZoeArena, program));
  do {
    to->facts_version = zoe_facts_get_version ();

    const ZoeFactPage *page = &from->facts[to->facts_version % 2];
    copy_part (to, page, offsetof (ZoeFactPage, rows) + page->size);
  } while (to->facts_version != zoe_facts_get_version ());

  copy_part (to, from->slots, to->slots_used * sizeof (ZoeSlot));
  for (uint32_t i = 0; i < to->slots_used; i++)
    if (zoe_slot_is_in_use (&to->slots[i]))
      copy_part (to, zoe_slot_at (&zoe_arena->slots[i], to->slots[i].buffer), sizeof (ZoeBuffer));
}

static void
copy_all (ZoeArena *to)
{
  const ZoeArena *from = zoe_arena;

  copy_head (to);
  copy_part (to, from->anchors, sizeof from->anchors);
  copy_part (to, from->pool, from->slots_used > 0 ? sizeof from->pool : 0);
  copy_part (to, from->history,
             from->newest.position < ZOE_HISTORY_SIZE ? from->newest.position : ZOE_HISTORY_SIZE);
  copy_part (to, from->sites, from->sites_size);
  strncpy (to->program, zoe_platform_program_name (), sizeof to->program - 1);
}

/* They write without a lock, so what they wrote during the move would be lost. */
static bool
has_other_writers (void)
{
  for (const ZoeSlot *slot = zoe_arena->slots; slot < zoe_arena->slots + zoe_arena->slots_used; slot++)
    if (slot->state == ZOE_SLOT_ACTIVE && slot != zoe_thread_peek_slot ())
      return true;
  return false;
}

static bool
move_locked (ZoeArena *mapped, int file)
{
  if (has_other_writers ()) {
    errno = EBUSY;
    return false;
  }
  cannot_grow = false;
  allocated = size_for_sites (zoe_arena->sites_size);
  if (!zoe_flight_file_allocate (file, allocated))
    return false;

  copy_all (mapped);
  mapped->checkpoint_count = 0;
  if (!zoe_platform_move_mapping (mapped, zoe_arena, ZOE_ARENA_SPAN))
    return false;
  zoe_encoder_save_checkpoint ();
  return true;
}

static bool
move (ZoeArena *mapped, int file)
{
  pthread_mutex_t *locks[] = { zoe_service_get_lock (), zoe_sites_get_lock (), zoe_slots_get_lock (),
                               zoe_facts_get_lock () };
  ZoeHold holds[sizeof locks / sizeof *locks];
  size_t count = 0;

  for (; count < sizeof locks / sizeof *locks; count++)
    holds[count] = zoe_hold (locks[count]);
  bool is_moved = move_locked (mapped, file);
  while (count > 0)
    zoe_release (&holds[--count]);
  return is_moved;
}

static bool
fill (int file, bool is_forked)
{
  is_mapped_for_child = is_mapped_for_child || (for_child = zoe_arena_map ()) != NULL;
  identity = zoe_descriptor_identify (file);
  zoe_platform_avoid_copy_on_write (file);

  /* The label is there before most of the room, so that the next run knows the file whenever this one dies.
   */
  ZoeArenaLabel label = { ZOE_ARENA_MAGIC, ZOE_ARENA_LAYOUT, .is_forked = is_forked,
                          .inode = identity.inode };
  if (!is_mapped_for_child || !zoe_flight_file_allocate (file, sizeof label) ||
      pwrite (file, &label, sizeof label, 0) < 0)
    return false;

  ZoeArena *mapped = mmap (NULL, ZOE_ARENA_SPAN, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (mapped == MAP_FAILED)
    return false;
  if (move (mapped, file))
    return true;
  munmap (mapped, ZOE_ARENA_SPAN);
  return false;
}

static const char *
describe (int cause)
{
  return cause == EBUSY    ? "another thread has recorded already"
         : cause == EEXIST ? "it is there already, and is not a flight file"
         : cause == ELOOP  ? "it is a symbolic link"
                           : zoe_platform_describe_error (cause);
}

bool
zoe_flight_open (const char *pattern, bool is_parents)
{
  char given[PATH_MAX];

  if (zoe_arena_is_file ()) {
    zoe_say ("cannot keep a flight file at %s: there is one at %s", pattern, path);
    return false;
  }

  int file = zoe_flight_file_create (pattern, is_parents, given);
  if (file >= 0)
    zoe_path_make_absolute (given, path);

  bool is_open = file >= 0 && fill (file, is_parents);
  if (!is_open)
    zoe_say ("cannot keep a flight file at %s: %s", pattern, describe (errno));
  if (file >= 0 && !is_open)
    unlink (path);
  if (file >= 0)
    close (file);
  return is_open;
}

static bool
grow (size_t size)
{
  ZoeDescriptor reopened = identity;

  reopened.number = open (path, O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
  if (reopened.number < 0)
    return false;

  errno = ESTALE;
  bool has_grown =
      zoe_descriptor_is_unchanged (&reopened) && zoe_flight_file_allocate (reopened.number, size);
  zoe_fail_closing (reopened.number);
  return has_grown;
}

bool
zoe_flight_reserve_sites (uint32_t size)
{
  int cancel_state;

  if (!zoe_arena_is_file () || size_for_sites (size) <= allocated)
    return true;
  if (cannot_grow)
    return false;

  pthread_setcancelstate (PTHREAD_CANCEL_DISABLE, &cancel_state);
  cannot_grow = !grow (size_for_sites (size));
  if (cannot_grow)
    zoe_say ("cannot extend %s: %s. New names are not recorded.", path, zoe_platform_describe_error (errno));
  else
    allocated = size_for_sites (size);
  pthread_setcancelstate (cancel_state, NULL);
  return !cannot_grow;
}

/* The parent goes on writing to the file while the child starts, so the child's copy is made beforehand. */
void
zoe_flight_begin_fork (void)
{
  zoe_flight_leave_parent ();
  is_forking = zoe_arena_is_file ();
  if (is_forking) {
    copy_head (for_child);
    zoe_thread_park ();
  }
}

static void
make_private (void)
{
  for_child->sites_size = zoe_sites_offset_of (ZOE_MAX_SITES);
  copy_part (for_child, zoe_arena->sites, for_child->sites_size);
  zoe_platform_move_mapping (for_child, zoe_arena, ZOE_ARENA_SPAN);
  zoe_arena_advise ();
  is_mapped_for_child = false;
}

/* A child in a new namespace can have its parent's pid. */
void
zoe_flight_end_fork (bool is_child)
{
  if (is_child && zoe_arena_is_file ())
    make_private ();
  if (is_forking)
    zoe_thread_unpark ();
  is_forking = false;
}

void
zoe_flight_leave_parent (void)
{
  if (!zoe_arena_is_file () || zoe_arena->pid == (uint32_t) getpid ())
    return;

  if (!is_forking)
    copy_head (for_child);
  make_private ();
}
