/* The service thread's loop: it encodes what the slots hold, and feeds the sinks. */
#pragma once

#include "collector/control/address.h"
#include "collector/control/tap.h"

#include <pthread.h>

/* A sink to open. Only the service thread can, since the descriptors are its own. */
typedef struct {
  enum {
    ZOE_SINK_FILE,
    ZOE_SINK_PORT,
    ZOE_SINK_FLIGHT, /* which is open by then */
    ZOE_SINK_HITCHES,
    ZOE_SINK_TAP
  } kind;
  const char *path;
  bool is_parents; /* the path is where the process that forked this one records */
  ZoeAddress address;
  const char *token;
  double hitch_ms;
  uint32_t hitch_files;
  ZoeTap **tap; /* where to put it */
} ZoeSinkRequest;

/* Returns 0 or an errno. */
int zoe_service_start (void);

/* For one caller at a time. Returns the port, 1 for another sink, or 0 after saying why on standard error. */
int zoe_service_add_sink (const ZoeSinkRequest *request);

bool zoe_service_is_listening (void);

/* Whether the streams have been finished. */
bool zoe_service_has_ended (void);

/* In a forked child: lets go of the parent's file, port and viewers. */
void zoe_service_abandon (void);

/* For moving the arena. */
pthread_mutex_t *zoe_service_get_lock (void);
