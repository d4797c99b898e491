/* The calls that a program makes on its own threads. */
#include "collector/platform.h"
#include "collector/sites.h"
#include "collector/slots.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static ZoeWriter no_room;
static pthread_key_t thread_exit_key;
static pthread_key_t early_name_key; /* a copy of a name given before recording started */
static pthread_once_t keys_once = PTHREAD_ONCE_INIT;

int zoe_recording;
__attribute__ ((used)) __thread ZoeWriter *zoe_writer = &no_room;

/* Recording only ever switches on beneath open zones, so two counts are the whole stack of decisions. */
static ZOE_THREAD_LOCAL uint32_t skipped_zones, recorded_zones;
static ZOE_THREAD_LOCAL bool refused, exit_deferred;

static bool
is_recording (void)
{
  return __atomic_load_n (&zoe_recording, __ATOMIC_ACQUIRE);
}

static void
on_thread_exit (void *slot)
{
  /* Wait a round, since other keys' destructors may still have zones. */
  if (!exit_deferred) {
    exit_deferred = true;
    pthread_setspecific (thread_exit_key, slot);
    return;
  }
  zoe_writer = &no_room;
  zoe_slot_retire (slot);
}

static void
create_keys (void)
{
  if (pthread_key_create (&early_name_key, free) != 0)
    early_name_key = (pthread_key_t) -1;
  if (pthread_key_create (&thread_exit_key, on_thread_exit) != 0)
    thread_exit_key = (pthread_key_t) -1;
}

static ZoeSlot *
adopt_thread (void)
{
  int saved_errno = errno;
  ZoeSlot *slot = zoe_slot_open (ZOE_CHUNK_THREAD, zoe_platform_thread_id ());

  /* A later try could succeed between a begin and its end. */
  refused = slot == NULL;
  if (slot != NULL) {
    pthread_once (&keys_once, create_keys);
    pthread_setspecific (thread_exit_key, slot);
    zoe_writer = &slot->writer;

    const char *early_name = pthread_getspecific (early_name_key);
    if (early_name != NULL)
      __atomic_store_n (&slot->name, zoe_sites_intern (early_name), __ATOMIC_RELEASE);
  }
  errno = saved_errno;
  return slot;
}

static ZoeSlot *
own_slot (void)
{
  if (zoe_writer != &no_room)
    return (ZoeSlot *) zoe_writer;
  return refused ? NULL : adopt_thread ();
}

static bool
put (uint32_t tag, const void *words, size_t count)
{
  ZoeSlot *slot = own_slot ();
  if (slot != NULL)
    zoe_slot_put (slot, tag, words, count);
  return slot != NULL;
}

static void
count_if_begin (uint32_t tag)
{
  if (tag >= 2 * ZOE_FIRST_SITE && (tag & 1) == 0)
    zoe_arena_count_dropped_zone ();
}

__attribute__ ((noinline)) void
zoe_put_slowly (uint32_t tag)
{
  if (!put (tag, NULL, 0))
    count_if_begin (tag);
}

static void
put_zone_at (uint32_t tag, int64_t ns)
{
  if (!put (ZOE_TAG_ZONE_AT, (uint64_t[]){ tag, (uint64_t) ns }, 2))
    count_if_begin (tag);
}

/* Returns 0 if the zone does not record. */
static uint32_t
begin_tag (const char *name)
{
  if (!is_recording ()) {
    skipped_zones++;
    return 0;
  }
  recorded_zones++;
  return zoe_sites_intern (name) << 1;
}

static uint32_t
end_tag (const char *name)
{
  if (recorded_zones > 0) {
    recorded_zones--;
  } else if (skipped_zones > 0) {
    skipped_zones--;
    return 0;
  }
  if (!is_recording ())
    return 0;
  return name != NULL ? zoe_sites_intern (name) << 1 | 1 : ZOE_TAG_END_INNERMOST;
}

void
zoe_begin (const char *name)
{
  uint32_t tag = begin_tag (name);
  if (tag != 0)
    zoe_put (tag);
}

void
zoe_end (const char *name)
{
  uint32_t tag = end_tag (name);
  if (tag != 0)
    zoe_put (tag);
}

void
zoe_begin_at (const char *name, int64_t ns)
{
  uint32_t tag = begin_tag (name);
  if (tag != 0)
    put_zone_at (tag, ns);
}

void
zoe_end_at (const char *name, int64_t ns)
{
  uint32_t tag = end_tag (name);
  if (tag != 0)
    put_zone_at (tag, ns);
}

void
zoe_frame (void)
{
  if (is_recording ())
    zoe_put (ZOE_TAG_FRAME);
}

void
zoe_frame_at (int64_t ns)
{
  if (is_recording ())
    put (ZOE_TAG_FRAME_AT, &ns, 1);
}

static void
put_record (ZoeTag tag, ZoeRecordKind kind, const char *name, int64_t ns, double value)
{
  if (!is_recording ())
    return;

  ZoeRecord record = { .kind = (uint8_t) kind, .site = zoe_sites_intern (name), .time = ns };
  memcpy (&record.value, &value, sizeof value);
  put (tag, &record, ZOE_RECORD_WORDS);
}

void
zoe_marker (const char *name)
{
  put_record (ZOE_TAG_RECORD, ZOE_RECORD_MARKER, name, 0, 0);
}

void
zoe_marker_at (const char *name, int64_t ns)
{
  put_record (ZOE_TAG_RECORD_AT, ZOE_RECORD_MARKER, name, ns, 0);
}

void
zoe_counter_set (const char *name, double value)
{
  put_record (ZOE_TAG_RECORD, ZOE_RECORD_COUNTER_SET, name, 0, value);
}

void
zoe_counter_add (const char *name, double delta)
{
  put_record (ZOE_TAG_RECORD, ZOE_RECORD_COUNTER_ADD, name, 0, delta);
}

static void
keep_early_name (const char *name)
{
  int saved_errno = errno;
  pthread_once (&keys_once, create_keys);

  char *previous = pthread_getspecific (early_name_key), *copy = strndup (name, ZOE_MAX_TEXT);
  free (pthread_setspecific (early_name_key, copy) == 0 ? previous : copy);
  errno = saved_errno;
}

void
zoe_set_thread_name (const char *name)
{
  if (name == NULL)
    return;
  if (!is_recording ()) {
    keep_early_name (name);
    return;
  }

  ZoeSlot *slot = own_slot ();
  if (slot != NULL)
    __atomic_store_n (&slot->name, zoe_sites_intern (name), __ATOMIC_RELEASE);
}

void
zoe_flush (void)
{
  if (is_recording ())
    zoe_slots_flush ();
}
