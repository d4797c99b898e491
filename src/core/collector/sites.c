#include "collector/sites.h"

#include "collector/arena.h"
#include "collector/control/flight.h"
#include "collector/hold.h"
#include "collector/own-work.h"
#include "wire/checksum.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(ZOE_MAX_SITES * 2 == 1U << ZOE_TAG_BITS, "a site fits a tag");

/* An open-addressed set of sites. Readers take no lock, so a table that is outgrown is kept. */
typedef struct Table {
  struct Table *outgrown;
  uint32_t mask;
  uint32_t sites[];
} Table;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ZoeHold fork_hold;
static ZOE_THREAD_LOCAL bool
    is_forking; /* and holds the lock while other fork handlers, which may have zones, run */
static bool has_started;
static Table *table;
static uint32_t next_site = ZOE_FIRST_SITE;
static uint32_t offsets[ZOE_MAX_SITES];

static const ZoeSiteEntry *
entry_of (uint32_t site)
{
  return (const void *) (zoe_arena->sites + offsets[site]);
}

/* A key for a text has no name. Its entry names itself, so both have the same id and name. */
static bool
is_text (const ZoeSiteEntry *entry)
{
  return entry->name == entry->id;
}

/* `text` is a place's traits. */
static uint32_t
hash_of (const ZoeSiteEntry *key, const char *text)
{
  return zoe_checksum (text, key->length) +
         (is_text (key) ? 0 : zoe_checksum (&key->name, 3 * sizeof (uint32_t)));
}

static bool
matches (const ZoeSiteEntry *entry, const ZoeSiteEntry *key, const char *text)
{
  bool is_alike = is_text (key) ? is_text (entry)
                                : !is_text (entry) && entry->name == key->name && entry->file == key->file &&
                                      entry->line == key->line;

  return is_alike && entry->length == key->length && memcmp (entry + 1, text, key->length) == 0;
}

/* Returns the site or 0, and where it is or would go. */
static uint32_t
probe (const Table *in, const ZoeSiteEntry *key, const char *text, uint32_t hash, uint32_t *place)
{
  for (*place = hash & in->mask;; *place = (*place + 1) & in->mask) {
    uint32_t site = __atomic_load_n (&in->sites[*place], __ATOMIC_ACQUIRE);
    if (site == 0 || matches (entry_of (site), key, text))
      return site;
  }
}

static bool
grow_locked (void)
{
  ZOE_OWN_WORK ();
  uint32_t size = table != NULL ? 2 * (table->mask + 1) : 1024, place;
  Table *larger = calloc (1, sizeof *larger + size * sizeof (uint32_t));
  if (larger == NULL)
    return false;

  larger->outgrown = table;
  larger->mask = size - 1;
  for (uint32_t site = ZOE_FIRST_SITE; site < next_site; site++) {
    const ZoeSiteEntry *entry = entry_of (site);
    const char *text = (const char *) (entry + 1);

    probe (larger, entry, text, hash_of (entry, text), &place);
    larger->sites[place] = site;
  }
  __atomic_store_n (&table, larger, __ATOMIC_RELEASE);
  return true;
}

static uint32_t
add_locked (ZoeSiteEntry key, const char *text, uint32_t hash)
{
  zoe_flight_leave_parent ();

  uint32_t offset = zoe_arena->sites_size, size = zoe_site_entry_size (key.length), place;
  if (size > ZOE_SITES_SIZE - offset || next_site == ZOE_MAX_SITES ||
      (next_site > table->mask / 2 && !grow_locked ()))
    return ZOE_SITE_OVERFLOW;

  uint32_t found = probe (table, &key, text, hash, &place);
  if (found != 0)
    return found;
  if (!zoe_flight_reserve_sites (offset + size))
    return ZOE_SITE_OVERFLOW;

  key.name = is_text (&key) ? next_site : key.name;
  key.id = next_site;
  memcpy (zoe_arena->sites + offset, &key, sizeof key);
  memcpy (zoe_arena->sites + offset + sizeof key, text, key.length);
  offsets[key.id] = offset;
  __atomic_store_n (&zoe_arena->sites_size, offset + size, __ATOMIC_RELEASE);
  __atomic_store_n (&next_site, key.id + 1, __ATOMIC_RELEASE);
  __atomic_store_n (&table->sites[place], key.id, __ATOMIC_RELEASE);
  return key.id;
}

