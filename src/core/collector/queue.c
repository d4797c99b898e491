#include "collector/queue.h"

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

ZoeWriter *
zoe_queue_get_writer (ZoeQueue *queue)
{
  static ZoeWriter no_room;
  return is_parents (queue) ? &no_room : &((ZoeSlot *) queue)->writer;
}

void
zoe_queue_put_zone_slowly (ZoeQueue *queue, ZoeQueueZone zone)
{
  if (!is_parents (queue))
    zoe_slot_put ((ZoeSlot *) queue, zone.head, (char *) &zone + sizeof zone.head, ZOE_WORDS_OF (zone) - 1);
}

void
zoe_queue_close (ZoeQueue *queue)
{
  zoe_queue_put (queue, &(ZoeRecord){ .kind = ZOE_RECORD_GPU_CLOSED, .time = zoe_now () });
  if (!is_parents (queue))
    zoe_slot_retire ((ZoeSlot *) queue);
}
