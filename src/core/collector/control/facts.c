#include "collector/control/facts.h"

#include "collector/arena.h"
#include "collector/background.h"
#include "collector/control/flight.h"
#include "collector/hold.h"
#include "collector/own-work.h"
#include "collector/sites.h"

#include <errno.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

typedef struct {
  const uint8_t *start;
  uint64_t version;
  ZoeFactEntry fact;
} Row;

static void
unlock_in_child (void)
{
  lock = (pthread_mutex_t) PTHREAD_MUTEX_INITIALIZER;
}

/* Before the program's own handlers, which may set facts. */
__attribute__ ((constructor (101))) static void
watch_forks (void)
{
  pthread_atfork (NULL, NULL, unlock_in_child);
}

uint64_t
zoe_facts_get_version (void)
{
  return __atomic_load_n (&zoe_arena->facts_version, __ATOMIC_ACQUIRE);
}

static ZoeBytes
current_rows (void)
{
  const ZoeFactPage *page = &zoe_arena->facts[zoe_arena->facts_version % 2];
  return zoe_bytes (page->rows, page->size);
}

static bool
next_row (ZoeBytes *rows, Row *row)
{
  row->start = rows->at;
  if (!zoe_bytes_remain (rows))
    return false;

  row->version = zoe_get_varint (rows);
  return zoe_fact_get (rows, &row->fact);
}

static bool
are_equal (ZoeBytes a, ZoeBytes b)
{
  return zoe_bytes_size (a) == zoe_bytes_size (b) && memcmp (a.at, b.at, zoe_bytes_size (a)) == 0;
}

static uint8_t *
put_range (uint8_t *out, const uint8_t *from, const uint8_t *to)
{
  memcpy (out, from, (size_t) (to - from));
  return out + (to - from);
}

/* A removed fact keeps its row, for the sinks that have yet to hear of it. */
static bool
set_locked (const ZoeFactEntry *fact)
{
  const ZoeBytes all = current_rows ();
  ZoeBytes rest = all;
  bool is_known = false;
  Row row;

  while (!is_known && next_row (&rest, &row))
    is_known = row.fact.kind == fact->kind && are_equal (row.fact.key, fact->key);
  if (is_known ? are_equal (row.fact.value, fact->value) : zoe_bytes_size (fact->value) == 0)
    return true;

  size_t kept = (size_t) (row.start - all.at) + zoe_bytes_size (rest);
  if (kept + ZOE_VARINT_MAX + zoe_fact_size (fact) > ZOE_FACTS_SIZE)
    return false;

  uint64_t version = zoe_arena->facts_version + 1;
  ZoeFactPage *page = &zoe_arena->facts[version % 2];
  uint8_t *out = zoe_fact_put (zoe_put_varint (put_range (page->rows, all.at, row.start), version), fact);
  page->size = (uint32_t) (put_range (out, rest.at, rest.end) - page->rows);
  __atomic_store_n (&zoe_arena->facts_version, version, __ATOMIC_RELEASE);
  return true;
}

static ZoeBytes
bytes_of (const char *text)
{
  return text != NULL ? zoe_bytes (text, strnlen (text, ZOE_MAX_TEXT)) : zoe_bytes ("", 0);
}

void
zoe_facts_set (ZoeFactKind kind, const char *key, const char *value)
{
  ZOE_OWN_WORK ();
  static bool has_complained;
  int saved_errno = errno;

  if (zoe_sites_start ()) {
    zoe_flight_leave_parent ();

    ZoeHold hold = zoe_hold (&lock);
    bool fits = set_locked (&(ZoeFactEntry){ (uint8_t) kind, bytes_of (key), bytes_of (value) });
    zoe_release (&hold);

    if (!fits && !__atomic_exchange_n (&has_complained, true, __ATOMIC_RELAXED))
      zoe_say ("\"%.100s\" is left out: information, units and switches are limited to %u KiB in all",
               key != NULL ? key : "", ZOE_FACTS_SIZE >> 10);
  }
  errno = saved_errno;
}

size_t
zoe_facts_copy (uint8_t *out, uint64_t *version)
{
  ZoeHold hold = zoe_hold (&lock);
  ZoeBytes rows = current_rows ();
  uint8_t *end = out;

  for (Row row; next_row (&rows, &row);)
    if (row.version > *version)
      end = zoe_fact_put (end, &row.fact);
  *version = zoe_arena->facts_version;
  zoe_release (&hold);
  return (size_t) (end - out);
}

void
zoe_set_info (const char *key, const char *value)
{
  zoe_facts_set (ZOE_FACT_INFO, key, value);
}

void
zoe_set_label (const char *label)
{
  zoe_set_info (ZOE_INFO_LABEL, label);
}

pthread_mutex_t *
zoe_facts_get_lock (void)
{
  return &lock;
}
