#include "collector/thread.h"

#include "collector/lifetime.h"
#include "collector/platform.h"
#include "collector/sites.h"
#include "collector/slots.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static ZoeWriter no_room;
static pthread_key_t exit_key;
static pthread_key_t name_key; /* a copy of the name that the program gave */
static pthread_once_t keys_once = PTHREAD_ONCE_INIT;

__attribute__ ((used)) __thread ZoeWriter *zoe_writer = &no_room;

static ZOE_THREAD_LOCAL bool refused, exit_deferred, has_forked;

static ZoeSlot *
current_slot (void)
{
  return zoe_writer != &no_room ? (ZoeSlot *) zoe_writer : NULL;
}

static void
name_track (ZoeSlot *slot, const char *name)
{
  __atomic_store_n (&slot->name, zoe_sites_intern (name), __ATOMIC_RELEASE);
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
  zoe_writer = &no_room;
  zoe_slot_retire (slot);
}

static void
create_keys (void)
{
  if (pthread_key_create (&name_key, free) != 0)
    name_key = (pthread_key_t) -1;
  if (pthread_key_create (&exit_key, on_thread_exit) != 0)
    exit_key = (pthread_key_t) -1;
}

static const char *
given_name (void)
{
  pthread_once (&keys_once, create_keys);
  return pthread_getspecific (name_key);
}

static ZoeSlot *
adopt (void)
{
  int saved_errno = errno;

  /* Waking allocates, and the allocator may have zones. After a failure, a later try could succeed between
   * a begin and its end. */
  refused = true;
  zoe_lifetime_wake ();

  ZoeSlot *slot = zoe_slot_open (ZOE_CHUNK_THREAD, zoe_platform_thread_id ());
  if (slot != NULL) {
    const char *name = given_name ();

    slot->has_forked = has_forked;
    if (name != NULL)
      name_track (slot, name);
    pthread_setspecific (exit_key, slot);
    zoe_writer = &slot->writer;
    refused = false;
  }
  errno = saved_errno;
  return slot;
}

bool
zoe_thread_put (uint32_t tag, const void *words, size_t count)
{
  ZoeSlot *slot = current_slot ();

  if (slot == NULL && (refused || (slot = adopt ()) == NULL))
    return false;
  zoe_slot_put (slot, tag, words, count);
  return true;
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

void
zoe_thread_put_zone_at (uint32_t tag, int64_t ns)
{
  if (!is_parents (tag) && !zoe_thread_put (ZOE_TAG_ZONE_AT, (uint64_t[]){ tag, (uint64_t) ns }, 2))
    count_if_begin (tag);
}

void
zoe_thread_leave_parent (void)
{
  zoe_writer = &no_room;
  refused = false;
  has_forked = true;
}

void
zoe_set_thread_name (const char *name)
{
  if (name == NULL)
    return;

  int saved_errno = errno;
  char *previous = (char *) given_name (), *copy = strndup (name, ZOE_MAX_TEXT);

  if (current_slot () != NULL)
    name_track (current_slot (), name);
  free (pthread_setspecific (name_key, copy) == 0 ? previous : copy);
  if (current_slot () == NULL && !refused && __atomic_load_n (&zoe_recording, __ATOMIC_ACQUIRE) &&
      !zoe_lifetime_is_dormant ())
    adopt ();
  errno = saved_errno;
}
