#include "wire/peer.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

void
zoe_watch_peer (int socket)
{
  const int on = 1, probe_seconds = 2, timeout_ms = 8000;

  setsockopt (socket, SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on);
  setsockopt (socket, IPPROTO_TCP, TCP_KEEPIDLE, &probe_seconds, sizeof probe_seconds);
  setsockopt (socket, IPPROTO_TCP, TCP_KEEPINTVL, &probe_seconds, sizeof probe_seconds);
  setsockopt (socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &timeout_ms, sizeof timeout_ms);
}
