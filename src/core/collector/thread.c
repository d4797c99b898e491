#include "collector/thread.h"

#include "collector/fibers.h"
#include "collector/lifetime.h"
#include "collector/own-work.h"
#include "collector/sites.h"
#include "collector/slots.h"
#include "collector/switches.h"
#include "collector/thread-name.h"

#include <errno.h>
#include <pthread.h>

static ZoeWriter no_room;
static pthread_key_t exit_key;

__attribute__ ((used)) __thread ZoeWriter *zoe_writer = &no_room;
ZOE_THREAD_LOCAL volatile bool zoe_is_own_work;

static ZOE_THREAD_LOCAL bool refused, exit_deferred, has_forked, has_given_name, is_introduced;
static ZOE_THREAD_LOCAL uint32_t group;

/* Most zones that do not record have no event in them, and then write nothing. So the writer is only put
 * aside, which sends the next event the slow way, to say first that the open zone is hidden. */
static ZOE_THREAD_LOCAL ZoeSlot *put_aside;

static ZoeSlot *
current_slot (void)
{
  return zoe_writer != &no_room ? (ZoeSlot *) zoe_writer : put_aside;
}

static void
write_with (ZoeSlot *slot)
{
  zoe_writer = slot != NULL ? &slot->writer : &no_room;
  put_aside = NULL;
}

static void
name_track (ZoeSlot *slot, const char *name)
{
  if (name == NULL && group == 0)
    return;

  uint32_t site = zoe_sites_intern (name != NULL ? name : zoe_get_thread_name ());
  if (group != 0)
    site = zoe_sites_intern_place (site, 0, 0, (ZoeSiteTraits){ .category = group });
  __atomic_store_n (&slot->name, site, __ATOMIC_RELEASE);
}

/* The system's name often comes after a thread's first zones, from the thread that created it. */
static void
refresh_name (ZoeSlot *slot)
{
  int saved_errno = errno;

  if (!has_given_name && !zoe_slots_are_stopped ())
    name_track (slot, zoe_thread_name_find ());
  errno = saved_errno;
}

static void
on_thread_exit (void *unused)
{
  ZoeSlot *slot = current_slot ();

  if (slot == NULL)
    return;

  /* Wait a round, since other keys' destructors may still have zones. */
  if (!exit_deferred) {
    exit_deferred = true;
    pthread_setspecific (exit_key, slot);
    return;
  }
  zoe_fiber_leave ();
  refresh_name (slot);
  write_with (NULL);
  is_introduced = false;
  zoe_thread_name_drop_index ();
  zoe_slot_retire (slot);
}

static void
create_key (void)
{
  if (pthread_key_create (&exit_key, on_thread_exit) != 0)
    exit_key = (pthread_key_t) -1;
}

static ZoeSlot *
adopt (void)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  int saved_errno = errno;

  /* Waking allocates, and the allocator may have zones. After a failure, a later try could succeed between
   * a begin and its end. */
  refused = true;
  zoe_lifetime_wake ();

  ZoeSlot *slot = zoe_slot_open (ZOE_CHUNK_THREAD, zoe_get_thread_index (), zoe_platform_thread_id ());
  if (slot != NULL) {
    slot->has_forked = has_forked;
    name_track (slot, zoe_thread_name_find ());
    pthread_once (&once, create_key);
    pthread_setspecific (exit_key, slot);
    write_with (slot);
    refused = false;
    zoe_fibers_record_entry ();
  }
  errno = saved_errno;
  return slot;
}

ZoeSlot *
zoe_thread_peek_slot (void)
{
  return current_slot ();
}

ZoeSlot *
zoe_thread_take_slot (void)
{
  ZoeSlot *slot = current_slot ();
  return slot != NULL || refused ? slot : adopt ();
}

