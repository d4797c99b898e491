#include "collector/control/tap.h"

#include "collector/control/feed.h"
#include "collector/encoding/array.h"
#include "collector/encoding/crossings.h"
#include "collector/hold.h"
#include "collector/sites.h"

#include <stdlib.h>
#include <string.h>

#define MOST_WAITING ((size_t) 4 << 20)

struct ZoeTap {
  ZoeTap *next; /* these two are the service thread's */
  ZoeFeed feed;
  ZoeArray counters; /* of ZoeTapCounter. It never changes */

  pthread_mutex_t lock; /* guards the rest */
  ZoeTapBatch batch;
  size_t capacity;
  bool is_closed;
};

static ZoeTap *taps;

static void
note_counter (uint32_t site, double total, void *counters)
{
  ZoeText name = zoe_sites_text_of (site);

  zoe_array_append (counters, &(ZoeTapCounter){ name.bytes, name.length, total }, 1, sizeof (ZoeTapCounter));
}

ZoeTap *
zoe_taps_add (void)
{
  ZoeTap *tap = malloc (sizeof *tap);
  if (tap == NULL)
    return NULL;

  *tap = (ZoeTap){ .next = taps, .lock = PTHREAD_MUTEX_INITIALIZER };
  zoe_feed_init_at (&tap->feed, zoe_retention_find_end ());
  zoe_crossings_visit_counters (note_counter, &tap->counters);
  return taps = tap;
}

static bool
append_locked (ZoeTap *tap, const uint8_t *bytes, size_t size)
{
  size_t needed = tap->batch.size + size;

  if (needed > tap->capacity) {
    uint8_t *larger = realloc (tap->batch.bytes, 2 * needed);
    if (larger == NULL)
      return false;
    tap->batch.bytes = larger;
    tap->capacity = 2 * needed;
  }
  memcpy (tap->batch.bytes + tap->batch.size, bytes, size);
  tap->batch.size = needed;
  return true;
}

/* Returns whether the tap is still open. */
static bool
fill (ZoeTap *tap)
{
  const uint8_t *bytes;
  size_t size = 0;

  pthread_mutex_lock (&tap->lock);
  bool is_open = !tap->is_closed;
  while (is_open && zoe_feed_peek (&tap->feed, &bytes, &size) && size > 0 && tap->batch.size < MOST_WAITING &&
         append_locked (tap, bytes, size))
    zoe_feed_consume (&tap->feed, size);
  tap->batch.has_more = size > 0;
  pthread_mutex_unlock (&tap->lock);
  return is_open;
}

ZoeTapStatus
zoe_taps_pump (void)
{
  ZoeTapStatus status = { 0 };

  for (ZoeTap **link = &taps, *tap; (tap = *link) != NULL;) {
    if (fill (tap)) {
      status.has_taps = true;
      status.wants_restate |= tap->feed.had_gap;
      tap->feed.had_gap = false;
      link = &tap->next;
    } else {
      *link = tap->next;
      zoe_feed_clear (&tap->feed);
      pthread_mutex_destroy (&tap->lock);
      free (tap->batch.bytes);
      free (tap->counters.items);
      free (tap);
    }
  }
  return status;
}

void
zoe_taps_abandon (void)
{
  taps = NULL;
}

const ZoeTapCounter *
zoe_tap_list_counters (const ZoeTap *tap, size_t *count)
{
  *count = tap->counters.count;
  return tap->counters.items;
}

ZoeTapBatch
zoe_tap_take (ZoeTap *tap)
{
  ZoeHold hold = zoe_hold (&tap->lock);
  ZoeTapBatch batch = tap->batch;

  tap->batch = (ZoeTapBatch){ 0 };
  tap->capacity = 0;
  zoe_release (&hold);
  return batch;
}

void
zoe_tap_close (ZoeTap *tap)
{
  ZoeHold hold = zoe_hold (&tap->lock);

  tap->is_closed = true;
  zoe_release (&hold);
  zoe_flush ();
}
