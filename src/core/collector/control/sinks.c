#include "collector/control/sinks.h"

#include "collector/control/flight.h"
#include "collector/control/paths.h"
#include "wire/chunk.h"

#include <stdio.h>
#include <string.h>

/* The sinks that were opened, for a forked child to open their like. */
static struct {
  char path[PATH_MAX];
  char flight_path[PATH_MAX];
  char hitch_path[PATH_MAX];
  ZoeSinkRequest hitches;
  ZoeAddress address;
  char token[ZOE_MAX_TOKEN];
} legacy;

static bool
wants (const ZoeSinkRequest *request, unsigned kind)
{
  return request != NULL && request->kind == kind;
}

bool
zoe_sinks_move_arena (const ZoeSinkRequest *request, bool is_forked)
{
  const char *path = wants (request, ZOE_SINK_FLIGHT) ? request->path : legacy.flight_path;
  char absolute[PATH_MAX];

  if (!wants (request, ZOE_SINK_FLIGHT) && (!is_forked || *path == '\0'))
    return true;

  zoe_path_make_absolute (path, absolute);
  bool is_open = zoe_flight_open (path, is_forked && strcmp (absolute, legacy.flight_path) == 0);
  if (is_open)
    memcpy (legacy.flight_path, absolute, sizeof absolute);
  return is_open;
}

static int
open_file (const char *path, bool is_forked)
{
  char absolute[PATH_MAX];

  zoe_path_make_absolute (path, absolute);
  int result = zoe_service_add_sink (&(ZoeSinkRequest){
      ZOE_SINK_FILE, .path = path, .is_parents = is_forked && strcmp (absolute, legacy.path) == 0 });
  if (result != 0)
    memcpy (legacy.path, absolute, sizeof absolute);
  return result;
}

static int
open_port (const ZoeSinkRequest *request)
{
  int port = zoe_service_add_sink (request);

  if (port != 0) {
    legacy.address = request->address;
    legacy.address.text = "a free port";
    zoe_address_set_port (&legacy.address, 0);
    (void) snprintf (legacy.token, sizeof legacy.token, "%s", request->token != NULL ? request->token : "");
  }
  return port;
}

static int
watch_hitches (const ZoeSinkRequest *request)
{
  int result = zoe_service_add_sink (request);

  if (result != 0) {
    zoe_path_make_absolute (request->path, legacy.hitch_path);
    legacy.hitches = *request;
    legacy.hitches.path = legacy.hitch_path;
  }
  return result;
}

int
zoe_sinks_open (const ZoeSinkRequest *request, bool is_forked)
{
  switch (request->kind) {
  case ZOE_SINK_FILE:
    return open_file (request->path, is_forked);
  case ZOE_SINK_PORT:
    return open_port (request);
  case ZOE_SINK_HITCHES:
    return watch_hitches (request);
  default:
    return zoe_service_add_sink (request);
  }
}

bool
zoe_sinks_inherit (const ZoeSinkRequest *request)
{
  bool has_sink =
      !wants (request, ZOE_SINK_FLIGHT) && zoe_service_add_sink (&(ZoeSinkRequest){ ZOE_SINK_FLIGHT }) != 0;

  if (!wants (request, ZOE_SINK_FILE) && *legacy.path != '\0')
    has_sink |= open_file (legacy.path, true) != 0;
  if (!wants (request, ZOE_SINK_HITCHES) && legacy.hitches.path != NULL)
    has_sink |= zoe_service_add_sink (&legacy.hitches) != 0;
  if (!wants (request, ZOE_SINK_PORT) && legacy.address.size > 0)
    has_sink |=
        zoe_service_add_sink (&(ZoeSinkRequest){ ZOE_SINK_PORT, .address = legacy.address,
                                                 .token = *legacy.token != '\0' ? legacy.token : NULL }) != 0;
  return has_sink;
}
