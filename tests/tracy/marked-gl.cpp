/* A program marked with every macro of TracyOpenGL.hpp. */
#include "gl-context.h"

#include <tracy/TracyOpenGL.hpp>

int
main ()
{
  if (!open_gl_context ())
    return 1;
  TracyGpuContext;
  TracyGpuContextName ("Queue!", 5);
  {
    TracyGpuZone ("Outer");
    {
      TracyGpuZoneC ("C", 1);
    }
    {
      TracyGpuZoneS ("S", 4);
    }
    {
      TracyGpuZoneCS ("CS", 1, 4);
    }
    {
      TracyGpuNamedZone (zone, "Inactive", false);
    }
    {
      TracyGpuNamedZoneC (zone, "NC", 1, true);
    }
    {
      TracyGpuNamedZoneS (zone, "NS", 4, true);
    }
    {
      TracyGpuNamedZoneCS (zone, "NCS", 1, 4, true);
    }
    {
      TracyGpuZoneTransient (zone, "T", true);
    }
    {
      TracyGpuZoneTransientS (zone, "TS", 4, true);
    }
  }
  glFinish ();
  TracyGpuCollect;
}
