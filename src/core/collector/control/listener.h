/* The listening socket, and the file that tells the user's own viewers about it. */
#pragma once

#include "collector/control/address.h"
#include "collector/control/descriptor.h"

/* Returns the socket and sets `port`, or says why not on standard error. */
ZoeDescriptor zoe_listener_open (ZoeAddress address, const char *token, int *port);

/* A forked child lets go of the file, and leaves it to its parent to withdraw. */
void zoe_listener_withdraw (void);
void zoe_listener_abandon (void);
