/* Zones in which a thread does no work, and who holds a lock. */
#include "collector/decisions.h"
#include "collector/details.h"
#include "collector/sites.h"
#include "collector/thread.h"
#include "collector/zones.h"

#define HAS_HOLDER 1U

_Static_assert((int) ZOE_IDLE == ZOE_WAITS_IDLE && (int) ZOE_FOR_DISPLAY == ZOE_WAITS_FOR_DISPLAY &&
                   (int) ZOE_FOR_GPU == ZOE_WAITS_FOR_GPU && ZOE_FOR_FLOW_ == ZOE_WAITS_FOR_FLOW,
               "the header's kinds are the format's");

static ZoeZoneHandle
mark_as_wait (ZoeZoneHandle zone)
{
  if (zoe_zone_records (zone))
    zoe_thread_put (ZOE_TAG_WAITS, NULL, 0);
  return zone;
}

static void
add_detail (ZoeZoneHandle zone, ZoeDetailKind kind, uint64_t value)
{
  zoe_details_put_one (zoe_thread_peek_slot (), zone, (ZoeDetail){ kind, .natural = value });
}

ZoeZoneHandle
zoe_wait_scope_begin (ZoeSite *site, uint64_t flow)
{
  ZoeZoneHandle zone = mark_as_wait (zoe_scope_begin (site));

  if (zoe_zone_records (zone) && site->flags >> ZOE_SITE_WAITS_SHIFT == ZOE_WAITS_FOR_FLOW)
    add_detail (zone, ZOE_DETAIL_ID, flow);
  return zone;
}

ZoeZoneHandle
zoe_begin_wait (ZoeWaitKind kind, const char *name)
{
  ZoeSiteTraits traits = { .waits = kind == ZOE_FOR_DISPLAY || kind == ZOE_FOR_GPU ? kind : ZOE_IDLE };
  return mark_as_wait (zoe_zones_begin_place (name, zoe_zones_record (), traits));
}

/* A lock's wait goes on the stack of decisions, under its address, so it follows a fiber. */
static uint32_t
hash_of (const ZoeLock *lock)
{
  return (uint32_t) (uintptr_t) lock;
}

static uint32_t
tag_of (ZoeLock *lock)
{
  uint32_t tag = __atomic_load_n (&lock->tag, __ATOMIC_ACQUIRE);

  if (tag == 0) {
    tag = zoe_sites_intern_place (zoe_sites_intern (lock->name), 0, 0,
                                  (ZoeSiteTraits){ .waits = ZOE_WAITS_FOR_LOCK })
          << 1;
    __atomic_store_n (&lock->tag, tag, __ATOMIC_RELEASE);
  }
  return tag;
}

void
zoe_lock_waiting (ZoeLock *lock)
{
  uint32_t holder = __atomic_load_n (&lock->holder, __ATOMIC_RELAXED);
  uint32_t tag = zoe_zones_record () ? tag_of (lock) : 0;

  zoe_decisions_push ((ZoeName){ tag, hash_of (lock) | (holder != 0 ? HAS_HOLDER : 0) });
  if (tag == 0)
    return;

  zoe_put (tag);
  mark_as_wait (tag | 1);
  if (holder != 0)
    add_detail (tag | 1, ZOE_DETAIL_HOLDER, holder);
}

/* `holder` is for a wait that began before the holder had said who it was. */
static void
end_wait (const ZoeLock *lock, uint32_t holder)
{
  if (zoe_decisions.depth == 0 || (zoe_decisions_nth (1).hash & ~HAS_HOLDER) != hash_of (lock))
    return;

  bool lacks_holder = (zoe_decisions_nth (1).hash & HAS_HOLDER) == 0;
  uint32_t tag = zoe_decisions_pop ();
  if (tag == 0)
    return;

  if (lacks_holder && holder != 0)
    add_detail (tag | 1, ZOE_DETAIL_HOLDER, holder);
  zoe_put (tag | 1);
}

void
zoe_lock_acquired (ZoeLock *lock)
{
  uint32_t self = zoe_zones_record () ? zoe_thread_introduce () : 0;
  uint32_t previous = __atomic_load_n (&lock->last_holder, __ATOMIC_RELAXED);

  __atomic_store_n (&lock->holder, self, __ATOMIC_RELAXED);
  __atomic_store_n (&lock->last_holder, self, __ATOMIC_RELAXED);
  end_wait (lock, previous);
}

void
zoe_lock_gave_up (ZoeLock *lock)
{
  end_wait (lock, __atomic_load_n (&lock->holder, __ATOMIC_RELAXED));
}

void
zoe_lock_released (ZoeLock *lock)
{
  uint32_t holder = __atomic_load_n (&lock->holder, __ATOMIC_RELAXED);

  if (holder != 0 && holder == zoe_get_thread_index ())
    __atomic_store_n (&lock->holder, 0, __ATOMIC_RELAXED);
}
