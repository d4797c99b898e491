/* The listening socket, and the file that tells the user's own viewers about it. */
#pragma once

/* Returns the socket and sets `port`, or returns -1 after saying why on standard error. */
int zoe_listener_open (const char *address, const char *token, int *port);

/* A forked child lets go of the file, and leaves it to its parent to withdraw. */
void zoe_listener_withdraw (void);
void zoe_listener_abandon (void);
