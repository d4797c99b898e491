#include "collector/queue.h"

#include "collector/details.h"
#include "collector/lifetime.h"
#include "collector/sites.h"
#include "collector/slots.h"
#include "collector/thread.h"

ZoeQueue *
zoe_queue_open (const char *name)
{
  zoe_lifetime_wake ();

  ZoeSlot *slot = zoe_slot_open (ZOE_CHUNK_QUEUE, zoe_slots_new_track (), 0);
  if (slot != NULL) {
    __atomic_store_n (&slot->name, zoe_sites_intern (name), __ATOMIC_RELEASE);
    zoe_queue_put ((ZoeQueue *) slot, &(ZoeRecord){ .kind = ZOE_RECORD_GPU_OPENED, .time = zoe_now () });
  }
  return (ZoeQueue *) slot;
}

uint32_t
zoe_queue_site (const char *name)
{
  return zoe_sites_intern (name);
}

static bool
is_parents (const ZoeQueue *queue)
{
  return __atomic_load_n (&((const ZoeSlot *) queue)->state, __ATOMIC_RELAXED) == ZOE_SLOT_PARENTS;
}

void
zoe_queue_put (ZoeQueue *queue, const ZoeRecord *record)
{
  if (!is_parents (queue))
    zoe_slot_put ((ZoeSlot *) queue, ZOE_TAG_RECORD_AT, record, ZOE_WORDS_OF (*record));
}

uint32_t
zoe_queue_source (void)
{
  return zoe_thread_introduce ();
}

void
zoe_queue_put_zone (ZoeQueue *queue, const ZoeRecord *record, uint32_t source, const int64_t *queued)
{
  uint8_t details[2 * ZOE_DETAIL_MAX_SIZE], *end = details;

  if (source != 0)
    end = zoe_detail_put (end, &(ZoeDetail){ ZOE_DETAIL_SOURCE, .natural = source });
  if (queued != NULL)
    end = zoe_detail_put (end, &(ZoeDetail){ ZOE_DETAIL_QUEUED, .integer = *queued });
  if (!is_parents (queue))
    zoe_details_put ((ZoeSlot *) queue, 0, (ZoeBytes){ details, end }, ZOE_NO_DETAILS);
  zoe_queue_put (queue, record);
}

void
zoe_queue_close (ZoeQueue *queue)
{
  zoe_queue_put (queue, &(ZoeRecord){ .kind = ZOE_RECORD_GPU_CLOSED, .time = zoe_now () });
  if (!is_parents (queue))
    zoe_slot_retire ((ZoeSlot *) queue);
}
