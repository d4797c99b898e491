#pragma once

/* Has the kernel give up on a dead peer within seconds. One stopped in a debugger still answers. */
void zoe_watch_peer (int socket);
