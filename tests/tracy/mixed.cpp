/* A program marked for both, with our arguments in each kind of Tracy zone that does not record. */
#include <tracy/Tracy.hpp>
#include <tracy/TracyC.h>

#include <initializer_list>

#define INSIDE(begin, end)                                                                                   \
  for (const bool is_active : { false, true }) {                                                             \
    zoe_set_enabled (!is_active);                                                                            \
    begin;                                                                                                   \
    zoe_set_enabled (true);                                                                                  \
    ZOE_ARGS (ZOE_INT ("stray", __LINE__));                                                                  \
    end;                                                                                                     \
  }

int
main ()
{
  static const ___tracy_source_location_data place = { "Zone", "f", "file", 1, 0 };

  tracy::SetThreadName ("Main");
  ZoneScopedN ("Parent");
  INSIDE (ZoneNamedN (zone, "Zone", is_active), )
  INSIDE (ZoneTransientN (zone, "Zone", is_active), )
  INSIDE (tracy::ScopedZone zone (1, "file", 4, "f", 1, "Zone", 4, 0, is_active), )
  INSIDE (TracyCZoneN (zone, "Zone", is_active), TracyCZoneEnd (zone))
  INSIDE (TracyCZoneCtx zone = ___tracy_emit_zone_begin (&place, is_active), TracyCZoneEnd (zone))
  INSIDE (TracyCZoneCtx zone =
              ___tracy_emit_zone_begin_alloc (___tracy_alloc_srcloc (1, "file", 4, "f", 1, 0), is_active),
          TracyCZoneEnd (zone))
  ZOE_ARGS (ZOE_INT ("own", 1));
}