static uint32_t
intern (ZoeSiteEntry key, const char *text, uint32_t hash)
{
  uint32_t place, site = probe (__atomic_load_n (&table, __ATOMIC_ACQUIRE), &key, text, hash, &place);
  if (site != 0)
    return site;

  int saved_errno = errno;
  if (is_forking) {
    site = add_locked (key, text, hash);
  } else {
    ZoeHold hold = zoe_hold (&lock);
    site = add_locked (key, text, hash);
    zoe_release (&hold);
  }
  errno = saved_errno;
  return site;
}

ZoeText
zoe_text (const char *name)
{
  const char *bytes = name != NULL ? name : "(null)";
  uint32_t length = (uint32_t) strnlen (bytes, ZOE_MAX_TEXT);

  return (ZoeText){ bytes, length, zoe_checksum (bytes, length) };
}

uint32_t
zoe_sites_intern_text (ZoeText text)
{
  return intern ((ZoeSiteEntry){ .length = text.length }, text.bytes, text.hash);
}

uint32_t
zoe_sites_intern (const char *name)
{
  return zoe_sites_intern_text (zoe_text (name));
}

/* A child goes on using the sites, so none may be half added. */
static void
hold_for_fork (void)
{
  ZoeHold hold = zoe_hold (&lock);
  fork_hold = hold;
  is_forking = true;
  zoe_flight_begin_fork ();
}

static void
release_after_fork (bool is_child)
{
  ZoeHold hold = fork_hold;
  zoe_flight_end_fork (is_child);
  is_forking = false;
  zoe_release (&hold);
}

static void
release_in_parent (void)
{
  release_after_fork (false);
}

static void
release_in_child (void)
{
  release_after_fork (true);
}

static void
start (void)
{
  ZOE_OWN_WORK ();

  has_started = zoe_arena_create () && grow_locked () &&
                pthread_atfork (hold_for_fork, release_in_parent, release_in_child) == 0 &&
                zoe_sites_intern ("Zoetrope: too many names") == ZOE_SITE_OVERFLOW &&
                zoe_sites_intern ("Zoetrope: waiting for the writer") == ZOE_SITE_STALL;
}

bool
zoe_sites_start (void)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;

  pthread_once (&once, start);
  if (!has_started)
    errno = ENOMEM;
  return has_started;
}

bool
zoe_sites_start_quietly (void)
{
  int saved_errno = errno;
  bool is_possible = zoe_sites_start ();

  errno = saved_errno;
  return is_possible;
}

uint32_t
zoe_sites_intern_early (const char *name)
{
  return zoe_sites_start_quietly () ? zoe_sites_intern (name) : 0;
}

uint32_t
zoe_sites_intern_optional (const char *name)
{
  return name != NULL ? zoe_sites_intern (name) : 0;
}

uint32_t
zoe_sites_intern_place (uint32_t name, uint32_t file, uint32_t line, ZoeSiteTraits traits)
{
  ZoeSiteEntry key = { .name = name, .file = file, .line = line, .length = sizeof traits };
  const char *bytes = (const char *) &traits;

  /* Most places have few traits, and the rest are known to be 0. */
  while (key.length > 0 && memcmp (bytes + key.length - 4, &(uint32_t){ 0 }, 4) == 0)
    key.length -= 4;
  return intern (key, bytes, hash_of (&key, bytes));
}

ZoeText
zoe_sites_text_of (uint32_t site)
{
  const ZoeSiteEntry *entry = entry_of (site);
  return (ZoeText){ (const char *) (entry + 1), entry->length };
}

uint32_t
zoe_sites_name_of (uint32_t site)
{
  return entry_of (site)->name;
}

uint32_t
zoe_sites_offset_of (uint32_t site)
{
  uint32_t last = __atomic_load_n (&next_site, __ATOMIC_ACQUIRE) - 1;
  return site <= last ? offsets[site] : offsets[last] + zoe_site_entry_size (entry_of (last)->length);
}

pthread_mutex_t *
zoe_sites_get_lock (void)
{
  return &lock;
}
