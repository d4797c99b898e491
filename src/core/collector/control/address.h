/* Where to listen. */
#pragma once

#include <netinet/in.h>
#include <stdbool.h>

typedef struct {
  const char *text; /* as it was given */
  socklen_t size;
  union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
  };
} ZoeAddress;

/* Reads "[HOST:]PORT", or says why not on standard error. A look-up may load modules, so it cannot be left
 * to the service thread while the caller holds the loader's lock. */
bool zoe_address_resolve (ZoeAddress *address, const char *text);

int zoe_address_get_port (const ZoeAddress *address);
void zoe_address_set_port (ZoeAddress *address, int port);
