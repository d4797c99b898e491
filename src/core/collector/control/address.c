#include "collector/control/address.h"

#include "collector/background.h"

#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns the port's digits, or NULL. `host` is left alone if the text has none. */
static const char *
split (const char *text, char host[NI_MAXHOST])
{
  const char *colon = strrchr (text, ':'), *port = colon != NULL ? colon + 1 : text;
  int host_length = colon != NULL ? (int) (colon - text) : 0;

  if (host_length >= 2 && text[0] == '[' && colon[-1] == ']') {
    text++;
    host_length -= 2;
  }
  if (host_length > 0)
    (void) snprintf (host, NI_MAXHOST, "%.*s", host_length, text);
  if (*port == '\0' || port[strspn (port, "0123456789")] != '\0' || strtol (port, NULL, 10) > 65535)
    return NULL;
  return port;
}

bool
zoe_address_resolve (ZoeAddress *address, const char *text)
{
  const struct addrinfo hints = { .ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV };
  struct addrinfo *found;
  char host[NI_MAXHOST] = "127.0.0.1";
  const char *port = split (text, host);

  if (port == NULL) {
    zoe_say ("cannot listen on \"%s\": expected PORT or HOST:PORT, with a port up to 65535", text);
    return false;
  }

  int failure = getaddrinfo (host, port, &hints, &found);
  if (failure != 0) {
    zoe_say ("cannot listen on \"%s\": %s", text, gai_strerror (failure));
    return false;
  }
  *address = (ZoeAddress){ .text = text, .size = found->ai_addrlen };
  memcpy (&address->v6, found->ai_addr, found->ai_addrlen);
  freeaddrinfo (found);
  return true;
}

int
zoe_address_get_port (const ZoeAddress *address)
{
  return ntohs (address->any.sa_family == AF_INET6 ? address->v6.sin6_port : address->v4.sin_port);
}

void
zoe_address_set_port (ZoeAddress *address, int port)
{
  if (address->any.sa_family == AF_INET6)
    address->v6.sin6_port = htons ((uint16_t) port);
  else
    address->v4.sin_port = htons ((uint16_t) port);
}