bool
zoe_thread_put (uint64_t head, const void *words, size_t count)
{
  ZoeSlot *slot = zoe_thread_take_slot ();

  if (slot == NULL)
    return false;

  uint32_t buffer = slot->buffer;
  if (slot == put_aside) {
    write_with (slot);
    zoe_slot_put (slot, ZOE_HIDING_WORD, NULL, 0);
  }
  zoe_slot_put (slot, head, words, count);
  if (slot->buffer != buffer)
    refresh_name (slot);
  return true;
}

void
zoe_hide_open_zone (void)
{
  put_aside = current_slot ();
  zoe_writer = &no_room;
}

void
zoe_show_open_zone (void)
{
  if (put_aside != NULL)
    write_with (put_aside);
  else if (current_slot () != NULL)
    zoe_thread_put (ZOE_TAG_HIDE, NULL, 0);
}

static bool
is_end (uint32_t tag)
{
  return (tag & 1) != 0;
}

/* The end of a zone that the parent began is no reason for a child to start a capture. */
static bool
is_parents (uint32_t tag)
{
  return has_forked && is_end (tag) && current_slot () == NULL;
}

static void
count_if_begin (uint32_t tag)
{
  if (tag >= 2 * ZOE_FIRST_SITE && !is_end (tag))
    zoe_arena_count_dropped_zone ();
}

__attribute__ ((noinline)) void
zoe_put_slowly (uint32_t tag)
{
  if (!is_parents (tag) && !zoe_thread_put (tag, NULL, 0))
    count_if_begin (tag);
}

/* An event with no time is about an open zone, which a thread with no slot does not have. */
void
zoe_put_words_slowly (uint64_t head, uint64_t second, uint64_t third, uint32_t count)
{
  if (current_slot () != NULL || zoe_tag_is_timed (zoe_tag_of (head)))
    zoe_thread_put (head, (uint64_t[]){ second, third }, count - 1);
}

uint32_t
zoe_thread_introduce (void)
{
  if (!is_introduced)
    is_introduced = zoe_thread_put (ZOE_TAG_INTRODUCE, NULL, 0);
  return zoe_get_thread_index ();
}

void
zoe_thread_put_zone_at (uint32_t tag, int64_t ns)
{
  if (!is_parents (tag) && !zoe_thread_put (ZOE_TAG_ZONE_AT, (uint64_t[]){ tag, (uint64_t) ns }, 2))
    count_if_begin (tag);
}

void
zoe_thread_abandon_zone (uint32_t end_tag)
{
  if (!is_parents (end_tag))
    zoe_thread_put (ZOE_TAG_ABANDON, &(uint64_t){ end_tag }, 1);
}

/* One thread forks at a time. */
static struct {
  ZoeWriter *writer;
  ZoeSlot *put_aside;
  bool refused;
} parked;

void
zoe_thread_park (void)
{
  parked.writer = zoe_writer;
  parked.put_aside = put_aside;
  parked.refused = refused;
  write_with (NULL);
  refused = true;
}

void
zoe_thread_unpark (void)
{
  zoe_writer = parked.writer;
  put_aside = parked.put_aside;
  refused = parked.refused;
}

void
zoe_thread_leave_parent (void)
{
  write_with (NULL);
  refused = is_introduced = false;
  has_forked = true;
  zoe_fibers_leave_parent ();
}

void
zoe_set_thread_name (const char *name)
{
  if (name == NULL)
    return;

  int saved_errno = errno;
  zoe_thread_name_give (name);
  has_given_name = true;
  if (current_slot () != NULL)
    name_track (current_slot (), name);
  else if (!refused && zoe_switches_are_on (ZOE_SWITCH_SINK) && !zoe_lifetime_is_dormant ())
    adopt ();
  errno = saved_errno;
}

void
zoe_set_thread_group (const char *name)
{
  int saved_errno = errno;

  group = name != NULL ? zoe_sites_intern_early (name) : 0;
  if (current_slot () != NULL)
    name_track (current_slot (), zoe_get_thread_name ());
  errno = saved_errno;
}
