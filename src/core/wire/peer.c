#include "wire/peer.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdbool.h>
#include <sys/socket.h>

static bool
is_loopback (int socket)
{
  union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
  } peer = { .v6 = { 0 } };
  socklen_t size = sizeof peer;

  if (getpeername (socket, &peer.any, &size) != 0)
    return false;
  if (peer.any.sa_family == AF_INET6)
    return IN6_IS_ADDR_LOOPBACK (&peer.v6.sin6_addr);
  return peer.any.sa_family == AF_INET && ntohl (peer.v4.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
}

void
zoe_watch_peer (int socket)
{
  const int on = 1, probe_seconds = 2, timeout_ms = 8000;

  /* The timeout also cuts off a reader that has only paused. A local peer cannot die unnoticed anyway. */
  if (is_loopback (socket))
    return;

  setsockopt (socket, SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on);
  setsockopt (socket, IPPROTO_TCP, TCP_KEEPIDLE, &probe_seconds, sizeof probe_seconds);
  setsockopt (socket, IPPROTO_TCP, TCP_KEEPINTVL, &probe_seconds, sizeof probe_seconds);
  setsockopt (socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &timeout_ms, sizeof timeout_ms);
}
