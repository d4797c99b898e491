/* The sinks that never stall the program: viewers over TCP. Only the service thread uses it. */
#pragma once

#include "collector/control/address.h"

typedef struct {
  bool has_viewers;
  bool is_waiting;    /* for a hello, or for a viewer to take more */
  bool wants_restate; /* a viewer has missed chunks since this was last asked */
} ZoeServerStatus;

/* Returns the port, or 0 after saying why on standard error. */
int zoe_server_open (const ZoeAddress *address, const char *token);

/* Accepts and greets new viewers, and sends what fits. */
ZoeServerStatus zoe_server_serve (void);
void zoe_server_pump (void);

/* Gives viewers a bounded time to take the rest, then closes everything. */
void zoe_server_finish (void);
void zoe_server_abandon (void);
