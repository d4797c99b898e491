/* The same for a game that is marked for Tracy. */
#define TRACY_ENABLE
#include <tracy/TracyC.h>

int
main (void)
{
  TracyCZoneN (zone, "Update", 1);
  TracyCZoneEnd (zone);
  return 0;
}
