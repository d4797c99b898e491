/* Part of <zoetrope.h>: waits, locks and fibers. */
#include "zoetrope.h"

#ifndef ZOETROPE_WAITS_H
#define ZOETROPE_WAITS_H

typedef enum {
  ZOE_IDLE = 1,
  ZOE_FOR_DISPLAY,
  ZOE_FOR_GPU
} ZoeWaitKind;

/* Goes beside a lock of the program's, and needs no clearing. The name lasts as long as it does. */
typedef struct {
  const char *name;
  uint32_t tag;
  uint32_t holder;
  uint32_t last_holder;
} ZoeLock;

#define ZOE_LOCK_INIT(name)                                                                                  \
  {                                                                                                          \
    name, 0, 0, 0                                                                                            \
  }

typedef struct ZoeFiber ZoeFiber;

#ifndef ZOE_DISABLE

#ifdef __cplusplus
extern "C" {
#endif

/* Zones in which the thread does no work. They time the rest of the scope, and the name is a string literal.
 */
#define ZOE_WAIT(kind, name) ZOE_WAIT_SCOPE_ (kind, "" name, 0, __COUNTER__)
#define ZOE_WAIT_FOR_FLOW(name, id) ZOE_WAIT_SCOPE_ (ZOE_FOR_FLOW_, "" name, id, __COUNTER__)

/* As zoe_begin(). zoe_end() ends it. */
ZOE_API ZoeZoneHandle zoe_begin_wait (ZoeWaitKind kind, const char *name);

/* Takes a lock by `try_lock`, which is true if it got it, or else by `lock`, which is recorded as a wait. */
#define ZOE_LOCK(state, try_lock, lock)                                                                      \
  do {                                                                                                       \
    if (!(try_lock)) {                                                                                       \
      zoe_lock_waiting (state);                                                                              \
      (void) (lock);                                                                                         \
    }                                                                                                        \
    zoe_lock_acquired (state);                                                                               \
  } while (0)

/* The first comes before a call that may block, and one of the next two after it. An acquisition need not
 * have waited. The last goes with the unlock. */
ZOE_API void zoe_lock_waiting (ZoeLock *lock);
ZOE_API void zoe_lock_acquired (ZoeLock *lock);
ZOE_API void zoe_lock_gave_up (ZoeLock *lock);
ZOE_API void zoe_lock_released (ZoeLock *lock);

/* A fiber has a stack of zones of its own. Freeing it marks any that are open as unfinished. */
ZOE_API ZoeFiber *zoe_fiber_new (const char *name);
ZOE_API void zoe_fiber_free (ZoeFiber *fiber);

/* The same fiber each time for the same text. It is never freed. */
ZOE_API ZoeFiber *zoe_fiber_named (const char *name);

/* Entering leaves the fiber before it. A thread leaves a fiber before another thread can enter it. */
ZOE_API void zoe_fiber_enter (ZoeFiber *fiber);
ZOE_API void zoe_fiber_leave (void);

#define ZOE_FOR_FLOW_ 4
#define ZOE_SITE_WAITS_SHIFT 8

ZOE_API ZoeZoneHandle zoe_wait_scope_begin (ZoeSite *site, uint64_t flow);

#define ZOE_WAIT_SCOPE_(kind, name, flow, n)                                                                 \
  ZOE_SITE_ (ZOE_JOIN (zoe_site_, n), name, (kind) << ZOE_SITE_WAITS_SHIFT, ZOE_NULL_, 0, ZOE_NULL_);        \
  ZOE_GUARD_ (ZOE_JOIN (zoe_scope_, n)) =                                                                    \
      zoe_zones_record () ? zoe_wait_scope_begin (&ZOE_JOIN (zoe_site_, n), flow) : zoe_site_skip ()

#ifdef __cplusplus
}
#endif

#else

#define ZOE_WAIT(kind, name) ZOE_IGNORE_2_ (kind, "" name)
#define ZOE_WAIT_FOR_FLOW(name, id) ZOE_IGNORE_2_ ("" name, id)
#define zoe_begin_wait(kind, name) ZOE_RESULT_ (ZoeZoneHandle, 0, ZOE_IGNORE_2_ (kind, name))
#define ZOE_LOCK(state, try_lock, lock) (ZOE_IGNORE_2_ (state, try_lock), (void) (lock))
#define zoe_lock_waiting ZOE_IGNORE_
#define zoe_lock_acquired ZOE_IGNORE_
#define zoe_lock_gave_up ZOE_IGNORE_
#define zoe_lock_released ZOE_IGNORE_
#define zoe_fiber_new(name) ZOE_RESULT_ (ZoeFiber *, ZOE_NULL_, ZOE_IGNORE_ (name))
#define zoe_fiber_named zoe_fiber_new
#define zoe_fiber_free ZOE_IGNORE_
#define zoe_fiber_enter ZOE_IGNORE_
#define zoe_fiber_leave() ((void) 0)

#endif /* ZOE_DISABLE */

#ifdef __cplusplus
extern "C++" {

/* NOLINTBEGIN(misc-non-private-member-variables-in-classes): a subclass may rename the lock */
/* A mutex whose waits are recorded, for std::lock_guard, std::shared_lock and std::condition_variable_any. */
template <class Mutex> class ZoeLockable
{
public:
  explicit constexpr ZoeLockable (const char *name) : mutex_ (), state_ ZOE_LOCK_INIT (name)
  {
  }

  void
  lock ()
  {
    ZOE_LOCK (&state_, mutex_.try_lock (), (Wait{ &state_ }.run (mutex_, &Mutex::lock)));
  }
  void
  lock_shared ()
  {
    ZOE_LOCK (&state_, mutex_.try_lock_shared (), (Wait{ &state_ }.run (mutex_, &Mutex::lock_shared)));
  }
  bool
  try_lock ()
  {
    return note (mutex_.try_lock ());
  }
  bool
  try_lock_shared ()
  {
    return note (mutex_.try_lock_shared ());
  }
  void
  unlock ()
  {
    zoe_lock_released (&state_);
    mutex_.unlock ();
  }
  void
  unlock_shared ()
  {
    zoe_lock_released (&state_);
    mutex_.unlock_shared ();
  }

private:
  /* Ends the wait if locking throws. */
  struct Wait {
    ZoeLock *state;

    template <class Method>
    void
    run (Mutex &mutex, Method method)
    {
      (mutex.*method) ();
      state = nullptr;
    }
    ~Wait ()
    {
      if (state != nullptr)
        zoe_lock_gave_up (state);
    }
  };

  bool
  note (bool is_taken)
  {
    if (is_taken)
      zoe_lock_acquired (&state_);
    return is_taken;
  }

protected:
  Mutex mutex_;
  ZoeLock state_;
};
/* NOLINTEND(misc-non-private-member-variables-in-classes) */
}
#endif

#endif /* ZOETROPE_WAITS_H */
