#include "collector/control/feed.h"

#include "collector/control/facts.h"
#include "collector/history.h"
#include "collector/platform.h"
#include "collector/sites.h"

#include <stdlib.h>
#include <string.h>

#define BATCH_SIZE ((size_t) 256 << 10)

void
zoe_feed_init_at (ZoeFeed *feed, ZoeHistoryStart start)
{
  *feed = (ZoeFeed){ .mark = start.mark,
                     .starts_late = start.mark.sequence > 1,
                     .skipped_until = start.until,
                     .dropped_before = start.dropped_zones };
}

void
zoe_feed_init (ZoeFeed *feed, const ZoeHello *hello)
{
  if (hello == NULL || hello->process != zoe_arena->process) {
    zoe_feed_init_at (feed, zoe_retention_find_start ());
    return;
  }

  *feed = (ZoeFeed){ .sites_sent = zoe_sites_offset_of (hello->next_site) };
  feed->mark = (ZoeHistoryMark){ .sequence = hello->next_sequence, .zones = hello->zones };
  if (hello->next_sequence >= zoe_arena->oldest.sequence) {
    ZoeChunkHeader header;
    feed->mark = zoe_arena->oldest;
    while (feed->mark.sequence < hello->next_sequence && feed->mark.sequence < zoe_arena->newest.sequence)
      zoe_history_next (&feed->mark, &header);
  }
}

void
zoe_feed_clear (ZoeFeed *feed)
{
  free (feed->own);
  feed->own = NULL;
  feed->own_size = feed->own_sent = 0;
}

static bool
make_chunk (ZoeFeed *feed, ZoeChunkHeader header, const void *payload, size_t size)
{
  feed->own = malloc (sizeof header + size);
  if (feed->own == NULL)
    return false;

  header.process = zoe_arena->process;
  zoe_chunk_seal (&header, payload, size);
  memcpy (feed->own, &header, sizeof header);
  memcpy (feed->own + sizeof header, payload, size);
  feed->own_size = sizeof header + size;
  return true;
}

static bool
make_introduction (ZoeFeed *feed)
{
  const char *name = zoe_platform_program_name ();
  uint8_t payload[ZOE_VARINT_MAX + ZOE_MAX_TEXT], *end = zoe_put_varint (payload, zoe_arena->pid);
  size_t length = strnlen (name, ZOE_MAX_TEXT);
  ZoeChunkHeader header = { .kind = ZOE_CHUNK_PROCESS,
                            .first = zoe_arena->started,
                            .last = zoe_arena->started };

  memcpy (end, name, length);
  feed->introduced = true;
  return make_chunk (feed, header, payload, (size_t) (end - payload) + length);
}

static bool
make_sites (ZoeFeed *feed, uint32_t available)
{
  uint32_t from = feed->sites_sent;

  while (feed->sites_sent < available && feed->sites_sent - from < BATCH_SIZE) {
    const ZoeSiteEntry *entry = (const void *) (zoe_arena->sites + feed->sites_sent);
    feed->sites_sent += zoe_site_entry_size (entry->length);
  }
  return make_chunk (feed, (ZoeChunkHeader){ .kind = ZOE_CHUNK_SITES }, zoe_arena->sites + from,
                     feed->sites_sent - from);
}

static bool
make_facts (ZoeFeed *feed)
{
  static uint8_t payload[ZOE_FACTS_SIZE];
  size_t size = zoe_facts_copy (payload, &feed->facts_sent);

  return make_chunk (feed, (ZoeChunkHeader){ .kind = ZOE_CHUNK_FACTS }, payload, size);
}

static bool
make_gap (ZoeFeed *feed)
{
  ZoeGapPayload gap = { zoe_arena->oldest.zones - feed->mark.zones, zoe_arena->oldest.sequence };

  feed->mark = zoe_arena->oldest;
  feed->had_gap = true;
  return make_chunk (feed, (ZoeChunkHeader){ .kind = ZOE_CHUNK_GAP, .last = zoe_arena->evicted_until }, &gap,
                     sizeof gap);
}

/* A gap in which nothing was lost. */
static bool
make_late_start (ZoeFeed *feed)
{
  ZoeGapPayload gap = { .next_sequence = feed->mark.sequence,
                        .skipped_zones = feed->mark.zones,
                        .dropped_before = feed->dropped_before };

  feed->starts_late = false;
  feed->had_gap = true;
  return make_chunk (feed, (ZoeChunkHeader){ .kind = ZOE_CHUNK_GAP, .last = feed->skipped_until }, &gap,
                     sizeof gap);
}

/* What must come before the next chunk of history. */
static bool
make_preamble (ZoeFeed *feed)
{
  uint32_t sites_size = __atomic_load_n (&zoe_arena->sites_size, __ATOMIC_ACQUIRE);

  if (!feed->introduced)
    return make_introduction (feed);
  if (feed->starts_late)
    return make_late_start (feed);
  if (feed->sites_sent < sites_size && (feed->mark.sequence < zoe_arena->newest.sequence))
    return make_sites (feed, sites_size);
  if (feed->mark.sequence < zoe_arena->oldest.sequence)
    return make_gap (feed);

  /* Once before each run of history, or a program that changes them all the time would starve it. */
  if (feed->facts_sent < zoe_facts_get_version () && feed->facts_sent_at != feed->mark.sequence &&
      feed->mark.sequence < zoe_arena->newest.sequence) {
    feed->facts_sent_at = feed->mark.sequence;
    return make_facts (feed);
  }
  return true;
}

bool
zoe_feed_peek (ZoeFeed *feed, const uint8_t **bytes, size_t *size)
{
  if (feed->own == NULL && !make_preamble (feed))
    return false;
  if (feed->own != NULL) {
    *bytes = feed->own + feed->own_sent;
    *size = feed->own_size - feed->own_sent;
    return true;
  }

  *size = 0;
  for (ZoeHistoryMark mark = feed->mark; mark.sequence < zoe_arena->newest.sequence && *size < BATCH_SIZE;) {
    ZoeChunkHeader header;
    const uint8_t *chunk = zoe_history_next (&mark, &header);

    if (*size == 0)
      *bytes = chunk;
    else if (chunk != *bytes + *size)
      break;
    *size += sizeof header + header.size;
  }
  return true;
}

bool
zoe_feed_consume (ZoeFeed *feed, size_t size)
{
  if (feed->own != NULL) {
    feed->own_sent += size;
    if (feed->own_sent == feed->own_size)
      zoe_feed_clear (feed);
    return true;
  }

  while (size > 0) {
    ZoeChunkHeader header;
    const uint8_t *chunk = zoe_history_next (&feed->mark, &header);
    size_t whole = sizeof header + header.size;

    if (size < whole) {
      /* The ring may be overwritten before the sink takes the rest. */
      feed->own = malloc (whole - size);
      if (feed->own == NULL)
        return false;
      memcpy (feed->own, chunk + size, whole - size);
      feed->own_size = whole - size;
      return true;
    }
    size -= whole;
  }
  return true;
}
