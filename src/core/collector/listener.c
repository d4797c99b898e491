#include "collector/listener.h"

#include "collector/arena.h"
#include "collector/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
  char host[NI_MAXHOST];
  char port[NI_MAXSERV];
} Endpoint;

static int notice = -1;
static char notice_path[PATH_MAX];

static bool
parse_endpoint (const char *address, Endpoint *endpoint)
{
  const char *colon = strrchr (address, ':'), *port = colon != NULL ? colon + 1 : address;
  int host_length = colon != NULL ? (int) (colon - address) : 0;

  if (host_length >= 2 && address[0] == '[' && colon[-1] == ']') {
    address++;
    host_length -= 2;
  }
  if (host_length > 0)
    (void) snprintf (endpoint->host, sizeof endpoint->host, "%.*s", host_length, address);
  (void) snprintf (endpoint->port, sizeof endpoint->port, "%s", port);
  return *port != '\0' && port[strspn (port, "0123456789")] == '\0' && strtol (port, NULL, 10) <= 65535;
}

/* On success `endpoint` becomes the numeric address in use. */
static int
listen_at (Endpoint *endpoint, const char **cause)
{
  const struct addrinfo hints = { .ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV };
  struct addrinfo *found;
  struct sockaddr_storage bound;
  socklen_t size = sizeof bound;
  const int on = 1;

  int failure = getaddrinfo (endpoint->host, endpoint->port, &hints, &found);
  if (failure != 0) {
    *cause = gai_strerror (failure);
    errno = EINVAL;
    return -1;
  }

  int listener = socket (found->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  bool listening = listener >= 0 && setsockopt (listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
                   bind (listener, found->ai_addr, found->ai_addrlen) == 0 && listen (listener, 64) == 0 &&
                   getsockname (listener, (struct sockaddr *) &bound, &size) == 0;
  failure = errno;
  freeaddrinfo (found);
  if (listening) {
    getnameinfo ((struct sockaddr *) &bound, size, endpoint->host, sizeof endpoint->host, endpoint->port,
                 sizeof endpoint->port, NI_NUMERICHOST | NI_NUMERICSERV);
    return listener;
  }
  if (listener >= 0)
    close (listener);
  *cause = strerror (failure);
  errno = failure;
  return -1;
}

/* The folder that g_get_user_runtime_dir() gives the viewers. */
static bool
make_notice_folder (char folder[PATH_MAX / 2])
{
  const char *base = zoe_platform_getenv ("XDG_RUNTIME_DIR"), *home = zoe_platform_getenv ("HOME");

  if (base == NULL)
    base = zoe_platform_getenv ("XDG_CACHE_HOME");
  if (base == NULL && home == NULL)
    return false;

  int length = snprintf (folder, PATH_MAX / 2, "%s%s/zoetrope", base != NULL ? base : home,
                         base != NULL ? "" : "/.cache");
  if (length >= PATH_MAX / 2)
    return false;

  char *last_slash = strrchr (folder, '/');
  *last_slash = '\0';
  mkdir (folder, 0700);
  *last_slash = '/';
  return mkdir (folder, 0700) == 0 || errno == EEXIST;
}

static bool
announce (const Endpoint *endpoint, const char *token)
{
  char folder[PATH_MAX / 2], draft[PATH_MAX], name[256];

  if (!make_notice_folder (folder))
    return false;

  (void) snprintf (name, sizeof name, "%s", zoe_platform_program_name ());
  for (char *c = name; (c = strpbrk (c, "\r\n")) != NULL;)
    *c = ' ';

  /* It is locked and whole before it gets the name that viewers look for. */
  (void) snprintf (draft, sizeof draft, "%s/%08x.draft", folder, zoe_arena->process);
  (void) snprintf (notice_path, sizeof notice_path, "%s/%08x.program", folder, zoe_arena->process);
  notice = open (draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (notice >= 0 && flock (notice, LOCK_EX | LOCK_NB) == 0 &&
      dprintf (notice, "[Program]\nname=%s\npid=%u\nhost=%s\nport=%s\ntoken=%s\n", name, zoe_arena->pid,
               endpoint->host, endpoint->port, token) > 0 &&
      rename (draft, notice_path) == 0)
    return true;

  unlink (draft);
  zoe_listener_abandon ();
  return false;
}

int
zoe_listener_open (const char *address, const char *token, int *port)
{
  Endpoint endpoint = { .host = "127.0.0.1" };
  const char *cause = "expected PORT or HOST:PORT, with a port up to 65535";
  int listener = -1;

  if (parse_endpoint (address, &endpoint)) {
    listener = listen_at (&endpoint, &cause);
    if (listener < 0 && errno == EADDRINUSE) {
      zoe_say ("port %s is busy, so a free one is used", endpoint.port);
      (void) snprintf (endpoint.port, sizeof endpoint.port, "0");
      listener = listen_at (&endpoint, &cause);
    }
  }
  if (listener < 0) {
    zoe_say ("cannot listen on \"%s\": %s", address, cause);
    return -1;
  }

  bool is_ipv6 = strchr (endpoint.host, ':') != NULL, announced = announce (&endpoint, token);
  zoe_say ("listening on %s@%s%s%s:%s", token, is_ipv6 ? "[" : "", endpoint.host, is_ipv6 ? "]" : "",
           endpoint.port);
  if (!announced)
    zoe_say ("there is no writable runtime or cache folder, so viewers need that whole address");
  *port = (int) strtol (endpoint.port, NULL, 10);
  return listener;
}

void
zoe_listener_withdraw (void)
{
  if (notice >= 0)
    unlink (notice_path);
  zoe_listener_abandon ();
}

void
zoe_listener_abandon (void)
{
  if (notice >= 0)
    close (notice);
  notice = -1;
}
