/* The same workloads, marked for Tracy. The benchmark compiles this against the real client, where that is
 * installed. */
#include <tracy/Tracy.hpp>

#define ZONE ZoneScopedN
#define FRAME() FrameMark
#include "../bench/living.h"

int
main (int argc, char **argv)
{
  const Kind regular = { "regular", run_regular }, irregular = { "irregular", run_irregular };

  return argc == 3 ? run_kind (strcmp (argv[1], regular.name) == 0 ? &regular : &irregular, argv[2]) : 2;
}
