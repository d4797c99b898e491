#include "every-call.h"

#include <cstdio>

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
  return 0;
}
