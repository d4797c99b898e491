/* When recording starts and ends: on request, after a fork, and at exit. */
#pragma once

#include <stdbool.h>

/* Whether this is a forked child that has yet to record anything. It has no threads or sinks until then. */
bool zoe_lifetime_is_dormant (void);

/* Gives a dormant child sinks of its own, like those that its parent had. */
void zoe_lifetime_wake (void);
