#include "every-call.h"

#include <cstdio>
#include <mutex>

struct World {
  World () noexcept
  {
    ZOE_FUNCTION ();
  }

  ~World ()
  {
    ZOE_FUNCTION ();
  }

  void
  Update (float step) const
  {
    ZOE_FUNCTION ();
    ZOE_ZONE ("Throws");
    if (step > 0)
      throw 1;
  }
};

namespace engine
{
struct Physics {
  static void
  Update ()
  {
    [] { ZOE_FUNCTION (); }();
  }
};
} // namespace engine

/* It is always busy at first, and then fails if asked to. */
struct Contended {
  static bool fails;

  bool
  try_lock ()
  {
    return false;
  }
  void
  lock ()
  {
    if (fails)
      throw 1;
  }
  void
  unlock ()
  {
  }
};

bool Contended::fails;

static void
use_locks ()
{
  static ZoeLockable<std::mutex> idle ("Idle");
  ZoeLockable<Contended> busy ("Busy");
  std::lock_guard<ZoeLockable<std::mutex>> guard (idle);

  busy.lock ();
  busy.unlock ();
  Contended::fails = true;
  try {
    busy.lock ();
  } catch (int) {
    ZOE_ZONE ("Refused");
  }
}

static const World outlives_main;

int
main ()
{
  std::printf ("%d\n", every_call ());
  try {
    outlives_main.Update (1);
  } catch (int) {
    ZOE_ZONE ("Caught");
  }
  engine::Physics::Update ();
  use_locks ();
  return 0;
}
