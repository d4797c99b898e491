#include "collector/encoding/extras.h"

#include "collector/encoding/discard.h"
#include "collector/encoding/losses.h"

#include <stdlib.h>

#define MOST_DELTAS 256
#define MOST_WAITING_BYTES (32U << 20) /* over all open zones */
#define MOST_SPARES 256
#define LARGEST_SPARE 4096
#define OTHER_SUMS 7

typedef struct {
  uint32_t counter;
  double sum;
} Delta;

static ZoeOpenExtras *spares;
static uint32_t spare_count;
static size_t waiting_bytes;

static ZoeOpenExtras *
new_extras (void)
{
  ZoeOpenExtras *extras = spares;

  if (extras == NULL)
    return calloc (1, sizeof *extras);
  spares = extras->next;
  spare_count--;
  return extras;
}

ZoeOpenExtras *
zoe_extras_find (ZoeOpenExtras **list, uint32_t level)
{
  while (*list != NULL && (*list)->level > level)
    list = &(*list)->next;
  if (*list != NULL && (*list)->level == level)
    return *list;

  ZoeOpenExtras *extras = new_extras ();
  if (extras != NULL) {
    extras->level = level;
    extras->next = *list;
    *list = extras;
  }
  return extras;
}

static void
destroy (ZoeOpenExtras *extras)
{
  zoe_array_clear (&extras->details);
  zoe_array_clear (&extras->deltas);
  free (extras);
}

void
zoe_extras_free (ZoeOpenExtras *extras)
{
  if (extras == NULL)
    return;

  waiting_bytes -= extras->details.count;
  if (spare_count == MOST_SPARES || extras->details.capacity > LARGEST_SPARE) {
    destroy (extras);
    return;
  }
  *extras = (ZoeOpenExtras){ .details = { extras->details.items, 0, extras->details.capacity },
                             .deltas = { extras->deltas.items, 0, extras->deltas.capacity },
                             .next = spares };
  spares = extras;
  spare_count++;
}

void
zoe_extras_add_packed (ZoeOpenExtras *extras, ZoeBytes details)
{
  size_t size = zoe_bytes_size (details);

  if (extras != NULL && extras->details.count + size <= ZOE_MOST_ZONE_DETAILS &&
      waiting_bytes + size <= MOST_WAITING_BYTES && zoe_array_append (&extras->details, details.at, size, 1))
    waiting_bytes += size;
  else
    zoe_losses_count (ZOE_LOST_DETAIL);
}

void
zoe_extras_add (ZoeOpenExtras *extras, const ZoeDetail *detail)
{
  uint8_t packed[ZOE_DETAIL_MAX_SIZE];
  zoe_extras_add_packed (extras, (ZoeBytes){ packed, zoe_detail_put (packed, detail) });
}

static bool
add_delta (ZoeArray *deltas, uint32_t counter, double delta)
{
  Delta *known = deltas->items;

  for (uint32_t i = 0; i < deltas->count; i++) {
    if (known[i].counter == counter) {
      known[i].sum += delta;
      return true;
    }
  }
  return deltas->count < MOST_DELTAS &&
         zoe_array_append (deltas, &(Delta){ counter, delta }, 1, sizeof (Delta));
}

void
zoe_extras_add_delta (ZoeOpenExtras *extras, uint32_t counter, double delta)
{
  if (extras == NULL || !add_delta (&extras->deltas, counter, delta))
    zoe_losses_count (ZOE_LOST_DETAIL);
}

/* The second has the kind after the first's. */
static uint8_t *
put_pair (uint8_t *out, uint8_t kind, uint64_t first, uint64_t second)
{
  out = zoe_detail_put (out, &(ZoeDetail){ kind, .natural = first });
  return zoe_detail_put (out, &(ZoeDetail){ kind + 1, .natural = second });
}

ZoeBytes
zoe_extras_pack (const ZoeOpenExtras *extras, const ZoeDetail *first)
{
  static uint8_t packed[ZOE_MOST_ZONE_DETAILS + (MOST_DELTAS + OTHER_SUMS) * ZOE_DETAIL_MAX_SIZE];
  uint8_t *out = first != NULL ? zoe_detail_put (packed, first) : packed;

  if (extras == NULL)
    return (ZoeBytes){ packed, out };

  if (extras->was_suspended)
    out = put_pair (out, ZOE_DETAIL_EARLIER_TIME, (uint64_t) extras->earlier_time,
                    (uint64_t) extras->earlier_self);
  if (extras->details.count > 0)
    out = mempcpy (out, extras->details.items, extras->details.count);
  if (extras->allocated.calls > 0)
    out = put_pair (out, ZOE_DETAIL_ALLOCATIONS, extras->allocated.calls, extras->allocated.bytes);
  if (extras->freed.calls > 0)
    out = put_pair (out, ZOE_DETAIL_FREES, extras->freed.calls, extras->freed.bytes);

  const Delta *deltas = extras->deltas.items;
  for (uint32_t i = 0; i < extras->deltas.count; i++)
    out = zoe_detail_put (out,
                          &(ZoeDetail){ ZOE_DETAIL_COUNTER_DELTA, deltas[i].counter, .real = deltas[i].sum });
  return (ZoeBytes){ packed, out };
}

ZoeOpenExtras *
zoe_extras_transfer (ZoeTransfer *transfer, ZoeOpenExtras *extras)
{
  bool exist = extras != NULL;

  if (zoe_transfer_flag (transfer, &exist) && exist && transfer->is_restoring)
    zoe_transfer_require (transfer, (extras = new_extras ()) != NULL);
  if (extras == NULL)
    return NULL;

  zoe_transfer_flag (transfer, &extras->waits);
  zoe_transfer_flag (transfer, &extras->was_suspended);
  ZOE_TRANSFER (transfer, extras->hiders);
  ZOE_TRANSFER (transfer, extras->allocated);
  ZOE_TRANSFER (transfer, extras->freed);
  ZOE_TRANSFER (transfer, extras->children_time);
  ZOE_TRANSFER (transfer, extras->earlier_time);
  ZOE_TRANSFER (transfer, extras->earlier_self);
  zoe_transfer_array (transfer, &extras->details, 1, ZOE_MOST_ZONE_DETAILS, NULL);
  zoe_transfer_array (transfer, &extras->deltas, sizeof (Delta), MOST_DELTAS, NULL);
  if (!transfer->is_restoring)
    return extras;

  waiting_bytes += extras->details.count;
  extras->next = NULL;
  if (zoe_transfer_require (transfer, extras->children_time >= 0 && extras->earlier_self >= 0 &&
                                          extras->earlier_self <= extras->earlier_time))
    return extras;
  zoe_extras_free (extras);
  return NULL;
}

void
zoe_extras_trim (void)
{
  while (spares != NULL)
    destroy (new_extras ());
}

void
zoe_extras_reset (void)
{
  zoe_discard (spares);
  spares = NULL;
  spare_count = 0;
  waiting_bytes = 0;
}
